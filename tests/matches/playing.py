"""Whole matches through `submit`, and a way to see that nothing was written."""

from random import Random

import pytest

from games import bots
from games.engine import Refused, Stage
from games.engine import commands as c
from games.models import Match, MatchEvent, Seat

SMALL_DECK = {"deck_lowest": 4, "deck_highest": 9}  # its games are short


def steps(table, clock):
    """Play as a bot would for every person, yielding after each commit, to the end."""
    rng = Random(0)
    while (match := table.match).status == Match.Status.PLAYING:
        state = match.state()
        if state.awaited in state.people and not state.window_open:
            clock.advance(400)
            seen = table.view(state.awaited)
            table.play(
                seen.seat, c.Draw() if seen.stage is Stage.DRAWING else bots.choose(seen, rng)
            )
        else:
            table.run_out_the_clock(clock)
        yield


def play_out(table, clock):
    for _ in steps(table, clock):
        pass
    return table


def everything():
    return [list(model.objects.order_by("pk").values()) for model in (Match, Seat, MatchEvent)]


def refusal(service, *args, **kwargs):
    """The code with which a service refuses, having written nothing."""
    before = everything()
    with pytest.raises(Refused) as refused:
        service(*args, **kwargs)
    assert everything() == before
    return refused.value.code
