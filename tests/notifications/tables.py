"""Correspondence matches, which start as they fill."""

from games.engine import Stage
from games.engine import commands as c
from tests.tables import Table, open_table


def slow_table(people=2, **options):
    return Table(open_table(people, **{"turn_hours": 72} | options).id)


def awaited(table):
    return table.user(table.state.awaited)


def take_turn(table):
    seat = table.state.awaited
    if table.view(seat).stage is Stage.DRAWING:
        table.play(seat, c.Draw())
    table.play(seat, c.Discard(table.state.players[seat].hand[0]))
