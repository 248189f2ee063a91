"""A tournament's terms in words, and what has changed in them."""

import json
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.models import Tournament
from games.wording import houses, options

from . import terms


class Change(NamedTuple):
    label: str
    old: str | datetime
    new: str | datetime


def changes(earlier: terms.Terms, present: terms.Terms) -> tuple[Change, ...]:
    return _changes(json.dumps(earlier), json.dumps(present), get_language())


@lru_cache(maxsize=64)  # Most of a tournament's entrants agreed to the same terms.
def _changes(earlier: str, present: str, language: str) -> tuple[Change, ...]:
    was, now = (terms.as_tournament(json.loads(each)) for each in (earlier, present))
    found = []
    if was.starts_at != now.starts_at:
        unset = _("When the organiser says")
        found.append(Change(_("Start time"), was.starts_at or unset, now.starts_at or unset))
    for (label, old), new in zip(_texts(was).items(), _texts(now).values(), strict=True):
        if old != new:
            found.append(Change(label, _only_in(old, new), _only_in(new, old)))
    return tuple(found)


def _only_in(texts: list[str], others: list[str]) -> str:
    return " · ".join(text for text in texts if text not in others)


def _texts(tournament: Tournament) -> dict[str, list[str]]:
    table = tournament.table
    return {
        _("Who can enter"): [_("Public") if tournament.public else _("Anyone with the link")],
        _("Pace"): [str(table.pace.label)],
        _("Rounds"): [tournament.rounds_text, _cap_text(tournament)],
        _("Players at a table"): [str(table.seat_count)],
        _("Seating"): [tournament.get_seating_display()],
        _("Tables with real cards"): [real_tables_text(tournament)],
        _("Match"): options.option_texts(table),
        _("House rules"): houses.sentences(table),
    }


def real_tables_text(tournament: Tournament) -> str:
    return _("All") if tournament.is_all_real else str(tournament.real_table_count)


def _cap_text(tournament: Tournament) -> str:
    if tournament.is_live:
        return _("Up to {n} minutes each").format(n=tournament.round_minutes)
    return _("Up to {n} days each").format(n=tournament.cap.days)
