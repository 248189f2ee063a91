"""Any one card, score or seed changed, and other edits that the rules can tell."""

import hashlib
from itertools import cycle
from random import Random

import pytest
from hypothesis import given, settings

from games.engine import Card, Chance, standings
from games.engine.state import Over
from games.records.faults import Fault
from games.records.reading import read
from games.records.verifying import Replay
from games.records.writing import write
from tests import random_play
from tests.records import golden
from tests.records.golden import changed, check, fault, first, places

CARDS = [card.value for card in Card]


def other_values(event):
    """Each card and score, with another. A chosen card also becomes each that was held."""
    others = cycle(CARDS)
    for container, key in places(event):
        value = container[key]
        if value in CARDS:
            held = event.get("kept", []) if container is event else []
            for card in dict.fromkeys([next(c for c in others if c != value), *held]):
                if card != value:
                    yield container, key, card
        elif key == "points":
            scores = places(value) if isinstance(value, list) else [(container, key)]
            for holder, place in scores:
                yield from ((holder, place, holder[place] + step) for step in (-1, 1))


@pytest.mark.parametrize("name", golden.NAMES)
def test_any_card_or_score_changed_is_caught_at_its_own_move(name):
    """Each change is replayed from its move, since the events before it are untouched."""
    record = read(golden.path(name).read_bytes())
    replay, state, tried = Replay(record, Chance(bytes.fromhex(record.seed))), None, set()

    def move():
        return replay.step(state) if state else replay.begin()

    while not (state and isinstance(state.phase, Over)):
        after = move()
        for event in record.events[state.sequence if state else 0 : after.sequence]:
            for container, key, value in other_values(event):
                with changed(container, key, value), pytest.raises(Fault, match=r"^Event \d+"):
                    move()
                if value in CARDS:
                    tried.add((id(container), key))
        state = after

    text = golden.path(name).read_text("utf-8")
    assert len(tried) == sum(text.count(f'"{card}"') for card in CARDS) > 40


@pytest.mark.parametrize("name", golden.NAMES)
def test_any_digit_of_the_seed_or_its_hash_changed_is_caught(name):
    record = read(golden.path(name).read_bytes()).model_dump() | {"events": []}
    for key in ("seed", "seed_hash"):
        for at, digit in enumerate(text := record[key]):
            other = f"{text[:at]}{int(digit, 16) ^ 1:x}{text[at + 1 :]}"
            assert fault(record | {key: other}).startswith("The seed does not match seed_hash")


@pytest.mark.parametrize("name", golden.NAMES)
def test_any_standing_changed_is_caught(name):
    record = golden.load(name)
    for index, row in enumerate(record["standings"]):
        for key, value in row.items():
            with changed(row, key, not value if key == "resigned" else value + 1):
                assert fault(record).startswith(f"standings[{index}].{key} is ")


def test_another_seed_with_its_own_hash_does_not_give_the_cards():
    record = golden.load("v1_victory")
    record |= {"seed": "00" * 32, "seed_hash": hashlib.sha256(bytes(32)).hexdigest()}
    assert fault(record).startswith('Event 2 "dealt": hands[0]')


def test_only_the_noted_hash_tells_a_whole_forgery():
    record = golden.load("v1_rated")
    assert check(record, record["seed_hash"]).ending == "victory"
    assert "the hash that you gave" in fault(record, "ab" * 32)


@pytest.mark.parametrize("name", ["v1_aborted", "v1_abandoned", "v1_rated"])
def test_any_event_dropped_or_repeated_is_caught(name):
    record = golden.load(name)
    events = record["events"]
    for at in range(len(events)):
        dropped = fault(record | {"events": events[:at] + events[at + 1 :]})
        assert dropped.startswith((f"Event {at + 1} is missing", f"The events stop after {at},"))
        assert fault(record | {"events": events[: at + 1] + events[at:]}).startswith(
            f"Event {at + 2} "
        )


def test_a_race_must_go_to_the_quickest():
    record = golden.load("v1_victory")
    claim = next(event for event in record["events"] if len(event.get("race", [])) > 1)
    winner, loser = claim["race"][:2]
    winner["reaction_ms"] = loser["reaction_ms"] + 500
    assert fault(record).startswith(f'Event {claim["sequence"]} "claimed": seat is ')


@pytest.mark.parametrize(
    ("kind", "edit", "complaint"),
    [
        ("drew", {"seat": 7}, "the rules do not allow it (no such seat)"),
        ("drew", {"card": "H13"}, 'card cannot be "H13"'),
        ("drew", {"seat": True}, "seat is true, but should be 1"),
        ("drew", {"type": "cheated"}, 'type cannot be "cheated"'),
        ("drew", {"note": "lucky"}, "note is no part of a record"),
        ("drew", {"type": "stole", "victim": 0}, "nothing before it leads to this"),
        ("drew", {"type": "ended", "ending": "victory"}, "nothing before it leads to this"),
        ("drew", {"type": "stood_in", "seat": 4}, "nothing before it leads to this"),
        ("began", {"type": "game_voided"}, 'a match starts with "began"'),
        ("began", {"rules": {"seats": 9}}, "rules cannot be so. Two to eight play"),
        ("began", {"starter": 0}, "starter is 0, but should be 1"),
        ("dealt", {"deck": []}, "deck lists 0, but should list 12"),
        ("claimed", {"race": [{"seat": 0, "fingers": 6}]}, "race must hold one bid a seat"),
        ("claimed", {"race": [{"seat": 0}, {"seat": 0}]}, "race must hold one bid a seat"),
        ("ended", {"ending": "aborted"}, 'ending is "aborted", but should be "victory"'),
    ],
)
def test_the_event_and_its_fault_are_named(kind, edit, complaint):
    record = golden.load("v1_victory")
    event = first(record, kind)
    event |= edit
    assert fault(record).startswith(f'Event {event["sequence"]} "{event["type"]}": {complaint}')


def test_of_several_faults_the_first_is_named():
    record = golden.load("v1_victory")
    record["standings"][0]["score"] += 1
    first(record, "game_won")["type"] = None
    del first(record, "drew")["card"]
    assert fault(record) == f'Event {first(record, "drew")["sequence"]} "drew": card is missing.'


def test_the_players_must_fit_the_match():
    record = golden.load("v1_victory")
    with changed(record["players"][0], "kind", "bot"):
        assert fault(record) == 'Event 1 "began": bots lists 2, but should list 3.'
    record["players"].pop()
    assert fault(record) == "players lists 4, but the match seats 5."


@settings(max_examples=20, derandomize=True, database=None, deadline=None)
@given(random_play.rules(), random_play.seeds)
def test_any_match_that_the_engine_allows_verifies(rules, seed):
    steps = list(random_play.random_match(rules, seed))
    events, table = [event for _, caused in steps for event in caused], standings(steps[-1][0])
    chance, model = Chance(Random(seed).randbytes(32)), read(golden.path("v1_rated").read_bytes())
    players = model.players[:1] * rules.seats
    record = write(model.match, players, chance.seed.hex(), chance.commitment, events, table)
    assert check(record).standings == table
