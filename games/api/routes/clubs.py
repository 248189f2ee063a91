"""Clubs and their seasons. A program can read them, and cannot join."""

from typing import Literal, TypeVar

from django.db.models import QuerySet
from ninja import Router

from games import models
from games.api.access import Call
from games.api.errors import HttpRefusal
from games.api.schemas.clubs import (
    Club,
    Clubs,
    Member,
    Members,
    Season,
    SeasonRow,
    Seasons,
    SeasonSummary,
)
from games.api.schemas.tournaments import Tournaments
from games.clubs import directory
from games.engine import Refused
from games.seasons import tables

from . import PageNumber, answers, paged
from .tournaments import page_of_tournaments

T = TypeVar("T")

router = Router(tags=["Clubs"])


def _readable(request: Call) -> QuerySet[models.Club]:
    return models.Club.objects.readable_by(request.auth.user)


def _found(row: T | None) -> T:
    if row is None:
        raise Refused(HttpRefusal.NOT_FOUND)
    return row


def _club(request: Call, club_id: str) -> models.Club:
    return _found(_readable(request).filter(pk=club_id).first())


@router.get("/clubs", response=answers(Clubs))
def list_clubs(
    request: Call, show: Literal["mine", "open"] = "mine", page: PageNumber = 1
) -> Clubs:
    """My own, or the open ones that I am not in. The largest first, 50 a page."""
    listing = directory.own if show == "mine" else directory.to_find
    clubs, next_page = paged(listing(request.auth.user), page)
    return Clubs(clubs=[Club.of(club) for club in clubs], next_page=next_page)


@router.get("/clubs/{slug:club_id}", response=answers(Club))
def get_club(request: Call, club_id: str) -> Club:
    """A private one shows a stranger only its name, and the rest of it is `not_found`."""
    club = _found(models.Club.objects.open_to(request.auth.user).filter(pk=club_id).first())
    return Club.of(club, _readable(request).filter(pk=club_id).exists())


@router.get("/clubs/{slug:club_id}/members", response=answers(Members))
def list_members(request: Call, club_id: str, page: PageNumber = 1) -> Members:
    """Its owner and organisers first, and then by name, 50 a page."""
    people = directory.people(_club(request, club_id), request.auth.user)
    members, next_page = paged(people.filter(status=models.Member.Status.IN), page)
    return Members(members=[Member.of(member) for member in members], next_page=next_page)


@router.get("/clubs/{slug:club_id}/nights", response=answers(Tournaments))
def list_nights(request: Call, club_id: str, page: PageNumber = 1) -> Tournaments:
    """Its tournaments that I may see, the latest first, 50 a page."""
    return page_of_tournaments(_club(request, club_id).nights.open_to(request.auth.user), page)


@router.get("/clubs/{slug:club_id}/seasons", response=answers(Seasons))
def list_seasons(request: Call, club_id: str, page: PageNumber = 1) -> Seasons:
    """The latest first, 50 a page."""
    seasons, next_page = paged(_club(request, club_id).seasons.all(), page)
    return Seasons(seasons=[SeasonSummary.of(each) for each in seasons], next_page=next_page)


@router.get("/seasons/{int:season_id}", response=answers(Season))
def get_season(request: Call, season_id: int, page: PageNumber = 1) -> Season:
    """With its table, 50 rows a page, and the nights that make up each total."""
    seasons = models.Season.objects.filter(club__in=_readable(request)).select_related("club")
    table = tables.of(_found(seasons.filter(pk=season_id).first()))
    rows, next_page = paged(table.rows, page)
    return Season(
        **dict(SeasonSummary.of(table.season)),
        rows=[SeasonRow.of(table, row) for row in rows],
        next_page=next_page,
    )
