"""Bringing a tournament or a series that someone already runs into their club."""

from django.db.models import F, OuterRef, Q, QuerySet, Subquery

from accounts import names
from accounts.models import User
from games.engine.refusals import require
from games.matches.refusals import TournamentRefusal
from games.models import Club, Entry, Member, Takeover, Tournament
from games.models.tournament import UNFINISHED
from games.tournaments import directory, members, organising

from . import ripples
from .locking import locked


def candidates(user: User) -> QuerySet[Tournament]:
    """Newest first. A series is there as its latest week, which says who runs it."""
    own = Tournament.objects.filter(~directory.HAS_LATER_WEEK, organiser=user, club=None)
    return own.order_by("-created_at")


def adopt(club_id: str, tournament_id: str, by: User) -> None:
    """Its link still lets anyone in, and nobody is made a member by having played in it."""
    with locked(club_id) as club:
        if club.nights.filter(pk=tournament_id).exists():
            return
        latest = candidates(by).select_for_update(no_key=True).filter(pk=tournament_id).first()
        require(latest, TournamentRefusal.CHANGED_MEANWHILE)
        assert latest
        if not latest.is_over:
            organising.require_room(by, club)
        weeks = Tournament.objects.filter(Q(pk=latest.pk) | Q(series=latest.series_id or 0))
        weeks.update(club=club, revision=F("revision") + 1)
        _tie(club, Entry.objects.filter(tournament__in=weeks))
        ripples.club_changed(club)
        for member in club.members.filter(
            status=Member.Status.REMOVED, entries__tournament__in=weeks.filter(UNFINISHED)
        ):
            ripples.member_changed(member)
        for week in weeks.filter(status=Tournament.Status.OPEN):
            members.planned(week)
            week.save(update_fields=["club"])  # The club's channel hears only of what is saved.
        club.seasons.look_again()


def _tie(club: Club, entries: QuerySet[Entry]) -> None:
    """Someone who only helped, or whose account has gone, is tied to nobody."""
    came = entries.filter(~Q(status=Entry.Status.OUT) | Q(placings__isnull=False)).distinct()
    found = [entry for entry in came if entry.user_id or entry.typed_name]
    known = {_who(member): member for member in club.members.order_by("-pk")}
    new = {
        _who(entry): Member(club=club, user_id=entry.user_id, typed_name=entry.typed_name)
        for entry in found
        if _who(entry) not in known
    }
    Member.objects.bulk_create(new.values())
    known |= new
    for entry in found:
        entry.member = known[_who(entry)]
    Entry.objects.bulk_update(found, ["member"], batch_size=500)
    # A request for one entry is now for all that the club has under that name.
    whose = Subquery(Entry.objects.filter(pk=OuterRef("entry")).values("member"))
    Takeover.objects.filter(entry__in=entries.exclude(member=None)).update(member=whose, entry=None)


def _who(person: Entry | Member) -> int | str:
    return person.user_id or names.plain(person.typed_name)
