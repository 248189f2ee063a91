"""How often the fair-play view flags simulated players: `python -m benchmarks.fair_play`.

Reactions and results come from the models below, which are guesses at people. Claims come from
games between our bots.
"""

from collections.abc import Callable
from math import exp
from random import Random

from benchmarks.figures import print_table
from games.bots.simulation import next_command
from games.engine import Chance, Goal, Rules, Victory, carry_out, new_match
from games.engine import commands as c
from games.moderation.signs import Appetite, Reactions, Rivalry
from games.referee.window import FALSE_START_MS

PLAYERS = 1000
CLAIMS = 30  # timed ones, each
MATCHES = 20  # against one rival
LINE_JITTER_MS = 10

Trial = Callable[[Random], bool]


def reacting(usual_ms: tuple[int, int], spread: tuple[float, float]) -> Trial:
    """Log-normal, with each player's median and spread drawn from those ranges."""

    def flagged(rng: Random) -> bool:
        usual, sigma = rng.uniform(*usual_ms), rng.uniform(*spread)
        times = (
            usual * exp(rng.gauss(0, sigma)) + rng.gauss(0, LINE_JITTER_MS) for _ in range(CLAIMS)
        )
        seen = Reactions([max(round(ms), FALSE_START_MS) for ms in times])
        return seen.too_quick or seen.too_even

    return flagged


def meeting(ahead: float, resigns: float) -> Trial:
    """The chance of finishing ahead of the rival, and that the rival then resigned."""

    def flagged(rng: Random) -> bool:
        wins = sum(rng.random() < ahead for _ in range(MATCHES))
        gifts = sum(rng.random() < resigns for _ in range(wins))
        return Rivalry("", MATCHES, wins, gifts).keeps_losing

    return flagged


def claiming(wanted: list[bool], anyway: float) -> Trial:
    """They claim what a Sensible bot would, and this share of the rest."""

    def flagged(rng: Random) -> bool:
        offers = rng.choices(wanted, k=60)
        claims = sum(useful or rng.random() < anyway for useful in offers)
        return Appetite(claims, len(offers)).claims_everything

    return flagged


def wanted_discards(rng: Random, games: int) -> list[bool]:
    """For each discard in games of two, whether the rival claimed it."""
    wanted = []
    for _ in range(games):
        chance, rules = Chance(rng.randbytes(32)), Rules(2, Goal(Victory.FIRST_TO, 1))
        state, _ = carry_out(new_match(rules), c.Start(bots=(0, 1)), chance)
        while state.awaited is not None:
            command = next_command(state, rng)
            if isinstance(command, c.CloseWindow):
                wanted.append(bool(command.bids))
            state, _ = carry_out(state, command, chance)
    return wanted


def rates(players: int = PLAYERS, games: int = 200) -> dict[str, float]:
    rng = Random(1)
    wanted = wanted_discards(rng, games)
    trials = {
        "Honest: usual reactions": reacting((350, 1200), (0.2, 0.5)),
        "Honest: very quick and steady": reacting((200, 300), (0.1, 0.2)),
        "Script: at once": reacting((100, 160), (0, 0.05)),
        "Script: after a fixed wait": reacting((250, 600), (0, 0.01)),
        "Script: imitating a person": reacting((250, 400), (0.2, 0.3)),
        "Honest: level with a rival": meeting(0.5, 0.3),
        "Honest: ahead in four of five": meeting(0.8, 0.3),
        "Fed: the rival resigns": meeting(0.95, 0.95),
        "Fed: the rival plays to lose": meeting(0.99, 0),
        "Honest: claims what helps": claiming(wanted, 0),
        "Honest: and half of the rest": claiming(wanted, 0.5),
        "Greedy: and 19 in 20 of the rest": claiming(wanted, 0.95),
    }
    return {
        name: sum(trial(rng) for _ in range(players)) / players for name, trial in trials.items()
    }


if __name__ == "__main__":
    print_table([("Player", "Flagged"), *((name, f"{r:.1%}") for name, r in rates().items())])
