from .chat import ChatMessage
from .event import MatchEvent
from .guest import Guest
from .match import Match
from .presence import Presence, Pulse
from .seat import Seat

__all__ = ["ChatMessage", "Guest", "Match", "MatchEvent", "Presence", "Pulse", "Seat"]
