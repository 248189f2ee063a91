"""The operations. A function's name is its `operationId`, and its docstring its description."""

from collections.abc import Sequence
from typing import Annotated, Any, TypeVar

from django.db.models import QuerySet
from pydantic import Field

from accounts.models import User
from games.api.errors import Error
from games.api.schemas.tables import Table, Tables
from games.models.match import MatchQuerySet

PAGE_SIZE = 50

PageNumber = Annotated[int, Field(ge=1, le=100_000)]
T = TypeVar("T")


def answers(schema: Any, status: int = 200) -> dict[Any, Any]:
    return {status: schema, frozenset({400, 401, 403, 404, 409, 413, 429, 503}): Error}


def paged(rows: "Sequence[T] | QuerySet[Any, T]", page: int) -> tuple[list[T], int | None]:
    """That page of them, and the number of the next if there is one."""
    start = (page - 1) * PAGE_SIZE
    found = list(rows[start : start + PAGE_SIZE + 1])
    return found[:PAGE_SIZE], page + 1 if len(found) > PAGE_SIZE else None


def page_of(matches: MatchQuerySet, page: int, reader: User) -> Tables:
    found, next_page = paged(matches.listed(), page)
    return Tables(tables=[Table.of(match, reader) for match in found], next_page=next_page)
