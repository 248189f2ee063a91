"""When a whole server's pages come back at once, their games come before everything else."""

from contextlib import ExitStack

import pytest

from games.consumers import rush
from games.models import Presence
from tests.live_site import eventually
from tests.tables import start_table


@pytest.fixture
def crowd(monkeypatch):
    """Other sockets, still opening."""
    monkeypatch.setattr(rush, "LOOK_SECONDS", 0.01)
    monkeypatch.setattr(rush, "PATIENCE_SECONDS", 60)
    with ExitStack() as stack:
        for _ in range(rush.CROWD + 1):
            stack.enter_context(rush.opening())
        yield stack


def test_the_game_is_drawn_at_once_and_the_rest_when_the_rush_is_over(visit, crowd):
    tab = visit.open(f"/ws/tables/{start_table().id}/", "Ada")
    tab.until(lambda: "frame" in tab.parts)
    tab.socket.send("not an order")
    while "refused" not in tab.read():  # which comes after all that opening does
        pass
    assert "alerts" not in tab.parts and not Presence.objects.exists()

    crowd.close()
    tab.until(lambda: "alerts" in tab.parts)
    eventually(Presence.objects.exists)


def test_a_rush_that_never_ends_puts_nothing_off_for_ever(visit, crowd, monkeypatch):
    monkeypatch.setattr(rush, "PATIENCE_SECONDS", 0.02)
    tab = visit.table(start_table(), "Ada")
    assert "alerts" in tab.parts and Presence.objects.exists()
