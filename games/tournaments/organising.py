"""What an organiser does. All but `create` are for someone who passes `is_run_by`."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from games import clock
from games.engine.refusals import require
from games.matches import announce
from games.matches.refusals import ClubRefusal, RoomRefusal, TournamentRefusal
from games.models import Club, Entry, Placing, Series, Tournament
from games.people import online
from games.rooms.admissions import unused_code

from . import members, news, series
from .entering import fewest_for
from .locking import locked

MOST_UNFINISHED = 10  # for one organiser, or for one club
MOST_HELPERS = 10
LONGEST_WAIT = timedelta(days=30)  # for the organiser to start one that has no start time
LONGEST_PAUSE = {True: timedelta(minutes=30), False: timedelta(days=7)}  # by `is_live`


def is_run_by(tournament: Tournament, user: User) -> bool:
    helping = tournament.entries.filter(user=user, helps=True)
    return user.pk in tournament.organisers() or helping.exists()


@transaction.atomic
def create(organiser: User, tournament: Tournament, weekly: bool = False) -> Tournament:
    """Save a new one, whose choices are already set."""
    require_room(organiser, tournament.club)
    tournament.organiser, tournament.code = organiser, unused_code()
    tournament.next_round_at = tournament.starts_at
    tournament.due_at = tournament.starts_at or clock.now() + LONGEST_WAIT
    if weekly:
        series.begin(tournament)
    tournament.save(force_insert=True)
    members.planned(tournament)
    return tournament


def require_room(organiser: User, club: Club | None) -> None:
    """A series counts once, however many of its weeks are unfinished."""
    own = club.nights.all() if club else organiser.tournaments.filter(club=None)
    unfinished = own.exclude(status=Tournament.Status.OVER)
    held = {series_id or pk for pk, series_id in unfinished.values_list("pk", "series")}
    require(len(held) < MOST_UNFINISHED, TournamentRefusal.TOO_MANY_TOURNAMENTS)


def start_round(tournament_id: str, number: int) -> None:
    """`number` is the round that the button named, so a second tap starts no other."""
    with locked(tournament_id) as tournament:
        last = tournament.rounds.last()
        if number != (last.number if last else 0) + 1:
            return
        present = tournament.entries.filter(status=Entry.Status.PRESENT).count()
        require(present >= fewest_for(number), TournamentRefusal.TOO_FEW_PRESENT)
        owed = Placing.objects.filter(real_table__round__tournament=tournament, outcome="")
        require(number <= tournament.round_count or not owed, TournamentRefusal.RESULTS_OWED)
        tournament.next_round_at, tournament.paused_until = clock.now(), None
        tournament.rounds.filter(closed=False).update(ends_at=clock.now())


def open_check_in(tournament_id: str, organiser: User) -> None:
    """For when everyone has come early. Whoever opens it is here, and so is checked in."""
    with locked(tournament_id) as tournament:
        if tournament.takes_check_ins:
            return
        tournament.early_check_in = True
        expected = tournament.entries.filter(status=Entry.Status.EXPECTED)
        expected.filter(user=organiser, earlier_terms__isnull=True).update(
            status=Entry.Status.PRESENT
        )
        news.tell(tournament, news.Topic.CHECK_IN, expected.values_list("user", flat=True))


def pause(tournament_id: str) -> None:
    """Hold the next round, counting from when it could otherwise be dealt. The tables play on."""
    with locked(tournament_id) as tournament:
        caps = tournament.rounds.filter(closed=False).values_list("ends_at", flat=True)
        due = max(clock.now(), tournament.next_round_at or clock.now(), *caps)
        tournament.paused_until = due + LONGEST_PAUSE[tournament.is_live]
        _tell_the_tables(tournament)


def resume(tournament_id: str) -> None:
    with locked(tournament_id) as tournament:
        tournament.paused_until = tournament.paused_until and clock.now()
        _tell_the_tables(tournament)


def _tell_the_tables(tournament: Tournament) -> None:
    seated = tournament.entries.filter(placings__outcome="").exclude(user=None)
    for user_id in seated.values_list("user", flat=True):
        announce.user_changed(user_id)


def end(tournament_id: str) -> None:
    """Any tables in play end as they stand, and count."""
    with locked(tournament_id) as tournament:
        tournament.cut_short = Tournament.CutShort.ENDED
        tournament.round_count = tournament.rounds.filter(is_final=False).count()
        tournament.has_final = tournament.rounds.filter(is_final=True).exists()
        tournament.rounds.filter(closed=False).update(ends_at=clock.now())


def name_helper(tournament_id: str, organiser: User, name: str) -> None:
    known = online.reachable_by(organiser).filter(is_guest=False)
    helper = User.objects.named(name).filter(pk__in=known).first()
    require(helper, RoomRefusal.NO_SUCH_PLAYER)
    with locked(tournament_id) as tournament:
        for week in series.with_next(tournament):
            require(helper and week.open_among([helper]), ClubRefusal.MEMBERS_ONLY)
            helpers = week.entries.filter(helps=True).exclude(user=helper)
            require(helpers.count() < MOST_HELPERS, TournamentRefusal.TOO_MANY_HELPERS)
            new = {"helps": True, "status": Entry.Status.OUT}
            week.entries.update_or_create(
                user=helper, defaults={"helps": True}, create_defaults=new
            )


def drop_helper(tournament_id: str, entry_id: int) -> None:
    with locked(tournament_id) as tournament:
        helper = tournament.entries.filter(pk=entry_id).values("user")
        weeks = series.with_next(tournament)
        Entry.objects.filter(tournament__in=weeks, user__in=helper).update(helps=False)


@transaction.atomic
def remove_title(tournament_id: str) -> None:
    """For a moderator. It goes from every week of a series that has it."""
    tournament = Tournament.objects.get(pk=tournament_id)
    weeks = Q(pk=tournament_id) | Q(series=tournament.series_id or 0, title=tournament.title)
    for pk in Tournament.objects.filter(weeks).values_list("pk", flat=True):
        Tournament.objects.filter(pk=pk).update(title="")
        announce.tournament_changed(pk)
    Series.objects.filter(pk=tournament.series_id or 0, title=tournament.title).update(title="")
