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
from .seat import Seat
from .share import Share
from .tally import Tally
from .token import Token

__all__ = [
    "Action",
    "Admission",
    "AuditEntry",
    "Breakdown",
    "ChatMessage",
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
    "Seat",
    "ServerPulse",
    "Share",
    "Tally",
    "Token",
]
