"""A tournament's open pages: kept up to date, and sent to their tables when a round is dealt."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from django.urls import reverse

from accounts import links
from games import clock
from games.matches import announce
from games.models import Tournament
from games.pages.shown import Parts
from games.people import chat
from games.rooms.screen.links import ways_in
from games.sockets.audience import Audience, Go, audiences, users_of
from games.sockets.consumer import SocketConsumer
from games.sockets.wire import Closed
from games.table.screen import undealt

from . import screen
from .screen import Reader, Reading


class TournamentConsumer(SocketConsumer):
    kind = "tournament"

    async def open(self, key: str) -> None:
        await self.join(TournamentAudience.of(key))


class OpenPage(NamedTuple):
    socket: TournamentConsumer
    reader: Reader
    site: str  # Its invitation begins with this, so pages that agree on it share one drawing.


class TournamentAudience(Audience[Reading, OpenPage]):
    rest_seconds = 0.2
    fresh_seconds = 2.0

    @classmethod
    def reading_for_request(cls, tournament: Tournament) -> Reading:
        """It borrows the overview that this server's open pages share, if that is current."""
        audience = audiences.get((cls, tournament.id))
        last = audience.facts if audience else None
        current = last and last.overview.tournament.revision == tournament.revision
        return screen.read(tournament, last.overview if last and current else None)

    def groups(self) -> Iterable[str]:
        return [announce.tournament_group(self.key)]

    def check(self) -> None:
        """Nothing is announced when check-in opens, and the news of a deal may have been lost."""
        super().check()
        if self.facts:
            tournament = self.facts.overview.tournament
            deal_is_due = tournament.next_round_at and tournament.next_round_at <= clock.now()
            if deal_is_due or tournament.takes_check_ins != self.facts.may_check_in:
                self.refresh()

    def read(self) -> Reading | None:
        tournament = Tournament.objects.filter(pk=self.key).first()
        return screen.read(tournament) if tournament else None

    def read_readers(
        self, facts: Reading, pages: Sequence[TournamentConsumer]
    ) -> Mapping[TournamentConsumer, OpenPage]:
        users = users_of(pages)
        welcome = set(facts.overview.tournament.open_among(set(users.values())))
        listeners = chat.listeners(users.values())
        return {
            page: OpenPage(
                page,
                Reader.of(user, listeners[user.pk], page.query),
                links.absolute("", page.as_request()),
            )
            for page, user in users.items()
            if user in welcome
        }

    def draw(self, facts: Reading, page: OpenPage) -> Parts | Go:
        socket, reader, site = page
        overview, user_id = facts.overview, reader.user.pk
        tournament, table = overview.tournament, overview.table_of(user_id)
        is_newcomer = not (overview.entry_of(user_id) or user_id in facts.organisers)
        if is_newcomer and tournament.organiser_id in reader.listener.estranged:
            return self.way_out()  # as `Tournament.objects.unblocked_for` has it
        is_new = tournament.is_live and overview.rounds_dealt > reader.round_seen
        if table and is_new and not table.is_real:
            users = [entry.user_id for entry in table.entries]
            places = undealt.places(len(users), users.index(user_id))
            more = {"match": table.match_id, "seats": len(users), "places": places}
            # Without these, the page passes over an undealt table that has older terms.
            is_current = reader.tables_mark in (None, overview.tables_mark)
            return Go(reverse("table", args=[table.match_id]), more=more if is_current else {})
        in_full = reader.wants_all
        shared = self.once(in_full, lambda: screen.shared(overview, in_full))
        invitation = self.once(site, lambda: str(ways_in(socket.as_request(), tournament)))
        return {**shared, **screen.own(facts, reader), "ways_in": invitation}

    async def show(self, page: TournamentConsumer, drawn: Parts | Go) -> None:
        if isinstance(drawn, Go):
            self.leave(page)  # so that the next change does not send it on a second time
        await super().show(page, drawn)

    def way_out(self) -> Go:
        return Go(reverse("front"), Closed.NOT_FOUND)
