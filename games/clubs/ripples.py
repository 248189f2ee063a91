"""What a change to a club or to a member means for its nights and tables.

Call these with the club locked, once the change has been saved.
"""

from contextlib import suppress
from functools import partial

from django.db import transaction
from django.db.models import F, Q, QuerySet

from accounts.models import User
from games.engine import Refused
from games.matches import announce
from games.models import Admission, BigScreen, Club, Entry, Match, Member, Series, Tournament
from games.models.tournament import UNFINISHED
from games.rooms import admissions, waiting
from games.tournaments import members, organising, removing, scheduling, series
from games.tournaments.locking import changed


def member_changed(member: Member, ran: bool = False) -> None:
    """Their status or their role. `ran` is whether they ran the club until now."""
    has_gone = member.status in (Member.Status.LEFT, Member.Status.REMOVED)
    own = Q(member=member) | Q(user=member.user_id or 0)
    helping = Entry.objects.filter(own, tournament__club=member.club_id, helps=True)
    knew_the_screens = (ran and not member.runs) or (has_gone and helping.exists())
    for night in _unfinished(member.club):
        if has_gone:
            _see_out(night, member, night.entries.filter(own))
        elif member.user_id and night.status == Tournament.Status.OPEN:
            members.ask(night, [member.user_id])
        if not member.runs and night.organiser_id == member.user_id:
            _pass_on(night)
        changed(night.id)
    if (user := member.user) is None:
        return
    if not member.runs:
        user.big_screens.filter(
            Q(club=member.club_id) | Q(tournament__club=member.club_id)
        ).delete()
    # Anyone may have read a link off the TV, but an ordinary leaver is no reason to blank it.
    if knew_the_screens or member.status == Member.Status.REMOVED:
        private_screens(member.club).delete()
    if has_gone:
        helping.update(helps=False)
        user.notifications.filter(tournament__club=member.club_id).delete()
        # This waits until the club is unlocked, since opening a table locks the other way round.
        transaction.on_commit(partial(_leave_tables, member, user))
    announce.user_changed(user.pk)


def private_screens(club: Club) -> QuerySet[BigScreen]:
    """The links that outlast a night, and show what a stranger to the club may not see."""
    if club.is_private:
        return BigScreen.objects.filter(Q(club=club) | Q(tournament__club=club))
    closed = club.nights.filter(members_only=True)
    weeks = Q(tournament__in=closed) | Q(tournament__series__in=closed.values("series"))
    return BigScreen.objects.filter(weeks)


def _unfinished(club: Club) -> list[Tournament]:
    """Locked. They are read twice, since a week that started meanwhile has made the next."""
    nights = club.nights.filter(UNFINISHED).order_by("pk").select_for_update(no_key=True)
    list(nights.values_list("pk"))
    return list(nights)


def _see_out(night: Tournament, member: Member, entries: QuerySet[Entry]) -> None:
    """Someone who leaves may finish their match. A bot takes the seat of one who is removed."""
    if member.status == Member.Status.REMOVED:
        for entry in entries.filter(placings__isnull=False).distinct():
            removing.take_out(night, entry)
    members.withdraw(night, entries)


def _pass_on(night: Tournament) -> None:
    """A title that their mute or ban hides does not come back under another's name."""
    if heir := series.next_organiser(night):
        Tournament.objects.filter(pk=night.pk).update(organiser=heir, title=night.shown_title)
        if night.title and not night.shown_title:
            Series.objects.filter(pk=night.series_id or 0).update(title="")


def _leave_tables(member: Member, user: User) -> None:
    tables = Match.objects.filter(club=member.club_id)
    if member.status != Member.Status.REMOVED:
        tables = tables.filter(members_only=True)
    else:
        BigScreen.objects.filter(user=user, match__in=tables).delete()
    for pk in tables.of(user).filter(status=Match.Status.WAITING).values_list("pk", flat=True):
        with suppress(Refused):  # It has just started or closed.
            waiting.leave(pk, user)
    asked = user.admissions.filter(match__in=tables, status=Admission.Status.INVITED)
    for pk in list(asked.values_list("match", flat=True)):
        admissions.lapse(asked.filter(match=pk))
        waiting.reconsider(pk)


def club_changed(club: Club) -> None:
    """A private club's nights are in no public list."""
    for night in _unfinished(club):  # Its big screen may show the club's code.
        changed(night.id)
    if club.is_private:
        Series.objects.filter(pk__in=club.nights.values("series")).update(public=False)
        if club.nights.filter(public=True).update(public=False, revision=F("revision") + 1):
            transaction.on_commit(announce.lobby_changed)


def club_closed(club: Club) -> None:
    """Nights to come are called off. One that has begun plays on to its end."""
    # Nobody is left who could revoke these.
    (BigScreen.objects.filter(club=club) | private_screens(club)).delete()
    for night in _unfinished(club):
        if night.series:
            scheduling.stop(night.series)
        if night.status == Tournament.Status.OPEN:
            organising.end(night.id)
    Series.objects.filter(pk__in=club.nights.values("series")).update(status=Series.Status.STOPPED)
