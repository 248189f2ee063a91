"""A podium as a messenger's preview shows it, and as a text to paste there."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.history.screen.previews import Preview, in_the_language_of
from games.models import Club, Season
from games.seasons import tables

from . import texts
from .podium_links import Subject

ROWS_IN_A_TEXT = 10


class Podium(NamedTuple):
    heading: str
    steps: list[texts.Step]
    chasing: Sequence[str] = ()  # the next few rows of a season's table

    @property
    def lines(self) -> list[str]:
        return [self.heading, *texts.standing(self.steps)]


def without_emblems(lines: list[str]) -> list[str]:
    """For our own pages. Messengers bring pictures for emblems, and not every browser has them."""
    places = {medal: f"{rank}. " for rank, medal in texts.MEDALS.items()}
    return [
        places.get(line[0], "") + line[2:] if unicodedata.category(line[0]) == "So" else line
        for line in lines
    ]


def podium_of(club: Club, subject: Subject | tables.Table) -> Podium:
    """A page that has already added up a season passes its table."""
    with texts.in_the_zone_of(club):
        if isinstance(subject, Season | tables.Table):
            table = tables.of(subject) if isinstance(subject, Season) else subject
            steps = texts.podium_of_season(table)
            chasing = [
                texts.heading(f"{row.rank}.", row.member.label, number_format(row.points))
                for row in table.rows[len(steps) : ROWS_IN_A_TEXT]
            ]
            return Podium(texts.leaders(table), steps, chasing)
        return Podium(texts.result(subject), texts.podium_of_night(subject))


def preview_of(club: Club, subject: Subject | tables.Table) -> Preview:
    owner = club.members.owners().select_related("user").first()
    with in_the_language_of(owner.user if owner else None):
        heading, *standing = podium_of(club, subject).lines
        return Preview(heading, " ".join(standing) or _("No result"), get_language())
