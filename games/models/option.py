"""What is known of one table option. They are declared in `table_options.py`."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from django.db.models import Field
from django_stubs_ext import StrOrPromise


class Kind(Enum):
    """A term is an option that changes how the match is played, so players must agree to it."""

    PRESET_TERM = auto()  # a preset sets it, and the form asks for it only under "Custom"
    HOUSE_RULE = auto()  # a set of house rules gives it, and the form asks only under "Custom"
    TERM = auto()  # the form asks for it whatever the preset
    OTHER = auto()  # such as who may come; folded away at the end of the form


@dataclass(frozen=True, slots=True)
class Option:
    field: "Field[Any, Any]"
    kind: Kind
    pace: str | None
    tag: StrOrPromise | None
    by_hand: bool

    @property
    def name(self) -> str:
        return self.field.name

    @property
    def default(self) -> Any:
        return self.field.get_default()

    @property
    def choices(self) -> dict[Any, StrOrPromise]:
        return dict(self.field.flatchoices)

    @property
    def is_term(self) -> bool:
        return self.kind is not Kind.OTHER

    def applies_at(self, pace: str) -> bool:
        return self.pace in (None, pace)
