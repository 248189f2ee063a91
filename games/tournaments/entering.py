"""Coming, going and coming back."""

from datetime import timedelta

from accounts.models import SiteSettings, User
from games import clock
from games.engine.refusals import Refused, require
from games.matches.refusals import RoomRefusal, TournamentRefusal
from games.models import Entry, Notification, Tournament

from .locking import locked

FEWEST, MOST = 4, 200
CHECK_IN = timedelta(minutes=30)  # before the start
REMINDER = timedelta(minutes=15)


def may_check_in(tournament: Tournament) -> bool:
    """Over days, entering is all that it takes."""
    start = tournament.starts_at
    return not (tournament.is_live and start and clock.now() < start - CHECK_IN)


def welcomes_guests(tournament: Tournament) -> bool:
    return tournament.table.welcomes_guests and SiteSettings.current().guests


def fewest_for(round_number: int) -> int:
    return FEWEST if round_number == 1 else 2


def why_shut_out(tournament: Tournament, user: User) -> RoomRefusal | None:
    """If their kind of account cannot enter."""
    if user.is_program:
        return RoomRefusal.NO_PROGRAMS
    return RoomRefusal.NO_GUESTS if user.is_guest and not welcomes_guests(tournament) else None


def enter(tournament_id: str, user: User) -> None:
    """Also to check in, and to come back. A latecomer plays from the next round."""
    with locked(tournament_id) as tournament:
        if refusal := why_shut_out(tournament, user):
            raise Refused(refusal)
        own = tournament.entries.filter(user=user, status=Entry.Status.REMOVED)
        require(not own.exists(), TournamentRefusal.REMOVED)
        others = tournament.entries.filter(status__in=Entry.IN, user__isnull=False).exclude(
            user=user
        )
        require(others.count() < MOST, TournamentRefusal.TOURNAMENT_FULL)
        status = Entry.Status.PRESENT if may_check_in(tournament) else Entry.Status.EXPECTED
        tournament.entries.update_or_create(user=user, defaults={"status": status})
        if tournament.status == Tournament.Status.PLAYING:
            tournament.notifications.filter(user=user).delete()  # which asked them to come back
        elif tournament.starts_at and status is Entry.Status.EXPECTED:
            tournament.notifications.get_or_create(
                user=user,
                kind=Notification.Kind.TOURNAMENT,
                defaults={"due_at": tournament.starts_at - REMINDER},
            )


def leave(tournament_id: str, user: User) -> None:
    """From the next round on. Their points stay."""
    with locked(tournament_id) as tournament:
        own = tournament.entries.filter(user=user).exclude(status=Entry.Status.REMOVED)
        own.update(status=Entry.Status.OUT)
        tournament.notifications.filter(user=user).delete()
