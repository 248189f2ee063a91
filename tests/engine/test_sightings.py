from dataclasses import replace

import pytest

from games.engine import SPECTATOR, ClaimMode, parse_card, sighting
from games.engine import commands as c
from games.engine import events as e
from games.engine.commands import Bid
from tests.positions import JUNK, NEARLY, cards, discard, game

A, B, C = cards("H1 H2 H3")
VIEWERS = (0, 1, 2, SPECTATOR)
DEALT = e.Dealt(1, 0, ((A,), (B,), (B,)), (A, B))


@pytest.mark.parametrize(
    ("event", "secret", "witnesses"),
    [
        (DEALT, {"deck": (B, A)}, set()),
        (DEALT, {"hands": ((C,), (B,), (B,))}, {0}),
        (e.Drew(0, A), {"card": B}, {0}),
        (e.Reshuffled((A, B), None), {"cards": (C, A)}, set()),
        (e.Buried(1, (A, B)), {"cards": (A, C)}, {1}),
        (e.Refilled(1, (A, B)), {"cards": (A, C)}, {1}),
        (e.Stole(0, 1, A), {"card": B}, {0, 1}),
        (e.SwapProposed(0, 1, A), {"gift": B}, {0}),
        (e.CardsSwapped(0, 1, A, B), {"gift": C}, {0, 1}),
        (e.CardsSwapped(0, 1, A, B), {"received": C}, {0, 1}),
        (e.Discarded(0, A), {"card": B}, set(VIEWERS)),
        (
            e.Claimed(1, A, 0, (Bid(1, 300), Bid(2, 400))),
            {"race": (Bid(1, 300), Bid(2, 400, declare=True))},
            set(),
        ),
    ],
)
def test_only_witnesses_can_tell_two_events_apart(event, secret, witnesses):
    twin = replace(event, **secret)
    assert {v for v in VIEWERS if sighting(event, v) != sighting(twin, v)} == witnesses


def test_nobody_sees_the_face_down_card():
    event = game(NEARLY, JUNK[1], top="B6").play(0, c.Draw(), c.Declare()).events[-1]
    twin = replace(event, face_down=parse_card("SKULL"))
    assert all(sighting(event, v) == sighting(twin, v) for v in VIEWERS)


@pytest.mark.parametrize(("claims", "shown"), [(ClaimMode.RACE, [1, 2]), (ClaimMode.SEALED, [])])
def test_the_losers_of_a_race_are_shown_but_not_those_of_a_sealed_claim(claims, shown):
    g = game(*JUNK, top="B6", claims=claims).play(0, c.Draw(), discard("B6"))
    claimed = g.close(Bid(2, 470), Bid(1, 410)).events[-1]
    assert [reaction.seat for reaction in sighting(claimed, 0).reactions] == shown
