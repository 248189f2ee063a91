"""What is written on a pad, one line for each thing that happened at the table."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from games.engine import Card, Rules
from games.engine.cards import NUMBERS
from games.engine.deck import HAND_SIZE
from games.engine.rules import SEAT_COUNTS

MOST_LINES = 500  # Eight level players who race to 5000 play about 400 games.

Seat = Annotated[int, Field(ge=0, lt=SEAT_COUNTS[-1])]
# A loser's race cards cost the same in any race, so each may be written as its number alone.
Face = Card | Annotated[int, Field(ge=NUMBERS[0], le=NUMBERS[-1])]
Hand = Annotated[tuple[Face, ...], Field(max_length=HAND_SIZE)]


class Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)


class Won(Strict):
    type: Literal["won"] = "won"
    seat: Seat
    # They are in the order of the seats. A hand that does not count is empty, or left off the end.
    hands: tuple[Hand, ...] = Field((), max_length=SEAT_COUNTS[-1])


class Left(Strict):
    type: Literal["left"] = "left"
    seat: Seat


class Call(Strict):
    """A game was void, a timed match's minutes have passed, or the match ends as it stands."""

    type: Literal["void", "time", "end"]


Line = Won | Left | Call
_LINE: TypeAdapter[Line] = TypeAdapter(Annotated[Line, Field(discriminator="type")])
_RULES = TypeAdapter(Rules)


def read_lines(texts: Sequence[str]) -> list[Line]:
    """Each is one line, as JSON. Raise `ValueError` if they are not a pad."""
    if len(texts) > MOST_LINES:
        raise ValueError(f"A pad has at most {MOST_LINES} lines.")
    return [_LINE.validate_json(text) for text in texts]


def read_rules(text: str) -> Rules:
    """Raise `ValueError` if no table could have them."""
    return _RULES.validate_json(text, strict=True)
