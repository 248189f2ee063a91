"""Moving all that a guest has to the account that they have logged in to.

Where the account has its own seat, entry or try, that one stands and the guest's stays behind.
So does a kick, or a removal from a tournament before any play, which may have been someone else's.
A removal from a club does move, as the guest's results there do.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet

from accounts.guests import moving_in
from accounts.models import Block, Friendship, User
from games import clock
from games.clubs import merging
from games.matches import announce
from games.models import Action, Admission, AuditEntry, Club, Entry, Match, Report, Tournament
from games.people import blocking
from games.rooms import departures

from . import devices, endings


class Transfer(NamedTuple):
    guest: User
    account: User
    kept_tables: list[str]  # At these tables the guest's seat cannot move.


def is_possible(guest: User, account: User) -> bool:
    """A banned guest would pass on their ban, and a program may not sit at every table."""
    barred = guest.sanctions.barring(clock.now()).filter(copy_of=None)
    return not (account.is_program or barred.exists())


def tables_that_stay(guest: User, account: User) -> QuerySet[Match]:
    """The guest's tables at which the account sits, may not sit, or has a tournament place."""
    waiting = Match.objects.filter(status=Match.Status.WAITING)
    shut = waiting.exclude(pk__in=waiting.open_to(account).values("pk"))
    # The guest's memberships move first, and so open their clubs' tables to the account.
    shut = shut.exclude(members_only=True, club__in=guest.memberships.current().values("club"))
    rival_entries = _irreplaceable_entries(account).values("tournament")
    in_tournaments = Match.objects.filter(placings__round__tournament__in=rival_entries)
    staying = Q(pk__in=account.seats.values("match"))
    for tables in (shut, in_tournaments):
        staying |= Q(pk__in=tables.values("pk"))
    return Match.objects.of(guest).filter(staying)


def move(guest: User, account: User) -> None:
    """A second call does nothing."""
    with transaction.atomic():
        if not _lock(guest, account):
            return
        devices.drop_copies(guest)
        clubs = list(guest.memberships.values_list("club", flat=True))
        _memberships(Transfer(guest, account, []))  # They open members' tables to the account.
        staying = list(tables_that_stay(guest, account).values_list("pk", flat=True))
        estranged = list(User.objects.filter(pk__in=Block.objects.estranged_from(guest)))
        announce.renamed(guest)  # This comes first, while their tables can still be found.
        for step in dict.fromkeys(STEPS.values()):
            step(Transfer(guest, account, staying))
        for member in account.memberships.filter(club__in=clubs):
            merging.carry_through(member)
        endings.close(guest)
        announce.user_changed(account.pk)
    departures.withdraw(guest, for_good=True)
    for other in estranged:
        if other != account:
            blocking.part(account, other)


def _lock(guest: User, account: User) -> bool:
    """Lock in the same order as everything else does: clubs, players, matches, tournaments."""
    clubs = Club.objects.filter(pk__in=guest.memberships.values("club")).order_by("pk")
    list(clubs.select_for_update(no_key=True).values_list("pk"))
    users = User.objects.filter(pk__in=[guest.pk, account.pk], is_active=True).order_by("pk")
    found = dict(users.select_for_update(no_key=True).values_list("pk", "is_guest"))
    if found != {guest.pk: True, account.pk: False} or not is_possible(guest, account):
        return False
    tables = Match.objects.filter(pk__in=guest.seats.values("match"), settled_at=None)
    entered = Tournament.objects.filter(pk__in=guest.entries.values("tournament"), ended_at=None)
    for rows in (tables, entered):
        list(rows.order_by("pk").select_for_update(no_key=True).values_list("pk"))
    return True


def _irreplaceable_entries(account: User) -> QuerySet[Entry]:
    """The account's entries that a guest's cannot replace: it has played, or was removed."""
    return account.entries.filter(Q(status=Entry.Status.REMOVED) | Q(placings__isnull=False))


def _tables(move: Transfer) -> None:
    guest, account, staying = move
    for rows in (guest.seats, guest.tallies, guest.battles, guest.shares, guest.big_screens):
        rows.exclude(match__in=staying).update(user=account)
    guest.hosted_matches.exclude(pk__in=staying).update(host=account)


def _admissions(move: Transfer) -> None:
    guest, account, staying = move
    own = account.admissions.values("match")
    welcome = guest.admissions.exclude(status=Admission.Status.KICKED)
    welcome.exclude(match__in=own).exclude(match__in=staying).update(user=account)
    Admission.objects.filter(invited_by=guest).exclude(match__in=staying).update(invited_by=account)
    # Either of them may have been invited to a table at which the account now sits.
    seated = account.admissions.filter(match__in=account.seats.values("match"))
    seated.filter(status=Admission.Status.INVITED).update(status=Admission.Status.ADMITTED)


def _memberships(move: Transfer) -> None:
    guest, account, _ = move
    for member in guest.memberships.all():
        merging.merge(account.memberships.get_or_create(club_id=member.club_id)[0], member)


def _takeovers(move: Transfer) -> None:
    """The account's own request in the same club or tournament stands."""
    guest, account, _ = move
    moving = guest.takeovers.all()
    for venue in ("member__club", "entry__tournament"):
        asked = account.takeovers.exclude(**{venue: None}).values(venue)
        moving.filter(**{f"{venue}__in": asked}).delete()
    moving.update(user=account)


