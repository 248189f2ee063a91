from .audit import Action, AuditEntry
from .chat import ChatMessage
from .event import MatchEvent
from .guest import Guest
from .leave import Leave
from .match import Match
from .notice import Notice
from .notification import Notification
from .player import Player
from .presence import Presence, Pulse
from .rating import Rating, RatingChange
from .report import Report
from .seat import Seat
from .tally import Tally

__all__ = [
    "Action",
    "AuditEntry",
    "ChatMessage",
    "Guest",
    "Leave",
    "Match",
    "MatchEvent",
    "Notice",
    "Notification",
    "Player",
    "Presence",
    "Pulse",
    "Rating",
    "RatingChange",
    "Report",
    "Seat",
    "Tally",
]
