import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.players import Player
from tests.settings import IN_CI

_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
_ON_A_MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker("browser")


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright, pytest.MonkeyPatch.context() as patch:
        wanted = os.environ.get("CHROMIUM")
        places = [wanted] if wanted else [*_NAMES, _ON_A_MAC, playwright.chromium.executable_path]
        path = next(filter(None, map(shutil.which, places)), None)
        if path is None:
            (pytest.fail if IN_CI else pytest.skip)("Chromium was not found.")
        # Playwright keeps an event loop in this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        expect.set_options(timeout=15_000)
        browser = playwright.chromium.launch(executable_path=path, args=_QUIET)
        yield browser
        browser.close()


@pytest.fixture
def visitor(django_db_setup, chromium, site):
    """Opens a separate browser context. A console error in any of them fails the test."""
    players = []

    def arrive(user=None, **options):
        players.append(Player(chromium, site.url, user, **options))
        return players[-1]

    yield arrive
    for player in players:
        player.context.close()
    assert [error for player in players for error in player.errors] == []
