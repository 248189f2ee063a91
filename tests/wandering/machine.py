"""The state machine. Hypothesis chooses each episode, and the dice that it is played with."""

from contextlib import ExitStack
from math import inf
from random import Random

from django.core.management import call_command
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.errors import Flaky
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from .episodes import DRAWN_FROM, EPISODES
from .logbook import FaultFound
from .village import Village
from .walk import Walk

EPISODES_PER_WALK = 40
FIRST_ON_A_TOUR = ("gather", "one_press", "tournament", "found_a_club")  # The rest build on these.

# Hypothesis mixes in larger numbers from whatever source has been imported, so with those a seed
# would give one walk alone and another in the whole suite. It also begins with runs of zeros, which
# would do one thing over and over. The filter turns those away before any work is done.
_DIGITS = st.integers(0, 99)
DICE = st.tuples(_DIGITS, _DIGITS).filter(all).map(lambda pair: pair[0] * 100 + pair[1])
NAMES = DICE.map(lambda dice: Random(dice).choice(DRAWN_FROM))


class Wandering(RuleBasedStateMachine):
    """The invariants are checked by the walk, after every step within an episode."""

    def __init__(self, logbook, most_steps=inf):
        super().__init__()
        self.logbook, self.walk, self._leaving = logbook, None, ExitStack()
        self._most_steps = most_steps  # after which it begins no episode

    @rule(name=NAMES, dice=DICE)
    def episode(self, name, dice):
        if self.walk is None:
            self._leaving.callback(call_command, "flush", interactive=False, verbosity=0)
            self.walk = Walk(self._leaving.enter_context(Village()), self.logbook)
            self._leaving.callback(self.logbook.note_the_end, self.walk)
        if len(self.walk.story) >= self._most_steps:
            return
        self.walk.episodes.append((name, dice))
        self.walk.dice.seed(f"{name}:{dice}")
        self.walk.wait(seconds=2)
        EPISODES[name](self.walk)

    def teardown(self):
        self._leaving.close()


def wander(logbook, walk_seed, shrink=False, most_steps=inf):
    """One walk. Shrinking its failure to the fewest episodes takes up to five minutes."""
    once = settings(
        max_examples=1,
        stateful_step_count=EPISODES_PER_WALK,
        phases=[Phase.generate, Phase.shrink] if shrink else [Phase.generate],
        database=None,
        derandomize=False,
        deadline=None,
        print_blob=False,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    try:
        machine = seed(walk_seed)(lambda: Wandering(logbook, most_steps))
        run_state_machine_as_test(machine, settings=once)
    except Flaky:
        if not logbook.suspect:
            raise
        # Played again, a walk tries every link to the suspect, so it may fail an episode sooner.
        raise FaultFound([*logbook.reports.values()][-1]) from None


def tour(logbook, tour_seed):
    """Every episode once, in a shuffled order, since a few walks would leave some out."""
    chance = Random(tour_seed)
    names = chance.sample(list(EPISODES), len(EPISODES))
    names.sort(key=lambda name: name not in FIRST_ON_A_TOUR)
    _play(Wandering(logbook), [(name, chance.randrange(10_000)) for name in names])


def replay(logbook, episodes):
    """`episodes` is text such as "gather:1234 play:5678". The whole story is printed."""
    machine = Wandering(logbook)
    episodes, _, logbook.suspect = episodes.partition("?")
    try:
        _play(machine, [each.split(":") for each in episodes.split()])
    finally:
        print(*machine.walk.story, sep="\n")


def _play(machine, episodes):
    try:
        for name, dice in episodes:
            machine.episode(name=name, dice=int(dice))
    finally:
        machine.teardown()
