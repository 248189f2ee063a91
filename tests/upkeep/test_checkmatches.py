from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.engine import commands as c
from games.models import Match
from games.repair import checking
from tests.matches.playing import SMALL_DECK, everything, play_out
from tests.tables import open_table, start_table
from tests.upkeep import damage


@pytest.fixture(autouse=True)
def _stopped_database(db, clock):
    pass


def check(*arguments):
    """The exit status, and the lines printed."""
    out = StringIO()
    try:
        call_command("checkmatches", *arguments, stdout=out)
    except CommandError as error:
        return error.returncode, [*out.getvalue().splitlines(), str(error)]
    return 0, out.getvalue().splitlines()


def impossible_event(table):
    table.match.events.filter(sequence=2).update(data={"type": "window_closed"})


def wrong_column(**columns):
    return lambda table: Match.objects.filter(pk=table.id).update(**columns)


FAULTS = {
    "its snapshot cannot be read": damage.snapshot,
    "its snapshot differs from its events in: deck": damage.swapped_deck,
    "its timing cannot be read": damage.timing,
    "it has a stray event after its last": damage.stray_event,
    "event 2 is missing": damage.missing_event,
    "event 1 cannot be read": damage.everything,
    "event 2 cannot follow those before it": impossible_event,
    "event 1 is filed under the wrong type or deal": lambda t: t.match.events.update(deal=9),
    "its status differs from its events": wrong_column(status="over"),
    "its seed does not match its hash": wrong_column(seed=bytes(32)),
}


def test_every_bad_match_is_named_with_its_fault_and_nothing_is_written(monkeypatch):
    monkeypatch.setattr(checking, "_BATCH", 3)
    open_table()
    start_table()
    expected = []
    for fault, how in FAULTS.items():
        how(table := start_table())
        expected.append(f"{table.id}: {fault}.")
    before = everything()
    assert check() == (1, [*sorted(expected), "Matches checked: 11. Bad: 10."])
    assert everything() == before


def test_matches_can_be_chosen_or_skipped():
    sound, bad = start_table(), start_table()
    damage.snapshot(bad)
    passed = (0, ["Matches checked: 1. All are rebuilt by their events."])
    assert check(sound.id) == check("--skip", bad.id) == passed
    assert check(bad.id)[0] == 1
    assert check("nosuch") == (2, ["No match that has started has the id 'nosuch'."])


def test_a_move_made_during_the_check_is_no_fault():
    table = start_table()
    read_earlier = table.match
    table.play(table.state.awaited, c.Draw())
    *_, (_, rebuilt) = checking.history(read_earlier)
    assert rebuilt == read_earlier.state()


def test_repair_rebuilds_a_whole_matchs_snapshot(clock):
    table = play_out(start_table(1, 2, victory_figure=2, **SMALL_DECK), clock)
    right = table.state
    damage.swapped_deck(table)
    status, lines = check("--repair")
    assert (status, table.state) == (0, right)
    assert lines[0].endswith("Repaired.")


def test_repair_never_trusts_an_event_that_the_seed_did_not_make():
    table = start_table()
    dealt = table.match.events.get(sequence=2)
    dealt.data["deck"].reverse()
    dealt.save()
    before = everything()
    status, lines = check("--repair")
    assert (status, everything()) == (1, before)
    assert "Not repaired: its events do not follow from its seed" in lines[0]
