"""Daphne, changed so that it limits and times each socket's traffic, and writes more cheaply.

As it comes, Daphne answers pings without limit, keeps whatever a page fails to read, and hides ping
frames and times of arrival.
"""

import gc
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from daphne import server
from daphne.ws_protocol import WebSocketProtocol
from django.urls import reverse

from games import metrics
from games.sockets.limits import Allowance
from games.sockets.wire import PING_FRAMES

from . import arrivals
from .http_limits import LimitedChannel
from .large_files import ROOM_TO_SEND

MAX_UNSENT_BYTES = 256 * 1024  # This does not count what the kernel has already taken.
BYTES_A_SECOND, BYTES_BURST = 64 * 1024, 1024 * 1024
FRAMES_A_SECOND, FRAMES_BURST = 100, 1000  # Ping frames and fragments count too.

# On Windows, Python can watch only 512 sockets, and one more would stop the event loop for good.
MOST_CONNECTIONS = 480 if sys.platform == "win32" else None

_RETRY_SECONDS = 0.05
_EXTENSIONS: dict[str, object] = {PING_FRAMES: {}}


class Connection(WebSocketProtocol):  # type: ignore[misc]
    """Daphne's own class answers pings without limit, and keeps whatever a page fails to read."""

    def __init__(self) -> None:
        super().__init__()
        self._unsent = bytearray()
        self._arrived_ms = 0.0
        self._bytes = Allowance(BYTES_A_SECOND, BYTES_BURST)
        self._frames = Allowance(FRAMES_A_SECOND, FRAMES_BURST)

    def dataReceived(self, data: bytes) -> None:
        if self._bytes.spend(len(data)):
            self._arrived_ms = arrivals.arrived_ms(self.transport.getHandle())
            super().dataReceived(data)
        else:
            self._drop("flooding")

    def onFrameBegin(self) -> None:
        super().onFrameBegin()
        if not self._frames.spend():
            self._drop("flooding")

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        self.last_ping = time.time()  # Daphne pings a socket that has been silent since then.
        content = {"bytes": payload} if isBinary else {"text": payload.decode()}
        self._pass_on("websocket.receive", **content)

    def onPong(self, payload: bytes) -> None:
        self._pass_on("websocket.pong", bytes=payload)

    def _pass_on(self, kind: str, **content: object) -> None:
        if not self.muted:
            message = {"type": kind, "arrived_ms": self._arrived_ms, **content}
            self.application_queue.put_nowait(message)

    def handle_reply(self, message: dict[str, Any]) -> None:
        if "ping" in message:
            self.sendPing(message["ping"])
        super().handle_reply(message)

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Write on the loop's next turn. Twisted would add two system calls to every write."""
        if not self._unsent:
            server.twisted_loop.call_soon(self._flush)
        self._unsent += data

    def _flush(self) -> None:
        if not (self._unsent and self.transport.connected):
            return
        taken = self.transport.writeSomeData(self._unsent)
        if isinstance(taken, Exception):  # The next read will find that the connection is lost.
            self._unsent.clear()
            return
        del self._unsent[:taken]
        if len(self._unsent) > MAX_UNSENT_BYTES:
            self._drop("not_reading")
        elif self._unsent:
            server.twisted_loop.call_later(_RETRY_SECONDS, self._flush)

    def dropConnection(self, abort: bool = False) -> None:
        # Twisted would wait for ever for a page to read whatever the kernel has no room for.
        self._flush()
        stuck = bool(self._unsent)
        self._unsent.clear()
        super().dropConnection(abort or stuck)

    def _drop(self, why: str) -> None:
        if self.state != self.STATE_CLOSED:
            metrics.CUT_OFF.labels(why).inc()
            self._unsent.clear()
            self.dropConnection(abort=True)


class Server(server.Server):  # type: ignore[misc]
    def __init__(self, *arguments: Any, **options: Any) -> None:
        # With no timeout, as it would close a day-old socket with a code that means "for good".
        super().__init__(*arguments, websocket_timeout=-1, ready_callable=self._prepare, **options)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if scope["type"] == "websocket":
            scope["extensions"] = _EXTENSIONS
        else:
            scope["extensions"] = {ROOM_TO_SEND: protocol.channel.has_room.wait}
        return super().create_application(protocol, scope)

    def _prepare(self) -> None:
        self.http_factory.protocol = LimitedChannel
        self.http_factory.buildProtocol = partial(
            _if_there_is_room, self.http_factory.buildProtocol
        )
        self.ws_factory.protocol = Connection
        # Autobahn rounds this down to the second, so its usual 1 could lose a page's last frames.
        # The call would also undo Daphne's `allowNullOrigin`, and origins are ours to judge.
        self.ws_factory.setProtocolOptions(closeHandshakeTimeout=3, allowNullOrigin=True)


def _if_there_is_room(build_protocol: Callable[[object], object], address: object) -> object:
    """Given None, Twisted closes the new connection."""
    if MOST_CONNECTIONS is not None:
        watched = {*server.reactor.getReaders(), *server.reactor.getWriters()}
        if len(watched) >= MOST_CONNECTIONS:
            return None
    return build_protocol(address)


def warm_up() -> None:
    """Call this before listening, since after a restart every page is waiting to connect."""
    reverse("lobby")  # This imports all the views.
    # A full collection stops every table, so it should skip the program itself.
    gc.collect()
    gc.freeze()
