"""Bodies of requests."""

import json
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from games.referee import Order

from . import Received


def _as_order(sent: Any) -> Order:
    """Read as the sockets read it: an order's strict types make sense only of JSON itself."""
    return Order.model_validate_json(json.dumps(sent))


SentOrder = Annotated[Order, BeforeValidator(_as_order)]


class NewTable(Received):
    """The preset gives the terms, and any that are named here replace its own."""

    preset: Literal["single", "short", "classic", "calm"] = "short"
    seats: Annotated[int, Field(ge=2, le=8)] = 4
    visibility: Literal["public", "private"] = "public"
    title: str = ""
    """Up to 40 characters."""
    spectators: bool = True
    victory: Literal["first_to", "lowest_score", "race_to"] | None = None
    victory_figure: int | None = None
    """1 to 20 wins or games, or 50 to 5,000 points."""
    turn_hours: int = 0
    """12, 24, 72 or 168 for correspondence, which ignores the next three."""
    turn_seconds: int | None = None
    """15, 30, 60 or 120."""
    claims: Literal["race", "sealed"] | None = None
    window_seconds: int | None = None
    """1 to 5 for a race. 5, 10, 15, 20 or 30 for sealed claims."""
    allows_leave: bool = True
    deck_lowest: int | None = None
    deck_highest: int | None = None
    deck_copies: int | None = None


class Invitation(Received):
    name: Annotated[str, Field(max_length=100)]
