"""Edits and corrections that meet a deal, an annulment or each other on PostgreSQL."""

from contextlib import suppress
from functools import partial
from unittest.mock import patch

import pytest

from games.engine import Refused
from games.matches.settlement import settle
from games.models import Match, Placing, RatingChange, RealTable, Tournament
from games.models.series import EVERY_TABLE
from games.repair import corrections
from games.tournaments import amending, correcting, falling_back, real_tables, running
from tests.stack.test_races import at_once
from tests.tables import user
from tests.tournaments.evenings import announced, in_play, player, seen, started, win
from tests.tournaments.recount import as_shown, recount

pytestmark = [pytest.mark.stack, pytest.mark.django_db(transaction=True)]


def test_an_edit_and_the_deal_cannot_both_happen(clock):
    night = announced(4, starts_at=clock.now)
    wanted = Tournament(**night.plan | {"options": {"rated": True}}, starts_at=night.starts_at)
    edit = partial(amending.edit, night, wanted, user("Ada"))
    edited, _ = at_once(Tournament, edit, partial(running.run, night.id))
    night = Tournament.objects.get()
    assert night.rounds.exists() == (edited == "already_begun") != night.table.rated


def played():
    night = started(4, round_count=1, has_final=False)
    (table,) = in_play(night)
    win(table), running.run(night.id)
    return night, table


def correction(table, places):
    return partial(correcting.correct, table.id, places, user("Ada"), "A flat battery", seen=0)


def test_of_two_corrections_at_once_one_is_refused():
    night, table = played()
    both = (correction(table, [1, 1, 1, 1]), correction(table, [1, 1, 1, 4]))
    assert set(at_once(Tournament, *both)) == {None, "changed_meanwhile"}
    assert as_shown(seen(night)) == recount(night)


def test_a_correction_cannot_outlast_an_annulment():
    night, table = played()
    at_once(Placing, correction(table, [1, 1, 1, 1]), partial(corrections.annul, table.id))
    assert set(Placing.objects.values_list("outcome", flat=True)) == {"void"}
    assert not night.entries.exclude(rank=None).exists()


@pytest.mark.parametrize(("second", "outcome"), [([1, 2, 3, 4], "played"), ([4, 3, 2, 1], "")])
def test_two_submissions_at_once_agree_or_go_to_the_organiser(second, outcome):
    night = started(4, real_table_count=EVERY_TABLE)
    send = partial(real_tables.send_in, RealTable.objects.get().id)
    at_once(Tournament, partial(send, player(0), [1, 2, 3, 4]), partial(send, player(1), second))
    assert set(Placing.objects.values_list("outcome", flat=True)) == {outcome}
    assert [table.is_disputed for table in seen(night).owed] == [True] * (not outcome)


def test_a_match_that_has_just_been_won_is_not_turned_to_real_cards_before_it_is_settled():
    night = started(4, options={"rated": True})
    (table,) = in_play(night)
    with patch("tests.tournaments.evenings.settle"), patch("games.background.enqueue"):
        win(table)

    def turn():
        with suppress(Refused):
            falling_back.turn(night.id, [table.id], user("Ada"))

    at_once(Match, partial(settle, table.id), turn)
    assert set(Placing.objects.values_list("outcome", "match")) == {("played", table.id)}
    assert RatingChange.objects.count() == 4
