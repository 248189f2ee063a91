"""`python -m benchmarks.houses`: the figures for each named set of house rules, and for hogging."""

from collections import Counter
from multiprocessing import Pool
from random import Random
from statistics import median

from games.bots.simulation import next_command, simulate
from games.engine import (
    HOUSES,
    Chance,
    Goal,
    House,
    State,
    Victory,
    carry_out,
    legal_moves,
    new_match,
    view,
)
from games.engine import commands as c

GAMES = 400
HOG_GAMES = 3000
SEATS = (2, 3, 4, 5, 6, 7, 8)
SEED = 1


def of_house(name: str) -> str:
    runs = [simulate(seats, GAMES, SEED, HOUSES[name]) for seats in SEATS]
    kinds = sum((Counter(run.wins_by_kind) for run in runs), Counter())
    shares = (f"{kinds[kind] / kinds.total():.0%}" for kind in runs[0].wins_by_kind)
    turns = ", ".join(f"{run.median_turns:g}" for run in runs)
    return " | ".join((name, turns, *shares, str(sum(run.void_games for run in runs))))


def hogged(state: State, rng: Random) -> c.Command:
    """Seat 0 is first to every discard that it may claim, and otherwise plays sensibly."""
    if state.window_open:
        claims = [move for move in legal_moves(view(state, 0)) if isinstance(move, c.Claim)]
        if claims:
            return c.CloseWindow((c.Bid(0, declare=claims[-1].declare),))
    return next_command(state, rng)


def with_a_hog(no_hogging: bool, games: int = HOG_GAMES) -> tuple[list[float], list[float]]:
    """By seat: the share of games won, and the median turns in a game."""
    rng, rules = Random(SEED), House(no_hogging=no_hogging).rules(4, Goal(Victory.FIRST_TO, 1))
    wins, turns = Counter[int](), []
    for _ in range(games):
        chance, taken = Chance(rng.randbytes(32)), Counter[int]()
        state, _ = carry_out(new_match(rules), c.Start(bots=(0, 1, 2, 3)), chance)
        while state.awaited is not None:
            state, events = carry_out(state, hogged(state, rng), chance)
            taken.update(each.seat for each in events if each.type in ("drew", "claimed"))
        wins.update([state.last_game.winner] if state.last_game else [])
        turns.append(taken)
    return [wins[s] / games for s in range(4)], [median(t[s] for t in turns) for s in range(4)]


def of_hogging(no_hogging: bool) -> str:
    shares, turns = with_a_hog(no_hogging)
    ordinary = simulate(4, HOG_GAMES, SEED, House(no_hogging=no_hogging)).median_turns
    seats = (f"{share:.1%}, {each:g}" for share, each in zip(shares, turns, strict=True))
    return " | ".join(("with the rule" if no_hogging else "without", *seats, f"{ordinary:g}"))


if __name__ == "__main__":
    with Pool() as pool:
        print("Set | Median turns at 2 to 8 seats | Five of a kind | Run | Unbeatable Run | Void")
        print(*pool.map(of_house, HOUSES), sep="\n")
        print("\nWins and median turns | Hog | Left | Opposite | Right | Turns with no hog")
        print(*pool.map(of_hogging, (False, True)), sep="\n")
