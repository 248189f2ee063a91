"""The regular work for a web process's sockets. They all share each timer and each query.

A message may be lost. A server that sees a gap in the revisions reads what it missed. Every second
it also asks the database about its quiet tables, and without Redis it asks five times a second
about all of them. If the database has lost moves, as after a failover, the table is read again and
its pages reload. A revision may then be used twice, so a version is known by its time as well.
"""

import asyncio
from collections.abc import Awaitable, Callable
from itertools import count, cycle
from typing import Protocol

from django.utils import translation

from accounts.models import SiteSettings
from games.background import RESTORED, Message, faults, in_thread, switchboard, web_process
from games.live import tables
from games.matches import presence, store
from games.pages.announcement import announcement

from . import calling, leases, reconnect_burst
from .audience import Page, audiences
from .logins import valid_logins

PING_SECONDS = 1.5
# Each check covers logins, audiences and calls, and either the leases or the announcement.
CHECK_SECONDS = 4.5
LOOK_SECONDS = 1.0  # This often, the database is asked for moves that were never announced.
LOOKS_WITHOUT_REDIS = 5  # It is asked this many times as often without Redis, so play goes on.

_SLICES = 10  # Sockets are pinged in this many groups, so that no burst of pings holds up a move.


class Socket(Page, Protocol):
    session: str | None
    announcement: int | None
    caller: calling.Caller | None

    async def beat(self) -> None: ...

    async def review(self) -> None: ...


_slices: list[dict[Socket, None]] = [{} for _ in range(_SLICES)]
_next_slice = cycle(_slices)


def enrol(socket: Socket) -> None:
    next(_next_slice)[socket] = None
    switchboard.join(RESTORED, _restored)
    for service in (_ping, _check, _look):
        web_process.keep_running(service)


def discharge(socket: Socket) -> None:
    for sockets in _slices:
        sockets.pop(socket, None)


def everyone() -> list[Socket]:
    return [socket for sockets in _slices for socket in sockets]


def _restored(_: Message) -> None:
    for audience in audiences.values():
        audience.review_soon()


async def _ping() -> None:
    loop = asyncio.get_running_loop()
    due = loop.time()
    for number in count():
        due = max(due + PING_SECONDS / _SLICES, loop.time())
        await asyncio.sleep(due - loop.time())
        for socket in tuple(_slices[number % _SLICES]):
            await _try(socket.beat)


async def _check() -> None:
    for number in count():
        await asyncio.sleep(CHECK_SECONDS)
        await _try(_check_audiences)
        await _try(_check_logins)
        await _try(_check_calls)
        await _try(leases.extend if number % 2 else _check_announcement)


async def _look() -> None:
    while True:
        await asyncio.sleep(LOOK_SECONDS / (LOOKS_WITHOUT_REDIS if switchboard.cut_off else 1))
        await _try(_look_for_moves)
        await _try(_look_for_absences)


async def _try(work: Callable[[], Awaitable[None]]) -> None:
    try:
        await work()
    except Exception as error:
        faults.report("upkeep", error)


async def _check_audiences() -> None:
    for audience in audiences.values():
        audience.check()


async def _check_logins() -> None:
    held = {socket: socket.session for socket in everyone() if socket.session}
    logins = await in_thread(valid_logins, set(held.values())) if held else {}
    for socket, session in held.items():
        if socket.wire.is_open and logins.get(session) != socket.login:
            web_process.begin(socket.review)


async def _check_calls() -> None:
    await calling.check([each.caller for each in everyone() if each.caller and each.wire.is_open])


async def _check_announcement() -> None:
    if not any(_slices):
        return
    latest = await in_thread(SiteSettings.current)
    for socket in everyone():
        # Only a later one is sent, since a page may have been made after that was read.
        if socket.announcement is not None and socket.announcement < latest.announcement_number:
            socket.announcement = latest.announcement_number
            with translation.override(socket.language):
                html = str(announcement(latest, {}))
            await socket.wire.say(html)


async def _look_for_moves() -> None:
    everywhere = switchboard.cut_off
    quiet = {each: each.stamp for each in tables.tables.values() if everywhere or not each.moved}
    for each in tables.tables.values():
        each.moved = False
    stored = await in_thread(store.stamps, [each.match_id for each in quiet]) if quiet else {}
    for table, known in quiet.items():
        if table.listeners:
            table.compare(known, stored.get(table.match_id))


async def _look_for_absences() -> None:
    if reconnect_burst.is_on():  # Pages are still coming back, and would seem to be away.
        return
    changed = {pk: each for pk, each in tables.tables.items() if each.connections_changed}
    for table in changed.values():
        table.connections_changed = False
    connected = await in_thread(presence.connected, list(changed)) if changed else {}
    for match_id, seats in connected.items():
        changed[match_id].note_connected(seats)
