"""Nothing waits for someone who cannot come, and nothing waits for ever."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db.models import Q

from accounts.models import Sanction, User
from games import clock
from games.engine import Controller
from games.models import Admission, Breakdown, Entry, Match, Seat, Tournament
from games.tournaments.stopping import COUNTDOWN

from .registry import Fault, fact, of_every_step

LATE = timedelta(seconds=5)


def _cannot_come(walk):
    barred = Sanction.objects.barring(clock.now()).values("user")
    return User.objects.filter(
        Q(pk__in=barred) | Q(is_active=False) | Q(pk__in=walk.guests_who_left)
    )


@of_every_step
def no_table_waits_for_someone_who_cannot_come(walk, step):
    if step.only_looked:
        return
    away = _cannot_come(walk)
    seats = Seat.objects.filter(Q(user__in=away) | Q(user=None), controller=Controller.PERSON)
    for seat in seats.filter(resigned=False).exclude(match__status=Match.Status.OVER):
        what = f"A {seat.match.status} table keeps a seat for someone who cannot come"
        yield Fault(what, f"{seat.name} at {seat.match_id}")
    asked = Admission.objects.filter(status=Admission.Status.INVITED, user__in=away)
    for each in asked.filter(
        match__status=Match.Status.WAITING, match__origin=Match.Origin.REMATCH
    ):
        what = "A rematch waits for someone who cannot come"
        yield Fault(what, f"{each.user} at {each.match_id}")


@of_every_step
def no_tournament_waits_for_someone_who_cannot_come(walk, step):
    if step.only_looked:
        return
    entries = Entry.objects.filter(
        Q(user__in=_cannot_come(walk)) | Q(user=None, typed_name=""), status__in=Entry.IN
    )
    for entry in entries.exclude(tournament__status=Tournament.Status.OVER):
        what = "A tournament expects someone who cannot come"
        yield Fault(what, f"{entry.name} at {entry.tournament_id}")


@of_every_step
def the_name_of_a_guest_who_left_is_free(walk, step):
    if not step.only_looked:
        for name in walk.guests_who_left.values():
            holder = User.objects.named(name).filter(pk__in=walk.guests_who_left)
            if holder.exists() and not _is_free(name):
                yield Fault("A guest has left, and still holds their name", name)


def _is_free(name):
    try:
        User.objects.validate_free(name)
    except ValidationError as error:
        return error.code != "unique"
    return True


@of_every_step
def nothing_is_overdue(walk, step):
    if not step.waited:
        return
    then = clock.now() - LATE
    overdue = {
        "A match is past its deadline": Match.objects.filter(status="playing", deadline__lt=then),
        "A match is not settled": Match.objects.filter(settled_at=None, ended_at__lt=then),
        "A match has broken down": Breakdown.objects.all(),
        "A tournament is past its time": Tournament.objects.filter(due_at__lt=then),
        "Nothing will ever move a tournament on": Tournament.objects.filter(due_at=None).exclude(
            status=Tournament.Status.OVER
        ),
    }
    for what, rows in overdue.items():
        if row := rows.first():
            yield Fault(what, str(row))


@fact
def stopped_tables(walk):
    """By match id, where its cards are. One in a claim window has yet to stand still."""
    stopped = Q(status="playing", placings__round__stopped_until__gt=clock.now() + COUNTDOWN)
    states = {match.id: match.state() for match in Match.objects.filter(stopped).distinct()}
    return {
        pk: (state.deck, [player.hand for player in state.players])
        for pk, state in states.items()
        if not state.window_open
    }


@of_every_step
def no_card_moves_while_the_clocks_are_stopped(walk, step):
    for pk, cards in step.before[stopped_tables].items():
        if step.after[stopped_tables].get(pk, cards) != cards:
            yield Fault("A card moved while the clocks were stopped", pk)
