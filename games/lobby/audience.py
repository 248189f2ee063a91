"""Everyone on this server who has the lobby open."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from django.urls import reverse

from games.matches import announce
from games.pages.fragments import Fragment
from games.pages.shown import Parts
from games.people.screen.alerts import alerts_for, inbox_links
from games.sockets.audience import Audience, Go, users_of
from games.sockets.low_priority import low_priority
from games.sockets.wire import Closed

from .filters import Filters
from .listing import Listing
from .readers import Reader, readers
from .screen import own
from .screen.lists import lists, lists_for_guest


class LobbyPage(NamedTuple):
    reader: Reader
    filters: Filters
    as_guest: bool
    unsent: dict[str, Fragment]  # the reader's own parts, until they have been drawn


class LobbyAudience(Audience[Listing, LobbyPage]):
    rest_seconds = 0.4
    fresh_seconds = 1.5

    def groups(self) -> Iterable[str]:
        return [announce.LOBBY]

    def checks_per_review(self) -> int:
        """Just under three minutes. Every check finds all but a lost alert."""
        return 39

    def check(self) -> None:
        super().check()
        self.queue.add_once(self._look_for_changes)

    def read(self) -> Listing:
        return Listing()

    def read_readers(self, facts: Listing, pages: Sequence[Any]) -> dict[Any, LobbyPage]:
        users = users_of(pages)
        found, people = readers({user.pk for user in users.values()}), set(users.values())
        parts = {
            "alerts": alerts_for(people, "lobby/alerts.html"),
            "inbox": inbox_links(people),
            "mine": own.tables(found.values()),
        }
        drawn = {}
        for page, user in users.items():
            as_guest = user.is_guest or page.opened_as_guest
            unsent = {name: by_user[user.pk] for name, by_user in parts.items()}
            if as_guest:  # Their page may have no inbox.
                del unsent["inbox"]
            drawn[page] = LobbyPage(found[user.pk], page.filters, as_guest, unsent)
        return drawn

    def draw(self, facts: Listing, reader: LobbyPage) -> Parts:
        parts = {name: str(fragment) for name, fragment in reader.unsent.items()}
        reader.unsent.clear()
        if reader.as_guest:
            return {**parts, **lists_for_guest(reader.reader)}
        return {**parts, **lists(facts, reader.reader, reader.filters, self.once)}

    def way_out(self) -> Go:
        return Go(reverse("front"), Closed.NOT_FOUND)

    async def _look_for_changes(self) -> None:
        """Nobody tells the lobby whose turn it is, who is online, or what tournaments there are."""
        known = {page: each.reader for page, each in self.pages.items() if each}
        user_ids = {reader.user_id for reader in known.values()}
        latest = await low_priority(type(self).__name__, partial(readers, user_ids))
        for page, reader in known.items():
            if reader != latest[reader.user_id]:
                self.review(page)
        self.refresh()
