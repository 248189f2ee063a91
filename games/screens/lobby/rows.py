"""The lobby's rows for other people's tables. They are the same for all who read one language."""

from collections import defaultdict
from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from accounts.models import User
from games.models import Match, Seat
from games.models.match import MatchQuerySet

# A row can show nothing else.
_TABLE = (*Match.LISTED, "shown_title")
_SEAT = ("user__username", "user__is_program", "bot_name", "bot_level", "controller")

Values = tuple[Any, ...]


def rows(tables: MatchQuerySet, most: int) -> list[SafeString]:
    found = list(tables.titled().values_list(*_TABLE)[:most])
    sitting = Seat.objects.filter(match__in=[match_id for match_id, *_ in found])
    seats: dict[str, list[Values]] = defaultdict(list)
    for match_id, *seat in sitting.values_list("match", *_SEAT):
        seats[match_id].append(tuple(seat))
    language = get_language()
    return [_row(language, table, tuple(seats[table[0]])) for table in found]


@lru_cache(maxsize=2000)
def _row(language: str, table: Values, seats: tuple[Values, ...]) -> SafeString:
    """Keyed by all that it shows, so it can never be out of date."""
    match = Match(**dict(zip(Match.LISTED, table, strict=False)))
    match.shown_title = table[-1]
    return render_to_string("lobby/row.html", {"match": match, "seats": [*map(_seat, seats)]})


def _seat(values: Values) -> Seat:
    name, is_program, bot_name, bot_level, controller = values
    user = User(username=name, is_program=is_program) if name else None
    return Seat(user=user, bot_name=bot_name, bot_level=bot_level, controller=controller)
