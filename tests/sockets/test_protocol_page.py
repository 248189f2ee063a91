import re
from pathlib import Path
from typing import get_args

from games.engine import Refusal
from games.engine.commands import Move
from games.matches.refusals import ClubRefusal, RoomRefusal, TournamentRefusal
from games.people.chat import ChatRefusal
from games.people.refusals import PeopleRefusal
from games.referee import Instruct, Order, OrderRefusal, Vote, parse_order
from games.sockets.wire import Closed
from games.wording.refusals import REASONS

PAGE = (Path(__file__).parents[2] / "docs" / "contributors" / "protocol.md").read_text(
    encoding="utf-8"
)


def section(title):
    return PAGE.partition(f"\n## {title}\n")[2].partition("\n## ")[0]


def rows(title):
    return set(re.findall(r"^\| `(\w+)` \|", section(title), re.MULTILINE))


def test_every_refusal_is_listed_and_has_its_words():
    codes = {*Refusal, *OrderRefusal, *RoomRefusal, *ChatRefusal}
    only_on_pages = [*TournamentRefusal, *ClubRefusal, *PeopleRefusal]
    assert rows("Refusals") <= codes
    assert set(REASONS) == {*codes, *only_on_pages}
    assert len(REASONS) == len(codes) + len(only_on_pages)  # or one would take another's words
    assert codes <= set(re.findall(r"`(\w+)`", section("Refusals")))


def test_every_field_and_move_of_an_order_is_listed():
    assert rows("Orders") == {
        *Order.model_fields,
        *(move.__name__.lower() for move in get_args(Move | Instruct | Vote)),
    }


def test_every_close_code_is_listed():
    assert set(map(int, re.findall(r"\| (4\d{3}) \|", section("Close codes")))) == set(Closed)


def test_the_example_is_a_valid_order():
    assert parse_order(re.search(r"```json\n(.*)\n", PAGE)[1]).move.type == "claim"
