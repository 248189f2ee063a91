"""On the narrowest phones, no page but the table's scrolls sideways or loses its names."""

from pathlib import Path

import pytest

from accounts.names import MAX_LENGTH
from tests.browser.busy_site import busy_pages, unfolded
from tests.browser.players import PHONE
from tests.tables import open_table, user

NARROWEST = (320, 568)
FAULTS = Path(__file__).with_name("narrow_faults.js").read_text()


def longest(language):
    return [("뷁" if language == "ko" else "W") * (MAX_LENGTH - 1) + str(n) for n in range(8)]


# Ordinary names are in test_every_page.py.
@pytest.mark.parametrize("language", [pytest.param("es", marks=pytest.mark.extra), "ko"])
def test_every_page_fits_and_keeps_its_names(visitor, language):
    names = longest(language)
    faults = []
    for reader, paths in zip((user(names[0]), None), busy_pages(names), strict=True):
        player = visitor(reader, size=NARROWEST, locale=language)
        for path in paths:
            faults += [f"{path}: {fault}" for fault in unfolded(player, path).evaluate(FAULTS)]
    assert "\n".join(faults) == ""


@pytest.mark.parametrize("size", [NARROWEST, PHONE])
@pytest.mark.parametrize("visibility", ["public", "private"])
def test_inviting_comes_before_the_empty_seats(visitor, visibility, size):
    room = open_table(2, seat_count=8, visibility=visibility)
    for name, language in (("Ada", "es"), ("Bo", "ko")):
        player = visitor(user(name), size=size, locale=language).sit_at(room)
        assert player[".invite ~ * .vacant"].count() == 6
        share, invite, seat, dock = (
            player[selector].first.bounding_box()
            for selector in ("#share", ".invite", ".vacant", ".dock")
        )
        assert invite["y"] + invite["height"] <= seat["y"]
        assert share["y"] + share["height"] <= dock["y"], "it takes a scroll to reach"
