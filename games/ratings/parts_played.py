"""What each person did for themselves in a match, since only that earns a rating."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.engine import events as e
from games.engine.state import GameResult
from games.models import Match

HARDLY_PLAYED_TURNS = 8  # about half of a usual game

_TELLING = (
    *("discarded", "attacked", "game_won", "cards_swapped"),
    *("timed_out", "stood_in", "returned", "resigned"),
)


@dataclass(slots=True)
class Part:
    own_turns: int = 0
    other_turns: int = 0  # a stand-in's, or the clock's
    won_for_them: bool = False  # a game, by either of those
    resigned: bool = False
    walked_out: bool = False  # of a match that was hardly played

    @property
    def may_gain(self) -> bool:
        return not (self.resigned or self.won_for_them or self.other_turns > self.own_turns)


def of_match(match: Match) -> list[Part]:
    rows = match.events.filter(type__in=_TELLING).order_by("sequence")
    return of_events((row.event() for row in rows), match.seat_count)


def of_events(events: Iterable[e.Event], seats: int) -> list[Part]:
    parts, away = [Part() for _ in range(seats)], set[int]()
    turns, decided, forced = 0, False, None
    for event in events:
        match event:
            case e.TimedOut(seat):
                forced = seat
            case e.CardsSwapped():
                forced = None
            case e.StoodIn(seat):
                away.add(seat)
            case e.Returned(seat):
                away.discard(seat)
            case e.Resigned(seat):
                parts[seat].resigned = True
                parts[seat].walked_out = turns < HARDLY_PLAYED_TURNS and not decided
            case e.Discarded(seat) | e.Attacked(seat) | e.GameWon(GameResult(winner=seat)):
                own, won = seat != forced and seat not in away, isinstance(event, e.GameWon)
                parts[seat].own_turns += own
                parts[seat].other_turns += not own
                parts[seat].won_for_them |= won and not own
                turns, decided, forced = turns + 1, decided or won, None
    return parts
