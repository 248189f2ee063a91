"""What must hold after every step. A new module of invariants is imported here."""

from . import (  # noqa: F401
    channels,
    clubs,
    dead_ends,
    earned,
    errors,
    kept,
    notices,
    phones,
    powers,
    reached,
    said,
    series,
    standings,
    waiting,
)
from .registry import FACTS, OF_NOTICES, OF_PRESSES, OF_STEPS


def facts(walk):
    return {fact: fact(walk) for fact in FACTS}


def of_press(walk, step):
    return _faults(OF_PRESSES, walk, step)


def of_step(walk, step):
    return (of_press(walk, step) if step.offer else []) + _faults(OF_STEPS, walk, step)


def of_notice(story):
    return _faults(OF_NOTICES, story)


def _faults(invariants, *arguments):
    """Each with the name of the invariant that found it."""
    return [(each.__name__, fault) for each in invariants for fault in each(*arguments)]
