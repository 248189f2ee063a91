"""A club's news in a few plain lines, for its channel and for members to pass on."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from datetime import date
from typing import NamedTuple

from django.utils import timezone
from django.utils.formats import date_format, number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Club, Tournament
from games.notifications.wording import isolated, when_and_zone
from games.pages.podium import MOST_STANDING, STEPS
from games.seasons.tables import Table

MEDALS = dict(enumerate("🥇🥈🥉", 1))


class Step(NamedTuple):
    """Someone's place on a podium."""

    rank: int
    holder_id: int  # of an entry, or in a season of a member
    name: str
    portrait: str = ""
    figure: str = ""


def in_the_zone_of(club: Club) -> AbstractContextManager[None]:
    return timezone.override(club.zone)


def podium_of_night(night: Tournament) -> list[Step]:
    placed = night.entries.filter(rank__lte=STEPS).select_related("user").order_by("rank", "pk")
    return [Step(each.rank, each.pk, each.label, each.portrait) for each in placed if each.rank]


def podium_of_season(table: Table) -> list[Step]:
    return [
        Step(rank, who.pk, who.label, who.user.portrait if who.user else "", number_format(points))
        for rank, who, points, *_rest in table.rows
        if rank <= STEPS
    ]


def standing(podium: Sequence[Step]) -> list[str]:
    """So many may be level that they would not fit in a message."""
    lines = [heading(MEDALS[step.rank], step.name, step.figure) for step in podium[:MOST_STANDING]]
    return [*lines, "…"] if podium[MOST_STANDING:] else lines


def heading(emblem: str, *parts: str) -> str:
    return f"{emblem} {' · '.join(map(isolated, filter(None, parts)))}"


def title_of(night: Tournament) -> str:
    return night.shown_title or (night.club.shown_name if night.club else night.name)


def days(which: Iterable[date]) -> str:
    return ", ".join(date_format(day, "MONTH_DAY_FORMAT") for day in sorted(which))


def day_of(night: Tournament) -> str:
    moment = night.began_at or night.starts_at or night.created_at
    return days([timezone.localdate(moment)])


def coming(night: Tournament, news: str = "") -> list[str]:
    lines = [heading("📅", news or _("Next night"), title_of(night))]
    if night.starts_at:
        lines.append("{when} ({zone})".format(**when_and_zone(night.starts_at)))
    return lines


def result(night: Tournament, news: str = "") -> str:
    return heading("🏆", news or _("Result"), title_of(night), day_of(night))


def leaders(table: Table) -> str:
    if table.champions:
        news = ngettext("Season champion", "Season champions", len(table.champions))
        return heading("👑", news, table.season.shown_name)
    count = len(table.nights)
    news = ngettext("The season after {n} night", "The season after {n} nights", count)
    return heading("📈", news.format(n=count), table.season.shown_name)
