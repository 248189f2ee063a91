"""If these fail, see "When a rule is corrected" in docs/contributors/record.md."""

from typing import get_args

import pytest

from games.engine import STANDARD_DECK, Card, ClaimMode, Deck, Ending, Victory
from games.engine import events as e
from games.records.reading import read
from games.records.shape import EVENT
from games.records.writing import as_text, write
from tests.processes import CHECKOUT
from tests.records import golden

RECORDS = [golden.load(name) for name in golden.NAMES]
EVENTS = [EVENT.validate_python(event) for record in RECORDS for event in record["events"]]


def those(kind):
    return [event for event in EVENTS if isinstance(event, kind)]


@pytest.mark.parametrize("name", golden.NAMES)
def test_it_verifies_and_would_be_written_the_same_today(name):
    data = golden.path(name).read_bytes()
    record, found = read(data), golden.check(data)
    events = [EVENT.validate_python(event) for event in record.events]
    again = write(
        record.match, record.players, record.seed, record.seed_hash, events, found.standings
    )
    assert as_text(again).splitlines() == data.decode().splitlines()


def test_between_them_everything_happens():
    rules = [began.rules for began in those(e.Began)]
    assert {type(event) for event in EVENTS} == set(get_args(e.Event))
    assert {ended.ending for ended in those(e.Ended)} == set(Ending)
    assert {attack.card for attack in those(e.Attacked)} == {c for c in Card if c.is_attack}
    assert {shuffle.victim is None for shuffle in those(e.Reshuffled)} == {True, False}
    assert {len(claim.race) for claim in those(e.Claimed)} >= {0, 1, 2, 3}
    assert {each.goal.victory for each in rules} == set(Victory)
    assert {each.claims for each in rules} == set(ClaimMode)
    assert {each.deck for each in rules} >= {STANDARD_DECK, Deck(3, 7, copies=2)}
    assert None in [player["name"] for record in RECORDS for player in record["players"]]


def test_the_page_describes_every_field_and_event():
    page = (CHECKOUT / "docs" / "contributors" / "record.md").read_text()
    keys = {key for _, key in golden.places(RECORDS) if isinstance(key, str)}
    words = keys | {event.type for event in EVENTS} | {ending.value for ending in Ending}
    assert [word for word in sorted(words) if f"`{word}`" not in page] == []
