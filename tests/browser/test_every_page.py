"""Every page passes axe and works by keyboard: on a phone in light, and a desktop in dark."""

from pathlib import Path

import pytest

from tests.browser.axe import axe_faults
from tests.browser.busy_site import ORDINARY, busy_pages, unfolded
from tests.browser.players import DESKTOP, NARROW_PHONE
from tests.tables import user

KEYBOARD_FAULTS = Path(__file__).with_name("keyboard_faults.js").read_text()
NARROW_FAULTS = Path(__file__).with_name("narrow_faults.js").read_text()


def show(page, size, scheme):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.emulate_media(color_scheme=scheme)


@pytest.mark.timeout(400)
def test_every_page_passes_axe_and_works_by_keyboard(visitor):
    faults = []
    for reader, paths in zip((user(ORDINARY[0]), None), busy_pages(ORDINARY), strict=True):
        player = visitor(reader, reduced_motion="reduce", locale="es")  # the longest words
        for path in paths:
            show(player.page, NARROW_PHONE, "light")
            page = unfolded(player, path)
            found = page.evaluate(NARROW_FAULTS) + axe_faults(page) + page.evaluate(KEYBOARD_FAULTS)
            show(page, DESKTOP, "dark")
            found += axe_faults(page, rules=["color-contrast"]) + page.evaluate(KEYBOARD_FAULTS)
            faults += [f"{path}: {fault}" for fault in found]
    assert not faults, "\n".join(faults)
