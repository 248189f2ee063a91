"""The raw statement, held against the models. On the stack, `test_both_ways` compares its rows."""

import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine import commands as c
from games.live import statement
from games.matches import store
from games.matches.writing import write
from games.models import Match, MatchEvent
from tests.positions import JUNK
from tests.tables import table_with

REMEDY = "Make the same change in games/live/statement.py and games/matches/writing.py."


@pytest.fixture
def version(db, clock):
    before = store.read(table_with(*JUNK).id, 0)
    referee = before.referee_at(clock.now)
    referee.apply(c.Act(0, c.Draw()))
    return before.followed_by(referee)


def part_of_the_statement(pattern):
    return re.search(pattern, statement.STORE, re.DOTALL)[1]


def test_it_fills_every_column_of_an_event():
    inserted = part_of_the_statement(rf"INSERT INTO {MatchEvent._meta.db_table} \((.*?)\)")
    columns = {field.column for field in MatchEvent._meta.concrete_fields if not field.primary_key}
    assert set(inserted.split(", ")) == columns, REMEDY


def test_it_sets_the_columns_of_a_match_that_the_orm_sets(version):
    with CaptureQueriesContext(connection) as queries:
        assert write(version)
    by_the_orm = re.findall(r'"(\w+)" = ', queries[0]["sql"].partition(" WHERE ")[0])
    updated = part_of_the_statement(rf"UPDATE {Match._meta.db_table} AS match(.*?)FROM")
    assert set(re.findall(r"(\w+) = ", updated)) == set(by_the_orm) > {"snapshot"}, REMEDY


def test_it_is_sent_all_that_it_reads(version):
    sent = json.loads(statement.as_json(version))
    for name, record in (("sent", sent), ("event", sent["events"][0])):
        declared = part_of_the_statement(rf"\) AS {name} \((.*?)\)")
        assert {column.split()[0] for column in declared.split(",")} == set(record), REMEDY
