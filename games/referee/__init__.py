"""The rules of time: claim windows, clocks, timeouts and when bots move.

Like the engine it is pure. It is told the time, in milliseconds on the match's own clock, so
giving back an outage only has to move that clock's zero.
"""

from .duties import Duty, next_duty
from .orders import Order, OrderRefusal, Reflex, parse_order
from .referee import Referee
from .scenes import Scene, scene
from .timing import Tempo, Timing

__all__ = [
    "Duty",
    "Order",
    "OrderRefusal",
    "Referee",
    "Reflex",
    "Scene",
    "Tempo",
    "Timing",
    "next_duty",
    "parse_order",
    "scene",
]
