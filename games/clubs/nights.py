"""Which of a club's nights is on now, and which comes next."""

from django.urls import reverse

from accounts.models import Block, User
from games import clock
from games.models import Club, Entry, Tournament
from games.models.tournament import SOONEST_FIRST, UNFINISHED
from games.people import calls
from games.tournaments import entering
from games.tournaments.series import LONGEST_NIGHT


def tonight(club: Club, user: User | None = None) -> Tournament | None:
    """The live night that the poster leads to: one that they are in, or else could check in to.

    They may have yet to join the club, so it may be for members only.
    """
    on = list(filter(_is_on, club.nights.filter(UNFINISHED).order_by(*SOONEST_FIRST)))
    if user and on:
        entered = user.entries.filter(tournament__in=on, status__in=Entry.IN)
        if own := entered.order_by("-status").select_related("tournament").first():  # present
            return own.tournament
        shut = club.nights.filter(organiser__in=Block.objects.estranged_from(user))
        on = [night for night in on if not shut.contains(night)]
    return next((night for night in on if _takes(night, user)), None)


def _is_on(night: Tournament) -> bool:
    """One with no start time may stand open for weeks, and is on only at first."""
    if night.starts_at is None and night.status == Tournament.Status.OPEN:
        since = night.edited_at or night.created_at
        return night.is_live and clock.now() < since + LONGEST_NIGHT
    return night.is_live and entering.may_check_in(night)


def _takes(night: Tournament, user: User | None) -> bool:
    has_played = bool(user and user.entries.filter(placings__round__tournament=night).exists())
    return entering.has_round_left(night, night.rounds.count(), has_played)


def way_in(night: Tournament, user: User) -> str:
    """The address of their table if they are seated online, or else of the night's page."""
    for call in calls.of([user.pk]).get(user.pk, ()):
        if call.tournament_id == night.id and call.match_id:
            return reverse("table", args=[call.match_id])
    return night.get_absolute_url()
