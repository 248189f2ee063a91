"""Which of a club's nights is on now, which are to come, and which are past."""

from collections import defaultdict
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.urls import reverse

from accounts.models import SiteSettings, User
from games import clock
from games.models import Club, Entry, Tournament
from games.models.tournament import SOMEONE, SOONEST_FIRST, UNFINISHED
from games.people import calls
from games.tournaments import directory, entering, terms
from games.tournaments.series import LONGEST_NIGHT

POSTER_LEADS_AHEAD = timedelta(hours=12)  # of a night's start
_SHOWN = (
    *("tournament", "member", "status", "typed_name", "earlier_terms"),
    *("user__username", "user__avatar"),
)


class Night(NamedTuple):
    """One that has not ended, as a reader sees it."""

    tournament: Tournament
    is_on: bool
    coming: list[Entry]
    own: Entry | None
    may_answer: bool  # or else its own page says what stands in their way
    terms_mark: str

    @property
    def has_declined(self) -> bool:
        return bool(self.own and self.own.member_id and not self.own.is_in)

    @property
    def mark(self) -> tuple[object, ...]:
        """Its card needs drawing again only if this has changed."""
        night, own = self.tournament, self.own and self.own.status
        return (night.id, night.status, night.edited_at, self.is_on, own, len(self.coming))


def ahead(club: Club, user: User | None) -> list[Night]:
    """Whatever is on comes first, and then whatever has the soonest start still to come."""
    unfinished = Tournament.objects.open_to(user).filter(UNFINISHED, club=club)
    found = list(unfinished.select_related("series").order_by(*SOONEST_FIRST))
    if not found:
        return []
    coming, own = defaultdict(list), {}
    wanted = Q(SOMEONE, status__in=Entry.IN) | Q(user=user.pk if user else 0)
    entries = Entry.objects.filter(wanted, tournament__in=found).select_related("user")
    for entry in entries.only(*_SHOWN).order_by("pk"):
        if entry.is_in:
            coming[entry.tournament_id].append(entry)
        if user and entry.user_id == user.pk:
            own[entry.tournament_id] = entry
    directory.title_all(found)
    site = SiteSettings.current()
    nights = [
        Night(
            each,
            is_on(each),
            coming[each.id],
            own.get(each.id),
            bool(user and _may_answer(each, user, own.get(each.id), site)),
            terms.mark(each),
        )
        for each in found
    ]
    return sorted(nights, key=lambda night: (not night.is_on, not _has_a_date(night.tournament)))


def _has_a_date(night: Tournament) -> bool:
    return night.status == Tournament.Status.OPEN and night.starts_at is not None


def _may_answer(night: Tournament, user: User, own: Entry | None, site: SiteSettings) -> bool:
    if own and (own.status == Entry.Status.REMOVED or (own.is_in and own.earlier_terms)):
        return False
    return night.status == Tournament.Status.OPEN and not entering.why_shut_out(night, user, site)


def past(club: Club, user: User | None) -> QuerySet[Tournament]:
    """Newest first, without those that were called off."""
    over = Tournament.objects.open_to(user).filter(club=club, status=Tournament.Status.OVER)
    return over.filter(Q(directory.DEALT) | Q(cut_short="")).order_by("-ended_at", "-id")


def tonight(club: Club, user: User | None = None) -> Tournament | None:
    """The live night that the poster leads to: one that they are at, or else could enter today.

    They may have yet to join the club, so it may be for members only.
    """
    near = list(filter(_is_near, club.nights.filter(UNFINISHED).order_by(*SOONEST_FIRST)))
    if user and near:
        on = list(filter(is_on, near))
        entered = user.entries.filter(tournament__in=on, status__in=Entry.IN)
        if own := entered.order_by("-status").select_related("tournament").first():  # present
            return own.tournament
        near = [night for night in near if Tournament.objects.unblocked_for(user).contains(night)]
    return next((night for night in near if _takes(night, user)), None)


def _is_near(night: Tournament) -> bool:
    is_soon = night.starts_at is not None and night.starts_at <= clock.now() + POSTER_LEADS_AHEAD
    return is_on(night) or (night.is_live and is_soon)


def is_on(night: Tournament) -> bool:
    """One with no start time may stand open for weeks, and is on only at first."""
    if night.starts_at is None and night.status == Tournament.Status.OPEN:
        since = night.edited_at or night.created_at
        return night.is_live and clock.now() < since + LONGEST_NIGHT
    return night.is_live and night.takes_check_ins


def _takes(night: Tournament, user: User | None) -> bool:
    has_played = bool(user and user.entries.filter(placings__round__tournament=night).exists())
    return entering.has_round_left(night, night.rounds.count(), has_played)


def way_in(night: Tournament, user: User) -> str:
    """The address of their table if they are seated online, or else of the night's page."""
    for call in calls.of([user.pk]).get(user.pk, ()):
        if call.tournament_id == night.id and call.match_id:
            return reverse("table", args=[call.match_id])
    return night.get_absolute_url()
