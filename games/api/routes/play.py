"""A match that has started: what my seat sees, and its moves."""

from typing import Annotated

from ninja import Body, Router
from pydantic import Field

from games import clock
from games.api.access import Call, visible_table
from games.api.schemas.play import Accepted, Event, Events, View
from games.api.schemas.requests import SentOrder
from games.engine import Refusal, Refused
from games.engine.refusals import require
from games.history import present
from games.matches.play import submit
from games.models import Match
from games.people import tokens

from . import answers

EVENTS_A_PAGE = 500

Sequence = Annotated[int, Field(ge=0, le=1_000_000_000)]

router = Router(tags=["Play"])


@router.get("/tables/{slug:table_id}/view", response=answers(View))
def get_view(request: Call, table_id: str) -> View:
    """The match as my seat sees it, with its legal moves.

    It is a spectator's view if I have no seat, or while a match that is rated or does not allow
    bot accounts is in play.
    """
    return _view(request, _started(request, table_id))


@router.get("/tables/{slug:table_id}/events", response=answers(Events))
def list_events(request: Call, table_id: str, after: Sequence = 0) -> Events:
    """Up to 500 events that follow the sequence `after`, from the same seat as the view."""
    match = _started(request, table_id)
    seat, last = tokens.viewpoint(request.auth, match), after + EVENTS_A_PAGE
    rows = match.events.filter(sequence__range=(after + 1, last)).order_by("sequence")
    return Events(
        events=Event.after(after, (row.seen_by(seat) for row in rows)), more=match.sequence > last
    )


@router.post("/tables/{slug:table_id}/orders", response=answers(Accepted))
def submit_order(request: Call, table_id: str, order: Body[SentOrder]) -> Accepted:
    """Make a move. Sending the same `id` again is accepted, and does nothing."""
    received_at = clock.now()
    match = _started(request, table_id)
    if refusal := tokens.why_not_play(request.auth, match):
        raise Refused(refusal)
    submit(match.id, tokens.viewpoint(request.auth, match), order, received_at=received_at)
    return Accepted(accepted=order.id, view=_view(request, match))


def _started(request: Call, table_id: str) -> Match:
    match = visible_table(request, table_id)
    require(match.status != Match.Status.WAITING, Refusal.NOT_STARTED)
    return match


def _view(request: Call, match: Match) -> View:
    _, update = present.table_now(match.id, tokens.viewpoint(request.auth, match))
    return View.of(update.scene)
