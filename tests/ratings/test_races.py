"""Settlements that meet on PostgreSQL."""

from functools import partial

import pytest

from games.matches.settlement import settle
from games.models import Match, Rating, Tally
from games.people import deletion
from games.repair import corrections
from tests.ratings.results import assert_the_changes_add_up, finished, played, points
from tests.stack.test_races import at_once
from tests.tables import user

pytestmark = [pytest.mark.stack, pytest.mark.django_db(transaction=True)]


@pytest.mark.parametrize("earlier", [0, 1])
def test_one_players_matches_settled_at_once_all_count_once(earlier):
    for _ in range(earlier):
        played("Ada", "Bo")
    tables = [finished("Ada", "Bo"), finished("Bo", "Ada"), finished("Cy", "Ada")]
    at_once(Rating, *(partial(settle, table.id) for table in tables * 2))
    assert user("Ada").ratings.get().matches == 3 + earlier
    assert_the_changes_add_up()


def test_annulling_during_settlement_leaves_nothing():
    table = finished("Ada", "Bo")
    annul = partial(corrections.annul, table.id)
    at_once(Match, partial(settle, table.id), annul, annul)
    assert (points(), Tally.objects.count()) == ({}, 0)


def test_annulling_one_match_while_another_settles_loses_neither():
    old, new = played("Ada", "Bo"), finished("Bo", "Ada")
    at_once(Rating, partial(corrections.annul, old.id), partial(settle, new.id))
    assert list(Rating.objects.values_list("matches", flat=True)) == [1, 1]
    assert_the_changes_add_up()


def test_an_account_can_be_deleted_while_its_match_settles():
    table = finished("Ada", "Bo")
    at_once(Tally, partial(settle, table.id), partial(deletion.delete_account, user("Bo")))
    assert points() == {"Ada": 1522}