def _entries(move: Transfer) -> None:
    guest, account, _ = move
    for entry in guest.entries.all():
        own = account.entries.filter(tournament=entry.tournament_id)
        played = entry.placings.exists()
        if not own.exists():
            welcome = Tournament.objects.open_to(account).filter(pk=entry.tournament_id)
            if played or (entry.status != Entry.Status.REMOVED and welcome.exists()):
                entry.user = account
            else:
                entry.member = None
        elif played and not _irreplaceable_entries(account).filter(pk__in=own).exists():
            replaced = own.get()
            entry.user, entry.helps = account, replaced.helps
            entry.member_id = entry.member_id or replaced.member_id
            if replaced.is_in and not entry.is_in:
                entry.status = replaced.status
            replaced.delete()
        elif entry.is_in:
            behind = own.filter(status__in=[Entry.Status.OUT, Entry.Status.EXPECTED])
            behind.update(status=entry.status)
        entry.save(update_fields=["user", "helps", "status", "member"])
        # The next sweep looks at it again, in case it now has enough players.
        Tournament.objects.filter(pk=entry.tournament_id, ended_at=None).update(due_at=clock.now())


def _notifications(move: Transfer) -> None:
    guest, account, staying = move
    moving = guest.notifications.exclude(match__in=staying)
    for subject in ("match", "tournament", "club"):
        told = account.notifications.exclude(**{subject: None}).values(subject)
        moving = moving.exclude(**{f"{subject}__in": told})
    moving.update(user=account)


def _play_alone(move: Transfer) -> None:
    """The account's own try at a puzzle is kept, or playing as a guest would give a second try.

    Only a late one gives way, to a try that the guest finished on the day.
    """
    guest, account, _ = move
    moving_in.send(Transfer, guest=guest, account=account)
    on_time = guest.daily_tries.filter(late=False, finished=True).values("puzzle")
    account.daily_tries.filter(late=True, puzzle__in=on_time).delete()
    guest.daily_tries.exclude(puzzle__in=account.daily_tries.values("puzzle")).update(user=account)
    guest.rushes.update(user=account)


def _blocks(move: Transfer) -> None:
    guest, account, _ = move
    for block in Block.objects.chosen().filter(Q(blocker=guest) | Q(blocked=guest)):
        blocker, blocked = (
            account.pk if pk == guest.pk else pk for pk in (block.blocker_id, block.blocked_id)
        )
        if blocker != blocked:
            Block.objects.get_or_create(blocker_id=blocker, blocked_id=blocked)
            pair = (blocker, blocked)
            Friendship.objects.filter(asker__in=pair, asked__in=pair).delete()
            announce.user_changed(blocked if blocker == account.pk else blocker)
        block.delete()


def _conduct(move: Transfer) -> None:
    """Move their chat, sanctions and reports, so that moving clears nobody's record."""
    guest, account, _ = move
    guest.chat.update(author=account)
    guest.sanctions.update(user=account)
    guest.notices.update(user=account)
    # Nobody reports themselves, so a report between the two stays as it is.
    reports = Report.objects.filter(Q(reporter=guest) | Q(player=guest))
    for report in reports.exclude(reporter=account).exclude(player=account):
        sides = (side for side in ("reporter", "player") if getattr(report, side) == guest)
        changes: dict[str, Any] = dict.fromkeys(sides, account)
        # The account may have the very same report.
        with suppress(IntegrityError), transaction.atomic():
            Report.objects.filter(pk=report.pk).update(**changes)
    # The audit log cannot be changed, so a new entry leads moderators to the guest's.
    if logged := AuditEntry.objects.filter(player=guest).last():
        AuditEntry.objects.create(
            created_at=clock.now(),
            action=Action.GUEST_MOVED,
            player=account,
            player_name=account.username,
            detail=logged.player_name,
        )


# Every field that points at a user is in one of these two, and a test fails on any that is not.
STEPS: dict[str, Callable[[Transfer], None]] = {
    "games.Seat.user": _tables,
    "games.Match.host": _tables,
    "games.Tally.user": _tables,
    "games.Battle.user": _tables,
    "games.Share.user": _tables,
    "games.BigScreen.user": _tables,
    "games.Admission.user": _admissions,
    "games.Admission.invited_by": _admissions,
    "games.Member.user": _memberships,
    "games.Takeover.user": _takeovers,
    "games.Entry.user": _entries,
    "games.Notification.user": _notifications,
    "games.DailyTry.user": _play_alone,
    "games.Rush.user": _play_alone,
    "accounts.Block.blocker": _blocks,
    "accounts.Block.blocked": _blocks,
    "games.ChatMessage.author": _conduct,
    "accounts.Sanction.user": _conduct,
    "games.Notice.user": _conduct,
    "games.Report.reporter": _conduct,
    "games.Report.player": _conduct,
    "games.AuditEntry.player": _conduct,
}
NOT_MOVED = {
    "games.NotificationPreferences.user",  # the account keeps its own settings
    # A guest can have none of the rest.
    *("account.EmailAddress.user", "mfa.Authenticator.user", "games.Token.user"),
    *("accounts.Friendship.asker", "accounts.Friendship.asked", "games.PushSubscription.user"),
    *("games.Rating.user", "games.Holiday.user", "games.SavedHouse.user"),
    *("games.Tournament.organiser", "games.AuditEntry.moderator", "admin.LogEntry.user"),
    "games.Correction.author",
    *("accounts.User_groups.user", "accounts.User_user_permissions.user"),
}
