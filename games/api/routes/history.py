"""Matches that are over."""

from typing import Any

from ninja import Router

from games.api.access import Call, spend, visible_table
from games.api.schemas.tables import Tables
from games.engine.refusals import require
from games.history.download import record_of
from games.matches.refusals import RoomRefusal
from games.models import Match
from games.rates import Rate

from . import PageNumber, answers, page_of

router = Router(tags=["History"])


@router.get("/history", response=answers(Tables))
def list_history(request: Call, page: PageNumber = 1) -> Tables:
    """My finished matches, the latest first, 50 a page."""
    user = request.auth.user
    finished = Match.objects.of(user).filter(status=Match.Status.OVER)
    return page_of(finished.order_by("-ended_at", "pk"), page, user)


@router.get("/tables/{slug:table_id}/record", response=answers(dict[str, Any]))
def get_record(request: Call, table_id: str) -> dict[str, Any]:
    """A finished match with its seed and every card, as `frenetic verify` reads it.

    The record has a `format` and a `version` of its own.
    """
    match = visible_table(request, table_id)
    require(match.status == Match.Status.OVER, RoomRefusal.NOT_OVER)
    spend(Rate.RECORDS, request)
    return record_of(match)
