"""An installed copy, whose templates and static files are not where a checkout has them."""

import re
import sys
from collections import Counter
from pathlib import Path
from urllib.parse import urldefrag, urljoin, urlsplit

import pytest
from django.urls import Resolver404, URLResolver, get_resolver, resolve
from lxml import html

from frenetic.demo import villagers
from tests.commands.servers import Server, migrated
from tests.commands.visitors import Visitor
from tests.processes import CHECKOUT, Process, free_port, run

# They answer only to a key, or are for programs.
NOT_PAGES = ("/metrics", "/proxyz", "/api/v1/", "/ws/")


def python(*arguments, cwd, **settings):
    finished = run(sys.executable, *arguments, cwd=cwd, **settings)
    assert finished.returncode == 0, finished.stderr
    return finished.stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    python("-m", "hatchling", "build", "--target=wheel", f"--directory={folder}", cwd=CHECKOUT)
    (wheel,) = folder.glob("*.whl")
    site = folder / "site"
    python("-m", "pip", "install", "--no-index", "--no-deps", f"--target={site}", wheel, cwd=folder)

    # The checkout is installed too, and must not cover for anything that the wheel lacks.
    script = "import accounts, games, frenetic.paths as p; print(accounts, games, p.ASSETS)"
    assert python("-c", script, cwd=folder, PYTHONPATH=site).count(str(site)) == 3
    return site


@pytest.mark.slow
def test_it_starts_from_nothing_with_every_static_file_and_language(installed, tmp_path):
    program = installed / "bin" / "frenetic"
    with Server(tmp_path, program, first_run=True, PYTHONPATH=installed) as server:
        ada, bo = server.visitor().sign_up("Ada"), server.visitor().sign_up("Bo")
        assert ada.get(f"/tables/{ada.start_match_with(bo)}/").status == 200
        for path in (CHECKOUT / "static").rglob("[!.]*.*"):
            assert ada.get(f"/{path.relative_to(CHECKOUT)}").status == 200, path
        for language, rules in (("es", "Reglas"), ("ko", "규칙")):
            assert rules in server.visitor().get("/", Accept_Language=language).body.decode()


@pytest.mark.slow
@pytest.mark.extra
def test_every_page_of_the_demo_village_is_drawn_whole_and_once(installed, tmp_path):
    settings = {
        "PYTHONPATH": installed,
        "DJANGO_SETTINGS_MODULE": "frenetic.demo.settings",
        "FRENETIC_DEBUG": 0,
        "HOME": tmp_path,  # where an installed copy keeps the demo's data
        "XDG_DATA_HOME": "",
    }
    where = "from frenetic import paths; print(paths.demo_data_dir())"
    migrated(Path(python("-c", where, cwd=tmp_path, **settings).strip()))
    seed = "import django; django.setup(); from frenetic.demo import village; village.seed()"
    python("-c", seed, cwd=tmp_path, **settings)
    port = free_port()
    command = (installed / "bin" / "frenetic", "serve", "--port", port)
    with Process(*command, cwd=tmp_path, **settings) as server:
        server.until_it_says("Press Ctrl+C")
        pages, files = {}, set()
        for name in (None, villagers.YOU, villagers.ADMIN):
            visitor = Visitor(port)
            if name:
                visitor.get("/accounts/login/")
                visitor.post("/accounts/login/", login=name, password=villagers.PASSWORD)
            pages |= crawl(visitor, files)
        assert [path for path in files if visitor.get(path).status != 200] == []
        assert "Traceback" not in server.output

    assert {"table", "replay", "profile", "admin:games_report_change"} <= pages.keys()
    assert pages["admin:index"].text_content().count("Open reports") == 1
    assert any("htmx" in path for path in files)


def crawl(visitor, files):
    """One page of each route that is linked to or takes no argument. Adds their static `files`."""
    waiting, tried, pages = [*plain_paths(get_resolver())], set(), {}
    for path in waiting:
        route = route_of(path)
        if not route or route in pages or path in tried or path.startswith(NOT_PAGES):
            continue
        tried.add(path)
        answer = visitor.get(path)
        assert answer.status < 500, path
        if answer.status == 302:
            waiting.append(urljoin(path, answer.headers["Location"]))
        elif answer.status == 200 and is_html(answer):
            page = pages[route] = html.fromstring(answer.body.decode())
            ids = Counter(page.xpath("//@id"))
            assert [each for each in ids if ids[each] > 1] == [], path
            for link in page.xpath("//@href | //@src | //@hx-get"):
                target = urldefrag(urljoin(path, link)).url
                if target.startswith("/static/"):
                    files.add(target)
                elif target.startswith("/"):
                    waiting.append(target)
    return pages


def is_html(answer):
    """A fragment with nothing to say is blank."""
    return "html" in answer.headers["Content-Type"] and answer.body.strip()


def plain_paths(resolver, prefix="/"):
    for each in resolver.url_patterns:
        path = prefix + str(each.pattern).lstrip("^").rstrip("$")
        if isinstance(each, URLResolver):
            yield from plain_paths(each, path)
        elif re.fullmatch(r"[\w/.-]+", path):
            yield path


def route_of(path):
    try:
        return resolve(urlsplit(path).path).view_name
    except Resolver404:
        return None
