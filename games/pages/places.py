"""Which of the four tabs a page lies under."""

from django.http import HttpRequest

# By the first part of the path. Anything else belongs to Play.
_PLACES = {
    "solo": ("solo", "daily", "rush", "campaign", "learn", "rules", "company"),
    "together": (
        "together",
        "clubs",
        "scorepad",
        "tournaments",
        "friends",
        "leaderboard",
        "players",
    ),
    "me": ("me", "accounts", "matches", "inbox", "notifications", "standing"),
}


def place(request: HttpRequest) -> str:
    if request.path.startswith(f"/players/{request.user.pk}/"):
        return "me"
    first = request.path.split("/")[1]
    return next((name for name, paths in _PLACES.items() if first in paths), "play")
