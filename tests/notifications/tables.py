"""Correspondence matches, and the players who are told of them."""

from allauth.account.models import EmailAddress

from games.engine import Stage
from games.engine import commands as c
from games.models import NotificationPreferences
from tests.tables import start_table


def slow_table(people=2, **options):
    return start_table(people, turn_hours=72, **options)


def awaited(table):
    return table.user(table.state.awaited)


def confirm_address(user, email="reader@village.example"):
    EmailAddress.objects.create(user=user, email=email, verified=True, primary=True)
    return user


def prefer(user, **choices):
    NotificationPreferences.objects.update_or_create(choices, user=user)


def take_turn(table):
    seat = table.state.awaited
    if table.view(seat).stage is Stage.DRAWING:
        table.play(seat, c.Draw())
    table.play(seat, c.Discard(table.state.players[seat].hand[0]))
