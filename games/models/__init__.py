from .admission import Admission
from .audit import Action, AuditEntry
from .big_screen import BigScreen
from .breakdown import Breakdown
from .chat import ChatMessage
from .club import Club, Member
from .correction import Correction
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
from .round import Placing, RealTable, Round
from .saved_house import SavedHouse
from .season import Champion, Season
from .seat import Seat
from .series import Series
from .share import Share
from .solo import Battle, DailyPuzzle, DailyTry, Rush
from .takeover import Takeover
from .tally import Tally
from .token import Token
from .tournament import Entry, Tournament
from .webhook import Bulletin, PodiumLink, Webhook

__all__ = [
    "Action",
    "Admission",
    "AuditEntry",
    "Battle",
    "BigScreen",
    "Breakdown",
    "Bulletin",
    "Champion",
    "ChatMessage",
    "Club",
    "Correction",
    "DailyPuzzle",
    "DailyTry",
    "Delivery",
    "Entry",
    "Holiday",
    "Match",
    "MatchEvent",
    "Member",
    "Notice",
    "Notification",
    "NotificationPreferences",
    "Placing",
    "Player",
    "PodiumLink",
    "Presence",
    "Pulse",
    "PushSubscription",
    "Rating",
    "RatingChange",
    "RealTable",
    "Report",
    "Round",
    "Rush",
    "SavedHouse",
    "Season",
    "Seat",
    "Series",
    "ServerPulse",
    "Share",
    "Takeover",
    "Tally",
    "Token",
    "Tournament",
    "Webhook",
]
