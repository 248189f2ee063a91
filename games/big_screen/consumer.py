"""A big screen's socket. Its link stands in for a login, and it only ever spectates."""

from django.urls import reverse
from django.utils import translation

from games.engine import SPECTATOR
from games.models import BigScreen
from games.sockets.audience import Go
from games.sockets.batched_lookup import BatchedLookup
from games.sockets.consumer import SocketConsumer
from games.sockets.follower import Follower
from games.sockets.logins import Login
from games.sockets.wire import Closed
from games.table.audience import TableAudience

from . import screen
from .audience import BigScreenAudience
from .revoking import link_group

NOBODY = Login(user_id=0, time_zone="")

_links = BatchedLookup(lambda keys: BigScreen.objects.in_bulk(keys, field_name="key"))


class BigScreenConsumer(SocketConsumer):
    kind = "big_screen"
    audience: BigScreenAudience
    login = NOBODY
    _table: TableAudience | None = None
    _felt_drawn = False  # A page that reconnects still has the felt from its last socket.

    @property
    def holder(self) -> str:
        return link_group(self.link)

    @property
    def key(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["key"])

    async def identify(self) -> None:
        if link := await _links.find(self.key):
            self.link = link
        else:
            await self.go(Go("", Closed.NOT_FOUND))

    async def open(self, key: str) -> None:
        await self.open_on(self.link.subject_id)

    async def open_on(self, subject_id: str) -> None:
        """A series' screen goes from week to week on one socket, and so stays full and awake."""
        if self.wire.is_open:
            await self.join(BigScreenAudience.of(subject_id))
            await self.change_table()

    async def change_table(self) -> None:
        """Put on the felt whichever match its audience now follows, or else clear it."""
        if not (self.wire.is_open and self.audience.facts) or self.audience.facts.moved_to:
            return
        match = self.audience.facts.followed
        if self._felt_drawn and (match and match.id) == (self._table and self._table.key):
            return
        if self.follower and self._table:
            self.follower.unfollow()
            await self._table.to_spectators.caught_up()  # or a late frame would land on the next
        self.follower, self._table, self._felt_drawn = None, None, True
        with translation.override(self.language):
            await self.wire.say(screen.empty_felt(match))
        if match:
            self.follower, self._table = Follower(self, SPECTATOR), TableAudience.of(match.id)
            await self._table.follow(self.follower, match)
            self._table.refresh()  # which tells it who is away

    async def go(self, away: Go) -> None:
        """It only ever goes to its own address, which says that it has been switched off."""
        await super().go(away._replace(path=reverse("big_screen", args=[self.key])))

    async def rewound(self) -> None:
        await self.wire.close(Closed.REWOUND)
