"""A club's nights, set up and played through the services."""

from games.models import Member, Tournament
from games.tournaments import entering, organising, running
from tests.tables import user
from tests.tournaments.weeks import play_out


def planned(club, *names, weekly=False, **choices):
    """By the club's owner, with those people entered. It is one round, of one game."""
    usual = {"title": "Club night", "round_count": 1, "has_final": False}
    usual |= {"options": {"seat_count": 4, "victory_figure": 1}, "members_only": club.is_private}
    owner = club.members.get(role=Member.Role.OWNER).user
    night = organising.create(owner, Tournament(club=club, **usual | choices), weekly)
    for name in names:
        entering.enter(night.id, user(name))
    return night


def begun(club, *names, **choices):
    night = planned(club, *names, **choices)
    organising.start_round(night.id, 1)
    running.run(night.id)
    night.refresh_from_db()
    return night


def played(club, clock, *names, **choices):
    """Four or more play it to its end. At each table, the first name in the alphabet wins."""
    return play_out(begun(club, *names, **choices), clock)
