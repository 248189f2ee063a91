"""The operations. A function's name is its `operationId`, and its docstring its description."""

from typing import Annotated, Any

from pydantic import Field

from accounts.models import User
from games.api.errors import Error
from games.api.schemas.tables import Table, Tables
from games.models.match import MatchQuerySet

PAGE_SIZE = 50

PageNumber = Annotated[int, Field(ge=1, le=100_000)]


def answers(schema: Any, status: int = 200) -> dict[Any, Any]:
    return {status: schema, frozenset({400, 401, 403, 404, 409, 413, 429, 503}): Error}


def page_of(matches: MatchQuerySet, page: int, reader: User) -> Tables:
    start = (page - 1) * PAGE_SIZE
    found = list(matches.listed()[start : start + PAGE_SIZE + 1])
    return Tables(
        tables=[Table.of(match, reader) for match in found[:PAGE_SIZE]],
        next_page=page + 1 if len(found) > PAGE_SIZE else None,
    )
