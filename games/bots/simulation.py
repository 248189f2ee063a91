"""Bots against each other, in memory."""

from collections import Counter
from dataclasses import dataclass
from random import Random
from statistics import median

from games.engine import (
    ArmyKind,
    Chance,
    Goal,
    Rules,
    State,
    Victory,
    carry_out,
    new_match,
    view,
)
from games.engine import commands as c
from games.engine.chance import SEED_BYTES
from games.engine.houses import PRINTED, House

from .sensible import answer, choose, reaction_ms


@dataclass(frozen=True, slots=True)
class Summary:
    players: int
    games: int
    seed: int
    median_turns: float
    wins_by_kind: dict[str, int]
    wins_by_seat: list[int]
    void_games: int


def simulate(players: int, games: int, seed: int, house: House = PRINTED) -> Summary:
    """Play separate games. The same arguments give the same result."""
    rng = Random(seed)
    rules = house.rules(players, Goal(Victory.FIRST_TO, 1))
    turns: list[int] = []
    kinds: Counter[ArmyKind] = Counter()
    winners: Counter[int] = Counter()
    for _ in range(games):
        state = play_game(rules, rng)
        turns.append(state.turn)
        if state.last_game:
            kinds[state.last_game.army.kind] += 1
            winners[state.last_game.winner] += 1
    return Summary(
        players=players,
        games=games,
        seed=seed,
        median_turns=median(turns),
        wins_by_kind={kind.value: kinds[kind] for kind in ArmyKind},
        wins_by_seat=[winners[seat] for seat in range(players)],
        void_games=games - kinds.total(),
    )


def play_game(rules: Rules, rng: Random) -> State:
    """The state at the end of one game, won or void."""
    chance = Chance(rng.randbytes(SEED_BYTES))
    state, _ = carry_out(new_match(rules), c.Start(bots=tuple(range(rules.seats))), chance)
    while state.awaited is not None:
        state, _ = carry_out(state, next_command(state, rng), chance)
    return state


def next_command(state: State, rng: Random) -> c.Command:
    """What happens next at a table of bots."""
    if state.awaited is None:
        return c.Deal()
    if state.offer and state.offer.window_open:
        answers = ((s, answer(view(state, s))) for s in state.rules.rivals_of(state.offer.seat))
        return c.CloseWindow(
            tuple(
                c.Bid(seat, reaction_ms(rng), declare=move.declare)
                for seat, move in answers
                if isinstance(move, c.Claim)
            )
        )
    return c.Act(state.awaited, choose(view(state, state.awaited), rng))
