"""How a rating has moved."""

from datetime import datetime

from games.models import Rating

MATCHES_CHARTED = 100


def recent(rating: Rating, with_private: bool) -> list[tuple[datetime, int, int]]:
    """When each of the latest matches ended, and the rating before and after it. Oldest first."""
    changes = rating.changes.all() if with_private else rating.changes.filter(public=True)
    latest = changes.order_by("-pk").values_list("ended_at", "before", "after")
    return list(latest[:MATCHES_CHARTED])[::-1]
