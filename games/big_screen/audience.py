"""The big screens of a table, tournament or club: what is on the felt, and around it."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from functools import partial
from typing import Any, NamedTuple

from django.db.models import Q
from django.http import HttpRequest

from games import clock
from games.background import Message, web_process
from games.matches import announce
from games.models import BigScreen, Club, Match, RealTable, Season, Tournament
from games.pages.shown import Parts
from games.seasons import crowning, tables
from games.sockets.audience import Audience, Go
from games.sockets.wire import Closed
from games.tournaments import overview, series
from games.tournaments.overview import Overview

from . import screen

WINNER_SHOWN_FOR = timedelta(seconds=10)
SEATING_SHOWN_FOR = timedelta(minutes=2)  # while people find their real tables
NIGHT_SHOWN_FOR = timedelta(seconds=30)  # before its standings give way to the season's table


class Showing(NamedTuple):
    subject: Match | Overview | Club
    followed: Match | None  # the match on the felt
    open_to_join: Match | Tournament | Club | None  # whose code is shown
    moved_to: str | None = None  # the week that its series has moved on to
    season: tables.Table | None = None
    seating_seconds: float = 0  # for which the seating is yet to be shown in place of a match


class BigScreenAudience(Audience[Showing, HttpRequest]):
    """Its key is the id of what it shows. Each socket checks its own link."""

    rest_seconds = 0.25

    def groups(self) -> Iterable[str]:
        kinds = (announce.room_group, announce.tournament_group, crowning.screens_group)
        return [group(self.key) for group in kinds]

    def hear(self, message: Message) -> None:
        if message["type"] == "page.changed":
            self.refresh()

    def check(self) -> None:
        super().check()
        for page in self.pages:  # a link is not among the logins that the heartbeat checks
            web_process.begin(page.review)

    def read(self) -> Showing | None:
        if tournament := Tournament.objects.filter(pk=self.key).first():
            seen = overview.of(tournament)
            now_on = series.current(tournament)
            seating_seconds = _seconds_left_for_seating(seen)
            return Showing(
                seen,
                None if seating_seconds > 0 else self._table_to_follow(seen),
                None if tournament.is_over else _way_into(tournament),
                None if now_on == tournament else now_on.id,
                _season_after(tournament),
                seating_seconds,
            )
        if (match := Match.objects.listed().filter(pk=self.key).first()) is None:
            return _of_club(self.key)
        if match.status == Match.Status.WAITING:
            return Showing(match, None, match)
        return Showing(match, match, match if match.spectators and not match.ended_at else None)

    def was_read(self, facts: Showing) -> None:
        if facts.followed and (seconds := _seconds_left_for_winner(facts.followed)) > 0:
            web_process.later(seconds, self.refresh)
        night = facts.subject.tournament if isinstance(facts.subject, Overview) else None
        if facts.seating_seconds > 0:
            web_process.later(facts.seating_seconds, self.refresh)
        if night and night.club_id and (seconds := _seconds_left_for_night(night)) > 0:
            web_process.later(seconds, self.refresh)

    def read_readers(self, facts: Showing, pages: Sequence[Any]) -> Mapping[Any, HttpRequest]:
        """An invitation's link has the address that the screen itself came by."""
        return {page: page.as_request() for page in pages}

    def draw(self, facts: Showing, reader: HttpRequest) -> Parts:
        around = self.once(
            "around", partial(screen.around, facts.subject, facts.followed, facts.season)
        )
        return around | {"joining": screen.joining(reader, facts.open_to_join)}

    def way_out(self) -> Go:
        return Go("", Closed.NOT_FOUND)

    async def show(self, page: Any, drawn: Parts | Go) -> None:
        if self.facts and self.facts.moved_to:
            self.leave(page)
            page.queue.add(partial(page.open_on, self.facts.moved_to))
            return
        await super().show(page, drawn)
        page.queue.add_once(page.change_table)

    def _table_to_follow(self, seen: Overview) -> Match | None:
        """Pick the table with the most events, and keep to it until its winner has been shown."""
        sound = Match.objects.listed().filter(breakdown=None)
        if self.facts and self.facts.followed:
            same = sound.filter(pk=self.facts.followed.pk).first()
            if same and (not same.ended_at or _seconds_left_for_winner(same) > 0):
                return same
        playing = sound.filter(pk__in=[table.match_id for table in seen.tables], ended_at=None)
        return playing.order_by("sequence").last()


def _way_into(night: Tournament) -> Tournament | Club | None:
    """A newcomer to a members' night must join first, so its screen shows what the poster does."""
    return night.club if night.members_only else night


def _seconds_left_for_winner(match: Match) -> float:
    return (
        (match.ended_at + WINNER_SHOWN_FOR - clock.now()).total_seconds() if match.ended_at else 0
    )


def _seconds_left_for_seating(seen: Overview) -> float:
    playing = [table.id for table in seen.tables if table.is_real and not table.settled]
    newest = RealTable.objects.filter(pk__in=playing).order_by("created_at").last()
    return (newest.created_at + SEATING_SHOWN_FOR - clock.now()).total_seconds() if newest else 0


def _seconds_left_for_night(night: Tournament) -> float:
    return (night.ended_at + NIGHT_SHOWN_FOR - clock.now()).total_seconds() if night.ended_at else 0


def _of_club(club_id: str) -> Showing | None:
    if (club := Club.objects.filter(pk=club_id).first()) is None:
        return None
    return Showing(club, None, None, season=tables.on_show(club))


def _season_after(night: Tournament) -> tables.Table | None:
    """A helper from outside a private club may make a night's link, and is not shown its season.

    Nor is a closed club's shown, since nobody is left to revoke the link.
    """
    if not night.is_over or _seconds_left_for_night(night) > 0:
        return None
    if (season := Season.objects.holding(night).first()) is None:
        return None
    weeks = Q(tournament=night) | Q(tournament__series=night.series_id or 0)
    makers = (link.user for link in BigScreen.objects.filter(weeks).select_related("user"))
    club = Club.objects.active().filter(pk=night.club_id)
    return tables.of(season) if all(club.readable_by(each).exists() for each in makers) else None
