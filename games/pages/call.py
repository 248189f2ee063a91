"""The banner on every page that calls an entrant to their table."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Self

from django.urls import reverse
from django.utils.safestring import SafeString

from games.people.calls import Call

from .fragments import shared_html


class Banner(NamedTuple):
    """Only the last three states show. The others tell its script to listen or stay awake."""

    state: Literal["", "entered", "waiting", "expected", "soon", "dealt"] = ""
    key: str = ""  # of the match if it is dealt, or else of the tournament that is soon to be
    table: int = 0
    has_been: bool = False
    is_real: bool = False  # The key is then the tournament's, whose page says where to sit.

    @classmethod
    def of(cls, calls: Sequence[Call], path: str) -> Self:
        """For the page at `path`. Nobody is called to the table that they are at."""
        for call in calls:
            if call.match_id and reverse("table", args=[call.match_id]) != path:
                return cls("dealt", call.match_id, call.table, call.has_been)
        for call in calls:
            near = call.real_table_id in path or call.tournament_id in path
            if call.real_table_id and not near:
                return cls("dealt", call.tournament_id, call.table, has_been=True, is_real=True)
        for call in calls:
            if call.soon:
                return cls("soon", call.tournament_id)
        if any(call.waiting for call in calls):
            return cls("waiting")
        for call in calls:
            if call.must_check_in and call.tournament_id not in path:
                return cls("expected", call.tournament_id)
        return cls("entered") if calls else cls()

    @property
    def mark(self) -> str:
        """A page gives this to its socket, to say what it shows already."""
        return self.state + self.key

    def html(self) -> SafeString:
        return shared_html("parts/call.html", mark=self.mark, **self._asdict())
