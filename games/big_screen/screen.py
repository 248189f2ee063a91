"""What a big screen shows around the table. The table itself is drawn as it is for spectators."""

import unicodedata
from urllib.parse import urlsplit

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.html import format_html

from games.engine import SPECTATOR
from games.models import Club, Match, Tournament
from games.rooms.screen.links import invitation
from games.seasons import screen as seasons
from games.seasons.tables import Table
from games.table.screen.screen import SEAT_PARTS, felt
from games.tournaments.overview import Overview
from games.tournaments.screen import facts, podium

MOST_BY_TABLE = 36  # players, who then fill about one page


def around(
    subject: Match | Overview | Club, followed: Match | None, table: Table | None
) -> dict[str, str]:
    """A night keeps its own podium beside its season's table."""
    if isinstance(subject, Match):
        return _of_table(subject)
    if isinstance(subject, Club):
        return _of_season(subject.shown_name, table) | {"podium": seasons.podium(table)}
    parts = _of_tournament(subject, followed)
    return parts | _of_season(subject.tournament.name, table) if table else parts


def _of_season(name: str, table: Table | None) -> dict[str, str]:
    season = table and table.season
    return {
        "title": _render("title", name=name, season=season),
        "people": _render("season", season=season, rows=table.rows if table else []),
    }


def _of_table(match: Match) -> dict[str, str]:
    waiting = match.status == Match.Status.WAITING
    seats = {seat.position: seat for seat in match.seats.all()}
    chairs = [seats.get(position) for position in range(match.seat_count)] if waiting else []
    return {
        "title": _render("title", name=match.shown_title, match=match, waiting=waiting),
        "people": _render("chairs", chairs=chairs),
    }


def _of_tournament(overview: Overview, followed: Match | None) -> dict[str, str]:
    context = facts(overview) | {"name": overview.tournament.name, "followed": followed}
    has_cards = overview.in_round and any(table.is_real for table in overview.tables)
    context |= {
        "timed": overview.round if has_cards and overview.tournament.is_live else None,
        "by_hand": any(row.by_hand for row in overview.rows),
        "by_name": any(row.entry.is_by_name for row in overview.rows),
    }
    return {
        "title": _render("title", **context),
        "people": _render("standings" if overview.round else "entrants", **context),
        "seating": _board(overview)
        if has_cards and not followed
        else _render("seating", **context),
        "podium": podium(overview),
    }


def _board(overview: Overview) -> str:
    """In a crowd, people find themselves sooner in the alphabet than among the tables."""
    seated = [(entry, table) for table in overview.tables for entry in table.entries]
    seated.sort(key=lambda pair: unicodedata.normalize("NFD", pair[0].name.casefold()))
    return _render(
        "board",
        overview=overview,
        by_name=seated if len(seated) > MOST_BY_TABLE else (),
        is_mixed=not all(table.is_real for table in overview.tables),
    )


def joining(request: HttpRequest, subject: Match | Tournament | Club | None) -> str:
    """The code and the QR code. With no subject, as when nobody could come in, it is hidden."""
    way_in = subject and invitation(request, subject)
    return _render("joining", invitation=way_in, site=way_in and urlsplit(way_in["link"]).netloc)


def empty_felt(match: Match | None) -> str:
    """The felt with a blank for each fragment, which the table's audience then fills in."""
    count = match.seat_count if match else 0
    names = ["deck_size", "offer", *(f"{a}_{n}" for a in SEAT_PARTS for n in range(count))]
    blanks = {name: format_html('<i id="{}"></i>', name.replace("_", "-")) for name in names}
    return _render("felt", parts=blanks, seats=match and felt(blanks, count, SPECTATOR))


def _render(template: str, /, **context: object) -> str:
    return render_to_string(f"big_screen/{template}.html", context)
