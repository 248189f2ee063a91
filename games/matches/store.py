"""Loading a match into a referee, and committing what the referee did."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial
from random import Random

from django.conf import settings
from django.db import transaction

from games import background, clock
from games.engine import Chance, ClaimMode, State
from games.engine import events as e
from games.engine.state import Over
from games.models import Match, MatchEvent, formats
from games.referee import Referee, Tempo, Timing

from . import announce, awaiting, jobs, presence, succession

TIMING = formats.Codec[Timing](Timing)

bot_rng = Random()  # never the match's seed, which bots must not learn from

MILLISECOND = timedelta(milliseconds=1)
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
        now=max((at - match.clock_zero) // MILLISECOND, timing.last_move),
        round_trips=partial(presence.round_trips, match.id),
        bot_rng=bot_rng,
        watching=partial(presence.looking, match.id),
    )


def commit(match: Match, referee: Referee, mover: int | None = None) -> None:
    """Store the events, snapshot and deadline together, and only then tell anyone."""
    timing = TIMING.dump(referee.timing)
    if not referee.events and timing == match.timing:
        return
    state, duty, now = referee.state, referee.duty, clock.now()
    deadline = match.moment(duty.due) if duty else None
    changes: dict[str, object] = {
        "status": Match.Status.PLAYING,
        "turn_hours": referee.tempo.turn_hours,
    }
    if referee.events:
        changes |= {"snapshot": formats.STATE.dump(state), "sequence": state.sequence}
    if isinstance(state.phase, Over):
        changes |= {"status": Match.Status.OVER, "ending": state.phase.ending, "ended_at": now}
    revision = match.revision + 1

    def follow_up() -> None:
        announce.table_changed(match.id, revision, referee, mover)
        if duty is None:
            background.enqueue(jobs.SETTLE, match.id)
            if match.visibility == Match.Visibility.PUBLIC:
                announce.lobby_changed()
        elif deadline and duty.punctual and deadline - now < _LONGEST_TIMER:
            wait = max((deadline - clock.now()).total_seconds(), 0) + _TIMER_SLACK
            background.wake(wait, jobs.ADVANCE, match.id)

    with transaction.atomic():
        unchanged = Match.objects.filter(pk=match.pk, revision=match.revision)
        if not unchanged.update(
            revision=revision, timing=timing, deadline=deadline, moved_at=now, **changes
        ):
            raise Overtaken
        MatchEvent.objects.bulk_create(_rows(match, state, referee.events, now))
        for seat in {event.seat for event in referee.events if isinstance(event, _SEAT_CHANGES)}:
            match.seats.filter(position=seat).update(
                controller=state.players[seat].controller, resigned=seat in state.resigned
            )
        transaction.on_commit(follow_up, robust=True)
        if any(isinstance(event, e.Resigned) for event in referee.events):
            succession.replace_departed_host(match.id)
        if match.turn_hours or referee.tempo.correspondence:
            before = referee_for(match, now).needed if match.sequence else {}
            awaiting.record(match, before, referee.needed)


def _rows(match: Match, after: State, events: list[e.Event], now: datetime) -> Iterator[MatchEvent]:
    deal = after.deals - sum(isinstance(event, e.Dealt) for event in events)
    for sequence, event in enumerate(events, start=match.sequence + 1):
        deal += isinstance(event, e.Dealt)
        yield MatchEvent(
            match=match,
            sequence=sequence,
            deal=deal,
            type=event.type,
            data=formats.EVENT.dump(event),
            created_at=now,
        )
