"""`python -m benchmarks.solo`: how hard each stage is, and what thought is worth in the puzzle."""

import os
from multiprocessing import Pool
from random import Random
from statistics import mean

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "frenetic.settings")
django.setup()

from games.bots import BOTS, Level  # noqa: E402
from games.bots.arena import play_match  # noqa: E402
from games.engine import standings  # noqa: E402
from games.engine.events import Event  # noqa: E402
from games.solo import campaign, solver  # noqa: E402
from games.solo.stages import BY_KEY, LEVELS  # noqa: E402

MATCHES = 400
DAYS = 365


def stars(key: str, level: Level = Level.SENSIBLE, matches: int = MATCHES) -> list[int]:
    """For each match of a bot in the player's seat, with races by lot."""
    stage, rng, earned = BY_KEY[key], Random(1), []
    rules = campaign.table_for(stage).rules
    table = [BOTS[level], *(BOTS[Level(LEVELS[name])] for name in stage.bots)]
    for _ in range(matches):
        events: list[Event] = []
        first = standings(play_match(rules, table, rng, events))[0]
        earned.append(campaign.stars_for_a_win(stage, events) if first.seat == 0 else 0)
    return earned


def of_stage(key: str) -> str:
    earned = stars(key)
    shares = (f"{mean(each >= least for each in earned):.0%}" for least in (1, 2, 3))
    return " | ".join((key, *shares))


def of_puzzles(days: int = DAYS) -> dict[str, float]:
    """The careless tries here are not those that the puzzles were chosen by."""
    chosen, rng = Random(1), Random(2)
    puzzles = [solver.choose(chosen) for _ in range(days)]
    thinker = [solver.cards_taken(puzzle, solver.cunning) for puzzle, _ in puzzles]
    careless = [solver.cards_taken(puzzle, solver.careless(rng)) for puzzle, _ in puzzles]
    return {
        "mean par": mean(par for _, par in puzzles),
        "Cunning's mean": mean(thinker),
        "careless mean": mean(careless),
        "days Cunning is ahead": sum(a < b for a, b in zip(thinker, careless, strict=True)),
        "days it is behind": sum(a > b for a, b in zip(thinker, careless, strict=True)),
        "days the careless fails": careless.count(solver.UNSOLVED),
    }


if __name__ == "__main__":
    with Pool() as pool:
        year = pool.apply_async(of_puzzles)
        print("Stage | Won by Sensible | Two stars or more | Three")
        print(*pool.map(of_stage, BY_KEY, 1), sep="\n")
        print(*(f"{name}: {figure:.1f}" for name, figure in year.get().items()), sep="\n")
