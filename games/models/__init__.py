from .audit import Action, AuditEntry
from .breakdown import Breakdown
from .chat import ChatMessage
from .delivery import Delivery
from .event import MatchEvent
from .guest import Guest
from .leave import Leave
from .match import Match
from .notice import Notice
from .notification import Notification
from .notification_preferences import NotificationPreferences
from .player import Player
from .presence import Presence, Pulse
from .push_subscription import PushSubscription
from .rating import Rating, RatingChange
from .report import Report
from .seat import Seat
from .tally import Tally
from .token import Token

__all__ = [
    "Action",
    "AuditEntry",
    "Breakdown",
    "ChatMessage",
    "Delivery",
    "Guest",
    "Leave",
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
    "Tally",
    "Token",
]
