"""Fields that the first stored format lacks."""

from dataclasses import field
from functools import partial
from operator import eq
from typing import Any, TypeVar

T = TypeVar("T")


def addition(default: T, **options: Any) -> T:
    """Stored only when it is not `default`, so a printed match is written as it always was."""
    made: T = field(default=default, metadata={"exclude_if": partial(eq, default)}, **options)
    return made
