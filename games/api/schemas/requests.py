"""Bodies of requests."""

import json
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from games.engine.cards import NUMBERS
from games.forms.table import RACE_SECONDS, SEALED_SECONDS, TURN_SECONDS
from games.models.match import MAX_TITLE_LENGTH
from games.referee import TURN_HOURS, Order

from . import Received


def _as_order(sent: Any) -> Order:
    """Read as the sockets read it: an order's strict types make sense only of JSON itself."""
    return Order.model_validate_json(json.dumps(sent))


SentOrder = Annotated[Order, BeforeValidator(_as_order)]


def _one_of(*choices: int) -> Any:
    """For the document only: the form does the checking."""
    return Field(json_schema_extra={"enum": [*dict.fromkeys(choices)]})


class NewTable(Received):
    """The preset gives the terms, and any that are named here replace its own."""

    preset: Literal["single", "short", "classic", "calm"] = "short"
    seats: Annotated[int, Field(ge=2, le=8)] = 4
    visibility: Literal["public", "private"] = "public"
    title: Annotated[str, Field(json_schema_extra={"maxLength": MAX_TITLE_LENGTH})] = ""
    spectators: bool = True
    victory: Literal["first_to", "lowest_score", "race_to"] | None = None
    victory_figure: int | None = None
    """1 to 20 wins or games, or 50 to 5,000 points."""
    turn_hours: Annotated[int, _one_of(0, *TURN_HOURS)] = 0
    """0 to play live. Correspondence ignores the next three."""
    turn_seconds: Annotated[int, _one_of(*TURN_SECONDS)] | None = None
    claims: Literal["race", "sealed"] | None = None
    window_seconds: Annotated[int, _one_of(*RACE_SECONDS, *SEALED_SECONDS)] | None = None
    """Up to 5 for a race, and from 5 for sealed claims."""
    allows_leave: bool = True
    deck_lowest: Annotated[int, _one_of(*NUMBERS)] | None = None
    deck_highest: Annotated[int, _one_of(*NUMBERS)] | None = None
    """A deck spans at least five numbers, and leaves ten cards after the deal."""
    deck_copies: Annotated[int, _one_of(1, 2)] | None = None


class Invitation(Received):
    name: Annotated[str, Field(max_length=100)]
