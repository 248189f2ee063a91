from .event import MatchEvent
from .match import Match
from .presence import Presence, Pulse
from .seat import Seat

__all__ = ["Match", "MatchEvent", "Presence", "Pulse", "Seat"]
