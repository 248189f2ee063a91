"""Nights with real tables, and sending in their results."""

from games.models import RealTable
from games.models.series import EVERY_TABLE
from games.tournaments import (
    real_tables,
    running,
)
from tests.tournaments.evenings import (
    seen,
    started,
)

ONE_ROUND = {"round_count": 1, "has_final": False}
IN_ORDER, REVERSED = [1, 2, 3, 4], [4, 3, 2, 1]


def with_cards(players=4, **choices):
    night = started(players, real_table_count=EVERY_TABLE, **choices)
    return night, RealTable.objects.get(number=1)


def sitting(table):
    return [seat.entry.user for seat in real_tables.seats_of(table)]


def places(table):
    return [seat.place for seat in real_tables.seats_of(table)]


def send(table, sender, order):
    real_tables.send_in(table.id, sender, order)
    running.run(table.round.tournament_id)


def after(night, clock, **span):
    clock.advance(**span)
    running.run(night.id)
    return seen(night).tournament


def address(table):
    return f"/tournaments/{table.round.tournament_id}/real/{table.id}/"
