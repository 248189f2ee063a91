"""Points and places under each victory option (rules 26 to 30)."""

from dataclasses import dataclass
from functools import lru_cache

from .armies import Army
from .cards import Cards
from .rules import Victory
from .state import State

SPECIAL_PENALTY = 100
ARMY_SCORES = (Victory.RACE_TO, Victory.TIMED)


@dataclass(frozen=True, slots=True)
class Standing:
    seat: int
    place: int
    wins: int
    score: int
    resigned: bool


def penalty(hand: Cards) -> int:
    """What a losing hand costs under Lowest score."""
    return sum(card.number or SPECIAL_PENALTY for card in hand)


def game_points(state: State, winner: int, army: Army) -> tuple[int, ...]:
    victory = state.rules.goal.victory
    points = [penalty(p.hand) if victory is Victory.LOWEST_SCORE else 0 for p in state.players]
    points[winner] = army.points if victory in ARMY_SCORES else 0
    return tuple(points)


def goal_reached(state: State) -> bool:
    goal = state.rules.goal
    if goal.victory is Victory.TIMED:
        return state.time_is_up
    if goal.victory is Victory.LOWEST_SCORE:
        return state.games_won >= goal.figure
    return any(
        (player.wins if goal.victory is Victory.FIRST_TO else player.score) >= goal.figure
        for seat, player in enumerate(state.players)
        if seat not in state.resigned
    )


def standings(state: State) -> tuple[Standing, ...]:
    """Every seat, best first. Seats that tie share a place."""
    tallies = tuple([(player.wins, player.score) for player in state.players])
    return _standings(tallies, state.resigned, state.rules.goal.victory)


@lru_cache(maxsize=4096)  # Every move shows the standings, and few moves change them.
def _standings(
    tallies: tuple[tuple[int, int], ...], resigned: tuple[int, ...], victory: Victory
) -> tuple[Standing, ...]:
    def merit(seat: int, wins: int, score: int) -> tuple[int, ...]:
        if seat in resigned:
            return (0, resigned.index(seat))
        if victory is Victory.TIMED:  # Points only break a tie in wins.
            return (1, wins, score)
        return (1, -score if victory is Victory.LOWEST_SCORE else score, wins)

    merits = [merit(seat, *tally) for seat, tally in enumerate(tallies)]
    table = (
        Standing(
            seat=seat,
            place=1 + sum(other > merits[seat] for other in merits),
            wins=wins,
            score=score,
            resigned=seat in resigned,
        )
        for seat, (wins, score) in enumerate(tallies)
    )
    return tuple(sorted(table, key=lambda standing: standing.place))
