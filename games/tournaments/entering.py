"""Entering a tournament, checking in, and leaving it."""

from datetime import timedelta

from accounts.models import SiteSettings, User
from games.engine.refusals import Refused, require
from games.matches.refusals import ClubRefusal, RoomRefusal, TournamentRefusal
from games.models import Entry, Member, Tournament
from games.models.tournament import SOMEONE

from . import news, terms
from .locking import locked

FEWEST, MOST = 4, 200
REMINDER = timedelta(minutes=15)  # before the start


def welcomes_guests(tournament: Tournament, site: SiteSettings) -> bool:
    return tournament.table.welcomes_guests and site.guests


def fewest_for(round_number: int) -> int:
    return FEWEST if round_number == 1 else 2


def has_round_left(tournament: Tournament, rounds_dealt: int, has_played: bool) -> bool:
    """The final is only for those who have played."""
    return rounds_dealt < tournament.round_count + (tournament.has_final and has_played)


def has_room(tournament: Tournament, user_id: int | None) -> bool:
    entered = tournament.entries.filter(SOMEONE, status__in=Entry.IN)
    return entered.exclude(user=user_id or 0).count() < MOST


def why_shut_out(tournament: Tournament, user: User, site: SiteSettings) -> RoomRefusal | None:
    """The refusal, if their kind of account cannot enter."""
    if user.is_program:
        return RoomRefusal.NO_PROGRAMS
    unwelcome = user.is_guest and not welcomes_guests(tournament, site)
    return RoomRefusal.NO_GUESTS if unwelcome else None


def enter(
    tournament_id: str, user: User, seen: str | None = None, in_person: bool | None = None
) -> None:
    """This also checks a player in, or brings them back. A latecomer plays from the next round.

    `seen` is the mark of the terms that they were shown. Changed terms are not accepted without it.
    """
    with locked(tournament_id) as tournament:
        if refusal := why_shut_out(tournament, user, SiteSettings.current()):
            raise Refused(refusal)
        own = tournament.entries.filter(user=user, status=Entry.Status.REMOVED)
        require(not own.exists(), TournamentRefusal.REMOVED)
        has_played = user.entries.filter(placings__round__tournament=tournament).exists()
        in_time = has_round_left(tournament, tournament.rounds.count(), has_played)
        require(in_time, TournamentRefusal.NO_ROUND_LEFT)
        require(has_room(tournament, user.pk), TournamentRefusal.TOURNAMENT_FULL)
        require(_agrees(tournament, user, seen), RoomRefusal.TERMS_CHANGED)
        status = Entry.Status.PRESENT if tournament.takes_check_ins else Entry.Status.EXPECTED
        entered: dict[str, object] = {
            "status": status,
            "earlier_terms": None,
            "member": _member(tournament, user),
        }
        if in_person is not None:
            entered["in_person"] = in_person
        tournament.entries.update_or_create(user=user, defaults=entered | {"no_phone": False})
        if tournament.starts_at and status is Entry.Status.EXPECTED:
            news.tell(
                tournament, news.Topic.CHECK_IN, [user.pk], at=tournament.starts_at - REMINDER
            )


def _member(night: Tournament, user: User) -> Member | None:
    """Whose season their entry counts for. After a handover, that is still the first phone's."""
    if night.club_id is None:
        return None
    member = Member.objects.filter(entries__tournament=night, entries__user=user).first()
    member = member or Member.objects.get_or_create(club_id=night.club_id, user=user)[0]
    require(member.status != Member.Status.REMOVED, ClubRefusal.REMOVED_FROM_CLUB)
    require(member.is_in or not night.members_only, ClubRefusal.MEMBERS_ONLY)
    held = night.entries.filter(member=member).exclude(user=user)
    require(not held.exists(), ClubRefusal.PLACE_HELD)
    return member


def _agrees(tournament: Tournament, user: User, seen: str | None) -> bool:
    if seen == terms.mark(tournament):
        return True
    entry = tournament.entries.filter(user=user).first()
    if entry and entry.earlier_terms:
        return False
    return seen is None or (entry is not None and entry.is_in)


def leave(tournament_id: str, user: User) -> None:
    """They are not seated from the next round on, and they keep their points."""
    with locked(tournament_id) as tournament:
        own = tournament.entries.filter(user=user).exclude(status=Entry.Status.REMOVED)
        own.update(status=Entry.Status.OUT)


def decline(night_id: str, user: User) -> None:
    """They are not coming to this night of their club's, and so hear no more of it."""
    with locked(night_id) as night:
        if not night.entries.filter(user=user, status=Entry.Status.REMOVED).exists():
            away = {"status": Entry.Status.OUT, "member": _member(night, user)}
            night.entries.update_or_create(user=user, defaults=away)
