"""What the pages show of a season: its podium and chart, and its part of a club's page."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Prefetch, prefetch_related_objects
from django.template.loader import render_to_string
from django.utils.formats import date_format
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import clock
from games.models import Champion, Club, Member, Season
from games.pages.charts import Series, line_chart
from games.pages.podium import Place, on_the_podium

from . import scoring, tables
from .tables import Row, Table

LEADERS = 5  # on the club's page, and in the chart
PAST_SEASONS = 5  # on the club's page


def podium(table: Table | None) -> SafeString:
    places = (
        Place(row.rank, row.member.label, row.member.portrait)
        for row in (table.rows if table else ())
    )
    return render_to_string("parts/podium.html", {"places": on_the_podium(places)})


def with_own(leaders: list[Row], own: Row | None) -> list[Row]:
    return leaders if own is None or own in leaders else [*leaders, own]


def chart(table: Table, rows: Iterable[Row]) -> SafeString:
    """Each of those totals as it stood after each night. One night makes no line."""
    if len(table.nights) < 2:
        return SafeString()
    days = [date_format(night.day, "MONTH_DAY_FORMAT") for night in table.nights]
    lines = (
        Series(row.member.label, [round(each / scoring.TENTHS) for each in table.totals_of(row)])
        for row in rows
    )
    return line_chart(_("Points after each night"), _("Night"), days, *lines)


def with_champions(seasons: list[Season]) -> list[Season]:
    named = Champion.objects.select_related("member__user").order_by("member")
    champions: Any = Prefetch("champions", named)  # whose type the stubs cannot work out
    prefetch_related_objects(seasons, champions)
    return seasons


def on_club_page(club: Club, tie: Member | None) -> dict[str, object]:
    prefetch_related_objects([club], "seasons")
    season, latest = tables.current(club), club.seasons.first()
    past = with_champions([each for each in club.seasons.all() if each.is_over][:PAST_SEASONS])
    return {
        "season": season,
        "season_rows": season and tables.of(season, LEADERS, tie).rows,
        "past_seasons": [each for each in past if each.champions.all()],
        # Organisers are asked for the next one during the last week of this.
        "wants_season": not latest or latest.ends_at <= clock.now() + tables.WEEK,
    }
