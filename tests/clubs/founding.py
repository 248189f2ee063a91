"""Clubs for tests to begin with."""

from games.models import Club, Member
from tests.tables import user


def founded(*names, owner="Ada", **choices):
    club = Club.objects.create(**{"name": "Tuesday Goblins"} | choices)
    joined(club, owner, role=Member.Role.OWNER)
    for name in names:
        joined(club, name)
    return club


def joined(club, name, **fields):
    return club.members.create(user=user(name), **{"status": Member.Status.IN} | fields)
