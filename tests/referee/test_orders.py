import json

import pytest

from games.engine import Card, Refused
from games.engine import commands as c
from games.referee import parse_order
from tests.positions import JUNK, discard, position
from tests.referee.bench import Bench, offered


def text(**fields):
    return json.dumps({"id": "a-1", "step": 3, "move": {"type": "draw"}} | fields)


@pytest.mark.parametrize(
    ("move", "parsed"),
    [
        *(({"type": m().type}, m()) for m in (c.Draw, c.Declare, c.Pass, c.Ready, c.Resign)),
        ({"type": "return"}, c.Return()),
        ({"type": "claim"}, c.Claim()),
        ({"type": "claim", "declare": True}, c.Claim(declare=True)),
        ({"type": "discard", "card": "B10"}, c.Discard(Card.B10)),
        ({"type": "give", "card": "POTION"}, c.Give(Card.POTION)),
        ({"type": "attack", "card": "SKULL", "victim": 2}, c.Attack(Card.SKULL, 2)),
        (
            {"type": "attack", "card": "SWAP_CARD", "victim": 0, "gift": "H1"},
            c.Attack(Card.SWAP_CARD, 0, Card.H1),
        ),
    ],
)
def test_every_move_can_be_sent(move, parsed):
    order = parse_order(text(move=move))
    assert (order.id, order.step, order.move, order.fingers) == ("a-1", 3, parsed, 1)


MALFORMED = {
    "empty": "",
    "not JSON": "draw",
    "not an object": "[]",
    "null": "null",
    "cut short": text()[:-1],
    "no fields": "{}",
    "a seat": text(seat=1),
    "a seat in the move": text(move={"type": "draw", "seat": 1}),
    "a reaction in the move": text(move={"type": "claim", "reaction_ms": 1}),
    "a numeric id": text(id=7),
    "an empty id": text(id=""),
    "a long id": text(id="a" * 41),
    "markup in the id": text(id="<b>"),
    "a newline after the id": text(id="a\n"),
    "a step in quotes": text(step="3"),
    "a step that is true": text(step=True),
    "a fractional step": text(step=3.5),
    "a step that is no number": text(step=float("nan")),
    "a negative step": text(step=-1),
    "no fingers": text(fingers=0),
    "six fingers": text(fingers=6),
    "a null token": text(token=None),
    "a long token": text(token="a" * 41),
    "a move by name": text(move="draw"),
    "a move with no type": text(move={}),
    "a list for a type": text(move={"type": ["draw"]}),
    "a referee's call": text(move={"type": "deal"}),
    "no card": text(move={"type": "discard"}),
    "an unknown card": text(move={"type": "discard", "card": "H13"}),
    "a victim in quotes": text(move={"type": "attack", "card": "SKULL", "victim": "1"}),
    "a number for declare": text(move={"type": "claim", "declare": 1}),
    "half a surrogate pair": text(token="\ud800"),
    "the same, unescaped": text(token="X").replace("X", "\ud800"),
    "deep lists": "[" * 100_000 + "]" * 100_000,
    "deep moves": '{"move":' * 5000 + "1" + "}" * 5000,
    "endless digits": text(step=12345).replace("12345", "9" * 10_000),
}


@pytest.mark.parametrize("fault", MALFORMED)
def test_anything_else_is_malformed(fault):
    with pytest.raises(Refused, match="malformed"):
        parse_order(MALFORMED[fault])


def test_a_repeat_has_no_second_effect():
    table = Bench(position(*JUNK, top="B6"))
    draw = table.order(c.Draw())
    table.send(0, draw).send(0, draw).play(0, discard("B6")).send(0, draw)
    assert table.types() == ["drew", "discarded"]


def test_a_repeat_of_the_order_that_ended_the_match_is_no_error():
    table = Bench(position(*JUNK[:2]))
    resign = table.order(c.Resign())
    assert table.send(0, resign).send(0, resign).types() == ["resigned", "ended"]


def test_ids_belong_to_their_seat():
    table = offered()
    same = table.order(c.Pass())
    assert not table.send(1, same).send(2, same).send(3, same).state.window_open


def test_a_refused_order_may_be_sent_again():
    table = offered().at(50)
    claim = table.order(c.Claim())
    table.refusal(2, claim)
    assert table.at(1500).send(2, claim).claimer() == 2


def test_a_double_click_is_stale():
    table = Bench(position(*JUNK))
    first, second = table.order(c.Draw()), table.order(c.Draw())
    assert table.send(0, first).refusal(0, second) == "stale"


@pytest.mark.parametrize("off_by", [-1, 1, 10**30])
def test_an_answer_to_another_discard_is_refused(off_by):
    table = offered().at(500)
    step = table.state.step + off_by
    assert table.refusal(1, c.Pass(), step=step) == table.refusal(1, c.Draw(), step=step) == "stale"
    assert table.refusal(1, c.Claim(), step=step) == "too_late"


def test_receipts_do_not_pile_up_and_a_forgotten_repeat_is_stale():
    table = Bench(position(*JUNK[:2]))
    first = table.order(c.Draw())
    table.send(0, first)
    for _ in range(12):
        seat = table.state.awaited
        table.play(seat, c.Discard(table.state.phase.gained)).play(1 - seat, c.Draw())
    assert len(table.referee.timing.receipts[0]) == 8
    assert table.refusal(0, first) == "stale"
