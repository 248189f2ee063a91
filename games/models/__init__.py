from .admission import Admission
from .audit import Action, AuditEntry
from .breakdown import Breakdown
from .chat import ChatMessage
from .delivery import Delivery
from .event import MatchEvent
from .holiday import Holiday
from .match import Match
from .notice import Notice
from .notification import Notification
from .notification_preferences import NotificationPreferences
from .player import Player
from .presence import Presence, Pulse, ServerPulse
from .push_subscription import PushSubscription
from .rating import Rating, RatingChange
from .report import Report
from .saved_house import SavedHouse
from .seat import Seat
from .share import Share
from .solo import Battle, DailyPuzzle, DailyTry, Rush
from .tally import Tally
from .token import Token

__all__ = [
    "Action",
    "Admission",
    "AuditEntry",
    "Battle",
    "Breakdown",
    "ChatMessage",
    "DailyPuzzle",
    "DailyTry",
    "Delivery",
    "Holiday",
    "Match",
    "MatchEvent",
    "Notice",
    "Notification",
    "NotificationPreferences",
    "Player",
    "Presence",
    "Pulse",
    "PushSubscription",
    "Rating",
    "RatingChange",
    "Report",
    "Rush",
    "SavedHouse",
    "Seat",
    "ServerPulse",
    "Share",
    "Tally",
    "Token",
]
