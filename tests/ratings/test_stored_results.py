"""An upgrade leaves what earlier releases stored as today's settlement would have stored it."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db.models import Count

from games.engine import commands as c
from games.matches import play
from games.matches.settlement import settle
from games.models import Entry, MatchEvent, Placing, Rating, RatingChange, Seat, Tally
from games.tournaments import organising, running
from tests.positions import JUNK, NEARLY
from tests.ratings.results import played, won_with_one_lapse
from tests.tables import table_with, user
from tests.tournaments.evenings import in_play, started, win

withdraw = import_module("games.migrations.0015_withdraw_unearned_results").withdraw


def results():
    wanted = {
        Rating: ("user", "points", "matches"),
        RatingChange: ("seat", "played"),
        Seat: ("pk", "place", "unearned"),
        Tally: ("match", "user", "place", "unbeatable_run"),
        Placing: ("pk", "outcome", "place"),
        Entry: ("pk", "rank"),
    }
    return [set(model.objects.values_list(*columns)) for model, columns in wanted.items()]


def count_everything():
    """As those releases did."""
    RatingChange.objects.update(played=True)
    for rating in Rating.objects.annotate(all=Count("changes")):
        Rating.objects.filter(pk=rating.pk).update(matches=rating.all)
    for seat in Seat.objects.exclude(match__ending="out_of_time"):
        Tally.objects.update_or_create(
            match=seat.match, user=seat.user, defaults={"place": seat.place, "public": True}
        )
    Seat.objects.exclude(match__ending="out_of_time").update(unearned=False)


def test_ranks_and_wins_without_play_are_withdrawn_and_the_rest_are_kept(clock):
    for turns in (0, 0, 1, 8):
        played("Ada", "Bo", turns=turns)
    for stood_in in (True, False):
        table = table_with(NEARLY, JUNK[0], top="B6", victory_figure=1, rated=True)
        if stood_in:
            play.call(table.id, c.StandIn(0))
        while table.match.status == "playing":
            table.run_out_the_clock(clock)
        settle(table.id)
    lapsed = won_with_one_lapse(clock)
    today = results()
    count_everything()
    user("Ada").tallies.filter(match=lapsed.id).update(unbeatable_run=2)  # with the clock's army
    assert user("Bo").ratings.get().matches == 7 and results() != today
    withdraw(apps, None)
    assert results() == today and user("Bo").ratings.get().matches == 4


def test_trophies_without_play_are_withdrawn():
    night = started()
    decided, cut_short = in_play(night)
    win(decided), organising.end(night.id), running.run(night.id), settle(cut_short.id)
    running.run(night.id)
    today = results()
    Entry.objects.filter(rank=None).update(rank=2)
    Placing.objects.filter(outcome="void").update(outcome="played", place=1)
    withdraw(apps, None)
    assert results() == today


@pytest.mark.parametrize("data", [{}, [], {"result": 1}])
def test_a_damaged_match_is_left_as_it_is(data):
    played("Ada", "Bo")
    MatchEvent.objects.filter(type="ended").update(data=data)
    before = results()
    withdraw(apps, None)
    assert results() == before
