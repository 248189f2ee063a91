import os
import zlib
from urllib.parse import urlsplit

import pytest

from tests.commands.visitors import Visitor
from tests.processes import CHECKOUT, PROGRAMS, Process, free_port

BROWSER = {"Accept-Encoding": "gzip, deflate, br"}


def assert_compresses(visitor):
    response = visitor.get("/static/art/cards.svg", Accept_Encoding="gzip")
    assert response.headers["Content-Encoding"] == "gzip"
    # Like a browser, zlib stops at the end of the first gzip member.
    unpacked = zlib.decompress(response.body, wbits=31)
    assert unpacked == (CHECKOUT / "static/art/cards.svg").read_bytes()
    assert len(response.body) < len(unpacked) / 2


def test_frenetic_serve_compresses_them(server):
    assert_compresses(server.visitor())


def test_plain_daphne_compresses_them(tmp_path):
    visitor = Visitor(free_port())
    command = (PROGRAMS / "daphne", "-p", visitor.port, "frenetic.asgi:application")
    with Process(*command, cwd=tmp_path, FRENETIC_DATA_DIR=tmp_path) as daphne:
        daphne.until(visitor.gets_an_answer)
        assert_compresses(visitor)


def test_the_live_site_compresses_them(site):
    assert_compresses(Visitor(urlsplit(site.url).port))


@pytest.fixture
def module(settings, tmp_path):
    path = tmp_path / "static" / "js" / "rules.js"
    path.parent.mkdir(parents=True)
    path.write_text("export const version = 1;\n" * 20)
    settings.STATICFILES_DIRS = [tmp_path / "static"]
    return path


@pytest.mark.parametrize("accepted", ["", "br", "gzip;q=0", "br, gzip; q=0.0"])
def test_a_client_that_takes_no_gzip_gets_the_plain_file(client, module, accepted):
    response = client.get("/static/js/rules.js", headers={"Accept-Encoding": accepted})
    assert response.content == module.read_bytes()
    assert "Content-Encoding" not in response and response["Vary"] == "Accept-Encoding"
    assert "javascript" in response["Content-Type"]


def test_browsers_must_ask_again_and_an_unchanged_file_is_not_sent_twice(client, module):
    first = client.get("/static/js/rules.js", headers=BROWSER)
    again = client.get("/static/js/rules.js", headers=BROWSER | {"If-None-Match": first["ETag"]})
    assert (again.status_code, again.content) == (304, b"")
    assert first["Cache-Control"] == again["Cache-Control"] == "no-cache"


def test_an_upgrade_is_noticed_even_if_it_keeps_the_size_and_the_date(client, module):
    old = client.get("/static/js/rules.js", headers=BROWSER)
    upgrade = module.with_suffix(".new")
    upgrade.write_text(module.read_text().replace("1", "2"))
    os.utime(upgrade, ns=(0, module.stat().st_mtime_ns))
    upgrade.replace(module)
    new = client.get("/static/js/rules.js", headers=BROWSER | {"If-None-Match": old["ETag"]})
    assert zlib.decompress(new.content, wbits=31) == module.read_bytes()


@pytest.mark.django_db
@pytest.mark.parametrize("name", ["", "js", "js/none.js", "../beside", "{folder}/beside", "%00"])
def test_only_files_in_the_static_folders_are_served(client, module, tmp_path, name):
    (tmp_path / "beside").write_text("not for the public")
    assert client.get("/static/" + name.format(folder=tmp_path)).status_code == 404
