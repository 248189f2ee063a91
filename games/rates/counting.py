"""Each rate's limits, and the counting of what a player has spent."""

from enum import Enum
from functools import cache

from django.conf import settings
from limits import parse_many
from limits.storage import storage_from_string
from limits.strategies import MovingWindowRateLimiter

from .redis_fallback import redis_or_else


@cache
def limiter() -> MovingWindowRateLimiter:
    if not settings.REDIS_URL:
        return _local_limiter()
    return MovingWindowRateLimiter(
        storage_from_string(settings.REDIS_URL, **settings.REDIS_TIMEOUTS)
    )


@cache
def _local_limiter() -> MovingWindowRateLimiter:
    return MovingWindowRateLimiter(storage_from_string("memory://"))


class Rate(Enum):
    """Counted for each player unless the name says otherwise, so friends never share one."""

    TABLES = "tables", "15/minute;120/hour"
    GUEST_ROOMS_BY_ADDRESS = "guest_rooms_by_address", "30/minute;100/hour"
    ROOM_PRESSES = "room_presses", "30/10 seconds;90/minute"
    TOURNAMENT_CHANGES = "tournament_changes", "20/10 minutes;100/day"  # each may send mail
    CHAT = "chat", "8/10 seconds;40/minute"
    INVITATIONS = "invitations", "20/minute;120/hour"
    INVITATIONS_POSTED = "invitations_posted", "6/hour;20/day"  # from one player to another
    DECLINES_BY_PAIR = "declines_by_pair", "2/hour;5/day"
    FRIEND_REQUESTS = "friend_requests", "20/minute;100/day"
    REPORTS = "reports", "10/10 minutes;40/day"
    RENAMES = "renames", "10/hour"
    RUSHES = "rushes", "70/hour"
    PAST_PUZZLES = "past_puzzles", "5/minute;40/hour"  # that have yet to be made
    HOLIDAYS = "holidays", "20/hour"
    SPREADSHEETS = "spreadsheets", "10/minute"
    DOWNLOADS = "downloads", "5/10 minutes"
    RECORDS = "records", "30/minute"
    REVIEWS = "reviews", "30/minute"  # of long matches
    PADS_BY_ADDRESS = "pads_by_address", "300/minute"  # A club may have a hundred on one address.
    WEBHOOK_PRESSES = "webhook_presses", "10/10 minutes"
    LONG_PADS_BY_ADDRESS = "long_pads_by_address", "40/minute"
    API = "api", "100/10 seconds"
    WRONG_CODES = "wrong_codes", "20/10 minutes"
    WRONG_CODES_BY_ADDRESS = "wrong_codes_by_address", "200/10 minutes"

    def __init__(self, key: str, limits: str) -> None:
        self.key, self.limits = key, parse_many(limits)

    def spend(self, who: object) -> bool:
        """Count one more, or return False if that would be too many."""
        return self.has_room(who) and self._ask("hit", who)

    def has_room(self, who: object) -> bool:
        return self._ask("test", who)

    def _ask(self, question: str, who: object) -> bool:
        def ask(counter: MovingWindowRateLimiter) -> bool:
            answer = getattr(counter, question)
            return all(answer(limit, self.key, str(who)) for limit in self.limits)

        return redis_or_else(lambda: ask(limiter()), lambda: ask(_local_limiter()))
