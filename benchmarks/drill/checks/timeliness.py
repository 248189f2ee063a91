"""Nobody times out, and nobody is left behind while the site is whole."""

from collections.abc import Iterator, Sequence

from ..journal import Journal, time_of_day
from .history import History

CURRENT_SECONDS = 5

Span = tuple[float, float]


def timeouts(history: History) -> Iterator[str]:
    for sequence, moment in enumerate(history.moments):
        if moment.event["type"] == "timed_out":
            seat = moment.event["seat"]
            yield f"seat {seat} timed out at event {sequence}, at {time_of_day(moment.at)}"


def longest_wait(
    history: History, journal: Journal, troubles: Sequence[Span], end: float
) -> tuple[float, int]:
    """The longest that an event went unseen with no fault in force, and its sequence.

    This catches a socket that was current at recovery, but has been deaf since.
    """
    frames = iter(journal.frames)
    frame, worst = next(frames, None), (0.0, 0)
    for sequence, moment in enumerate(history.moments[1:], start=1):
        while frame and frame.sequence < sequence:
            frame = next(frames, None)
        since, seen_at = max(moment.at, journal.opened_at), frame.at if frame else end
        if seen_at - since > worst[0]:
            worst = max(worst, (_longest_calm((since, seen_at), troubles), sequence))
    return worst


def _longest_calm(span: Span, troubles: Sequence[Span]) -> float:
    (since, until), longest = span, 0.0
    for began, ended in troubles:
        if began < until and ended > since:
            longest, since = max(longest, began - since), ended
    return max(longest, until - since)
