"""The open consoles of one tournament, kept up to date."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from django.urls import reverse

from games import clock
from games.background import Message, switchboard
from games.matches import announce
from games.models import Tournament
from games.pages.shown import Parts
from games.sockets.audience import Audience, Go
from games.sockets.consumer import SocketConsumer
from games.sockets.wire import Closed
from games.tournaments import overview
from games.tournaments.overview import Overview

from . import screen, whereabouts
from .whereabouts import Lines, Whereabouts

# Each server tells of its pages at every heartbeat. One between two pages may miss a beat.
SILENCE_MS = 12_000


class Reading(NamedTuple):
    overview: Overview
    whereabouts: Whereabouts
    organisers: frozenset[int]


class ConsoleConsumer(SocketConsumer):
    kind = "console"

    async def open(self, key: str) -> None:
        await self.join(ConsoleAudience.of(key))


class ConsoleAudience(Audience[Reading, int]):
    """A reader is a user's id."""

    rest_seconds = 1.0

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self._since_ms = clock.monotonic_ms()
        self._heard: dict[int, tuple[float, bool]] = {}  # by user: when, and whether poorly
        self._lines = Lines()

    def groups(self) -> Iterable[str]:
        return [announce.tournament_group(self.key), announce.lines_group(self.key)]

    def hear(self, message: Message) -> None:
        if message["type"] == "lines":
            now, lines = clock.monotonic_ms(), message["lines"]
            good = {user_id for user_id, is_poor in lines if not is_poor}
            self._heard |= {user_id: (now, user_id not in good) for user_id, _ in lines}
        elif message["type"] != "chat.changed":
            self.refresh()

    def check(self) -> None:
        """Nothing is announced when someone goes quiet, or when a table moves on."""
        self.refresh()

    async def before_reading(self) -> None:
        await super().before_reading()
        limit = clock.monotonic_ms() - SILENCE_MS
        is_poor = {user_id: poor for user_id, (at, poor) in self._heard.items() if at > limit}
        self._lines = Lines(is_poor, self._since_ms <= limit and not switchboard.cut_off)

    def read(self) -> Reading | None:
        if (tournament := Tournament.objects.filter(pk=self.key).first()) is None:
            return None
        last = self.facts.overview if self.facts else None
        if last is None or last.tournament.revision != tournament.revision:
            last = overview.of(tournament)
        return Reading(last, whereabouts.of(last, self._lines), tournament.organisers())

    def read_readers(
        self, facts: Reading, pages: Sequence[ConsoleConsumer]
    ) -> Mapping[ConsoleConsumer, int]:
        return {page: page.login.user_id for page in pages}

    def draw(self, facts: Reading, reader: int) -> Parts | Go:
        owns, entry = reader in facts.organisers, facts.overview.entry_of(reader)
        if not (owns or (entry and entry.helps)):
            return self.way_out()
        return self.once(
            owns, lambda: screen.parts(facts.overview, facts.whereabouts, facts.organisers, owns)
        )

    def way_out(self) -> Go:
        return Go(reverse("front"), Closed.NOT_FOUND)
