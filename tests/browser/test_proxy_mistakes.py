"""What a visitor and the log are told, behind a real nginx that is set up wrongly."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from frenetic.proxy_mistakes import logger
from tests.production.nginx import nginx
from tests.tables import PASSWORD, user


@pytest.fixture
def log_in_behind(visitor, site, tmp_path, monkeypatch):
    monkeypatch.setattr(logger, "filters", [])
    user("Ada")
    ada = visitor()
    with ExitStack() as running:

        def log_in(mistake):
            port = site.url.rpartition(":")[2]
            url = running.enter_context(nginx(tmp_path, port, mistake, tls=False))
            ada.page.goto(f"{url}/accounts/login/")
            ada.page.get_by_label("Name or email").fill("Ada")
            ada.page.get_by_label("Password").fill(PASSWORD)
            ada.press("Log in")
            return ada

        yield log_in
        ada.page.close()
    ada.errors.clear()  # the browser's own, about the refusals


def test_our_example_needs_no_settings_to_play_through(log_in_behind):
    assert log_in_behind(None).connected().errors == []


def test_a_proxy_that_drops_the_port(log_in_behind, caplog):
    expect(log_in_behind("no port")["main"]).to_contain_text("told http://127.0.0.1, so")
    assert "Host header with its port" in caplog.text


def test_a_proxy_that_drops_websockets(log_in_behind, caplog):
    notice = log_in_behind("no websockets")["#connection p:visible"]
    expect(notice).to_contain_text("not passing WebSockets")
    assert "pass the Upgrade" in caplog.text and "cannot open a WebSocket" in caplog.text
