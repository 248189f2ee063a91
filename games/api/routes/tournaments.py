"""Tournaments. A program can read them, and cannot enter."""

from django.db.models import Case, QuerySet, Value, When
from ninja import Router

from accounts.models import Sanction
from games import clock, models
from games.api.access import Call
from games.api.schemas.tournaments import Tournament, Tournaments, TournamentSummary
from games.engine import Refused
from games.matches.refusals import RoomRefusal
from games.tournaments import overview

from . import PageNumber, answers, paged

router = Router(tags=["Tournaments"])


def page_of_tournaments(tournaments: QuerySet[models.Tournament], page: int) -> Tournaments:
    silenced = Sanction.objects.in_force(clock.now()).values("user")
    title = Case(When(organiser__in=silenced, then=Value("")), default="title")
    titled = tournaments.annotate(shown_title=title)  # type: ignore[no-redef]
    found, next_page = paged(titled.order_by("-created_at", "pk"), page)
    return Tournaments(tournaments=list(map(TournamentSummary.of, found)), next_page=next_page)


@router.get("/tournaments", response=answers(Tournaments))
def list_tournaments(request: Call, page: PageNumber = 1) -> Tournaments:
    """Public ones and my own, the latest first, 50 a page."""
    return page_of_tournaments(models.Tournament.objects.listed_for(request.auth.user), page)


@router.get("/tournaments/{slug:tournament_id}", response=answers(Tournament))
def get_tournament(request: Call, tournament_id: str) -> Tournament:
    """With its standings, and each player's rounds. An unknown one is `table_gone`."""
    found = models.Tournament.objects.open_to(request.auth.user).filter(pk=tournament_id).first()
    if found is None:
        raise Refused(RoomRefusal.TABLE_GONE)
    return Tournament.of_overview(overview.of(found))
