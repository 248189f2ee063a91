"""Agreeing to adjourn a live match to correspondence, or to resume it live."""

from collections.abc import Callable, Container

from games.engine import State
from games.engine.refusals import require

from .orders import OrderRefusal, Vote
from .timing import TURN_HOURS, Motion, Tempo

Here = Callable[[], Container[int]]


def count(motion: Motion | None, seat: int, vote: Vote, tempo: Tempo, here: Here) -> Motion | None:
    """The motion after a vote. One vote against ends it, and a vote for another replaces it."""
    allowed = (0,) if tempo.correspondence else TURN_HOURS
    require(vote.turn_hours in allowed, OrderRefusal.BAD_PACE)
    same = motion is not None and motion.turn_hours == vote.turn_hours
    if not vote.agrees:
        require(same, OrderRefusal.BAD_PACE)
        return None
    agreed = still_standing(motion, tempo, here).agreed if motion and same else ()
    return Motion(vote.turn_hours, tuple(dict.fromkeys((*agreed, seat))))


def still_standing(motion: Motion, tempo: Tempo, here: Here) -> Motion:
    """Yesterday's yes must not put someone who has gone on a clock of seconds."""
    present = here() if tempo.correspondence else motion.agreed
    return Motion(motion.turn_hours, tuple(voter for voter in motion.agreed if voter in present))


def carried(motion: Motion, state: State) -> bool:
    """Bots and those who have resigned have no vote."""
    return set(motion.agreed) >= {*state.people, *state.away}
