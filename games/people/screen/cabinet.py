"""What a player has won, as far as a reader may know."""

from collections import Counter

from accounts.models import User
from games.history import medals
from games.history.screen.awards import TITLES
from games.seasons import crowning
from games.solo import bests
from games.solo.stages import MOST_STARS
from games.tournaments import listing

TROPHIES_NAMED = 6


def cabinet(player: User, reader: User) -> dict[str, object]:
    collection, trophies = medals.of(player, reader), listing.trophies(player, reader)
    alone = bests.of(player)
    return {
        "medals": [(feat, TITLES[feat], count) for feat, count in collection.counts.items()],
        "is_whole": collection.is_whole,
        "titles": crowning.titles(player, reader),
        "trophies": trophies[:TROPHIES_NAMED],
        "older_trophies": sorted(Counter(each.rank for each in trophies[TROPHIES_NAMED:]).items()),
        "bests": alone if any(alone) else None,
        # Only their number is told, since the matches that earned them are private.
        "stars": [n < alone.stars for n in range(MOST_STARS)],
    }
