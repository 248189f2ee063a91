"""`frenetic simulate`: bots against each other, with no database."""

import json
import secrets
from argparse import ArgumentParser
from dataclasses import asdict

from games.bots.simulation import simulate
from games.engine import HOUSES
from games.engine.rules import SEAT_COUNTS

from . import add_house, number_in


def run(arguments: list[str]) -> None:
    parser = ArgumentParser("frenetic simulate", description="Play bots against each other.")
    parser.add_argument("--players", type=number_in(SEAT_COUNTS), default=4, metavar="N")
    parser.add_argument("--games", type=number_in(range(1, 1_000_001)), default=300, metavar="N")
    add_house(parser)
    parser.add_argument("--seed", type=int, metavar="N", help="repeats a run (default: random)")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options = parser.parse_args(arguments)

    seed = secrets.randbelow(10**6) if options.seed is None else options.seed
    summary = simulate(options.players, options.games, seed, HOUSES[options.house])
    if options.json:
        print(json.dumps(asdict(summary)))
        return
    print(f"{summary.games} games between {summary.players} bots, seed {summary.seed}")
    print(f"{'median turns':<16}{summary.median_turns:>6g}")
    for kind, wins in {**summary.wins_by_kind, "void": summary.void_games}.items():
        print(f"{kind.replace('_', ' '):<16}{wins:>6}  {wins / summary.games:>4.0%}")
