"""The manual's links lead somewhere, and the files that it names exist.

A recipe marks a file that its reader is to create by writing "(new)" after the path.
"""

import re
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parent.parent
PAGES = [*sorted(CHECKOUT.glob("*.md")), *sorted((CHECKOUT / "docs").rglob("*.md"))]
# Spelt out, so that a path is still checked after its whole folder has gone.
FOLDERS = (
    ".ci|accounts|benchmarks|deploy|docs|examples|frenetic|games|locale|requirements|static"
    "|templates|tests"
).replace(".", r"\.")

each_page = pytest.mark.parametrize(
    "page", PAGES, ids=lambda page: page.relative_to(CHECKOUT).as_posix()
)


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def broken_links(page):
    links = re.findall(r"\]\(([^)\s]+)\)", prose(page))
    relative = (link for link in links if not re.match(r"\w+:", link))
    return [link for link in relative if not leads_somewhere(page, link)]


def missing_paths(page):
    paths = re.findall(rf"`((?:{FOLDERS})/[\w./-]*)`(?!\s\(new\))", prose(page))
    # The text that a shuffle hashes starts like a path, with a version number.
    named = (path for path in paths if not re.match(r"frenetic/\d", path))
    return [path for path in named if not (CHECKOUT / path).exists()]


@each_page
def test_every_relative_link_and_anchor_resolves(page):
    assert broken_links(page) == []


@each_page
def test_every_path_that_is_named_exists(page):
    assert missing_paths(page) == []


def test_mistakes_are_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# A player's page\n"
        "[a](#a-players-page) [b](page.md#other) [c](gone.md) [d](https://example.org/)\n"
        "`games/clock.py` `games/gone.py` `games/planned.py` (new)\n"
        "```sh\n# other\n```\n"
    )
    assert broken_links(page) == ["page.md#other", "gone.md"]
    assert missing_paths(page) == ["games/gone.py"]
