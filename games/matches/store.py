"""Loading a match into a referee, and committing what the referee did."""

from collections.abc import Collection
from datetime import datetime, timedelta
from functools import partial
from random import Random

from django.conf import settings
from django.db import transaction

from games import background, clock
from games.engine import Chance, ClaimMode
from games.engine import events as e
from games.engine.state import Over
from games.models import Match, formats
from games.referee import Referee, Tempo

from . import announce, host_transfer, jobs, presence, turn_reminders
from .versions import MILLISECOND as MILLISECOND
from .versions import TIMING as TIMING
from .versions import Version, time_on_clock
from .writing import write

RECENT_EVENTS = 60

bot_rng = Random()  # never the match's seed, which bots must not learn from

# A timer that fired a hair early would find nothing due. With several servers it also leaves
# time for a claim that reached another one just before the deadline to be committed.
_TIMER_SLACK = 0.002 if settings.EMBEDDED else 0.03
_LONGEST_TIMER = timedelta(minutes=1)  # the sweep finds the rest, so that no task waits in Redis
_SEAT_CHANGES = (e.StoodIn, e.Returned, e.Resigned)


class Overtaken(Exception):
    """Another writer changed the match since it was loaded."""


def referee_for(match: Match, at: datetime) -> Referee:
    assert match.clock_zero
    timing = TIMING.load(match.timing, match.format)
    return Referee(
        state=match.state(),
        timing=timing,
        tempo=Tempo(
            match.turn_seconds * 1000,
            match.window_seconds * 1000,
            match.rated,
            ClaimMode(match.claims),
            match.turn_hours,
        ),
        chance=Chance(bytes(match.seed)),
        now=time_on_clock(match.clock_zero, timing, at),
        round_trips=partial(presence.round_trips, match.id),
        bot_rng=bot_rng,
        watching=partial(presence.looking, match.id),
    )


def read(match_id: str, after: int) -> Version:
    """The match now, with the latest of its events after that sequence."""
    match = Match.objects.get(pk=match_id)
    referee = referee_for(match, clock.now())
    if after < match.sequence:
        # Bounded above too, since a move may be committed between the two queries.
        wanted = (max(after, match.sequence - RECENT_EVENTS) + 1, match.sequence)
        rows = match.events.filter(sequence__range=wanted).order_by("sequence")
        referee.events = [formats.EVENT.load(*row) for row in rows.values_list("data", "format")]
    assert match.clock_zero and match.moved_at
    return Version.of(match.id, match.revision, referee, match.clock_zero, match.moved_at)


def revisions(match_ids: Collection[str]) -> dict[str, int]:
    return dict(Match.objects.filter(pk__in=match_ids).values_list("pk", "revision"))


def is_ordinary(referee: Referee) -> bool:
    """Whether `commit` would do no more than write the version and announce it."""
    special = (*_SEAT_CHANGES, e.PaceChanged, e.Ended)
    return not (referee.tempo.correspondence or any(isinstance(x, special) for x in referee.events))


def timer_for(version: Version) -> float | None:
    """The seconds until its next duty, if that cannot wait for the sweep."""
    if not (version.deadline and version.punctual):
        return None
    wait = version.deadline - clock.now()
    return max(wait.total_seconds(), 0) + _TIMER_SLACK if wait < _LONGEST_TIMER else None


def commit(match: Match, referee: Referee) -> None:
    """Store the events, snapshot and deadline together, and only then tell anyone."""
    if not referee.events and TIMING.dump(referee.timing) == match.timing:
        return
    assert match.clock_zero
    state, now = referee.state, clock.now()
    version = Version.of(match.id, match.revision + 1, referee, match.clock_zero, now)
    columns: dict[str, object] = {
        "status": Match.Status.PLAYING,
        "turn_hours": referee.tempo.turn_hours,
    }
    if isinstance(state.phase, Over):
        columns |= {"status": Match.Status.OVER, "ending": state.phase.ending, "ended_at": now}

    def follow_up() -> None:
        announce.table_changed(version)
        if version.deadline is None:
            background.enqueue(jobs.SETTLE, match.id)
            if match.visibility == Match.Visibility.PUBLIC:
                announce.lobby_changed()
        elif (wait := timer_for(version)) is not None:
            background.wake(wait, jobs.ADVANCE, match.id)

    with transaction.atomic():
        if not write(version, **columns):
            raise Overtaken
        for seat in {event.seat for event in referee.events if isinstance(event, _SEAT_CHANGES)}:
            match.seats.filter(position=seat).update(
                controller=state.players[seat].controller, resigned=seat in state.resigned
            )
        transaction.on_commit(follow_up, robust=True)
        if any(isinstance(event, e.Resigned) for event in referee.events):
            host_transfer.replace_departed_host(match.id)
        if match.turn_hours or referee.tempo.correspondence:
            before = referee_for(match, now).needed if match.sequence else {}
            turn_reminders.record(match, before, referee.needed)
