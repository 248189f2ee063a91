"""What people set out to do. A new module of episodes is imported here.

An episode only leads people deep into a feature. Then `roaming` presses whatever they find there.
"""

from . import (  # noqa: F401
    accounts,
    alone,
    amendments,
    channels,
    clubs,
    company,
    pads,
    phones,
    reaching,
    real_tables,
    roaming,
    series,
    staff,
    tables,
    time,
    tournaments,
)
from .registry import DRAWN_FROM, EPISODES

__all__ = ["DRAWN_FROM", "EPISODES"]
