"""The matches that this web process has sockets on, kept in memory.

Memory is only ever a shortcut. A version is stored only on top of the revision that it came from,
and whatever is not an ordinary, allowed move is decided again by `play`, from the database.
"""

import asyncio
from dataclasses import replace
from datetime import datetime
from functools import partial

from games import background, clock
from games.background import Listener, Message, in_thread, switchboard, web_process
from games.referee import Order, Reflex

from . import announce, outages, play, presence, scribe, store, updates
from .sweep import set_aside_if_broken
from .versions import Version

tables: dict[str, "LiveTable"] = {}


def follow(match_id: str, listener: Listener, viewer: int | None) -> "LiveTable":
    """The listener is given the viewer's updates, and the table's other messages."""
    if match_id not in tables:
        tables[match_id] = LiveTable(match_id)
        switchboard.join(announce.table_group(match_id), tables[match_id].hear)
    tables[match_id].viewers[listener] = viewer
    return tables[match_id]


def unfollow(table: "LiveTable", listener: Listener) -> None:
    del table.viewers[listener]
    if not table.viewers:
        switchboard.leave(announce.table_group(table.match_id), table.hear)
        del tables[table.match_id]


class LiveTable:
    def __init__(self, match_id: str) -> None:
        self.match_id = match_id
        self.viewers: dict[Listener, int | None] = {}
        self.round_trips: dict[int, int] = {}
        self._company_changed = True
        self._version: Version | None = None
        self._turn = background.turn(match_id)
        self._reading = asyncio.Lock()
        self._cancel_timer = lambda: None

    @property
    def revision(self) -> int:
        return self._version.revision if self._version else -1

    def hear(self, message: Message) -> None:
        if message["type"] == "presence.changed":
            self._company_changed = True
        elif message["type"] != "table.changed":
            for listener in self.viewers:
                listener(message)
        elif self._version and message["revision"] == self.revision + 1:
            self._adopt(self._version.after(message))
        else:
            self.expect(message["revision"])

    def expect(self, revision: int) -> None:
        """That revision has been stored."""
        if revision > self.revision:
            web_process.spawn(partial(self.catch_up, revision))

    async def catch_up(self, revision: int = 0) -> None:
        """Read the match, unless that revision is known, and tell viewers what they missed."""
        async with self._reading:
            if self.revision >= revision:
                return
            known = self._version and self._version.referee.state.sequence
            version = await in_thread(self._read, known)
            if version.revision > self.revision:
                self._adopt(version)

    async def submit(
        self,
        seat: int | None = None,
        order: Order | None = None,
        reflex: Reflex | None = None,
        received_at: datetime | None = None,
    ) -> None:
        """As `play.submit`. A match's orders and timers take turns, in order of arrival."""
        at = received_at or clock.now()
        async with self._turn:
            if not await self._from_memory(at, order and play.receiving(seat, order, reflex)):
                await in_thread(self._from_the_database, seat, order, reflex, at)

    async def _from_memory(self, at: datetime, act: play.Act | None) -> bool:
        if self._company_changed:
            self._company_changed = False
            self.round_trips = await in_thread(presence.round_trips, self.match_id)
        before = self._version
        if not (before and before.deadline) or before.referee.tempo.correspondence:
            return False
        overdue = before.deadline <= at
        if (overdue or at - before.moved_at > outages.GAP) and not outages.ruled_out():
            return False

        referee = before.referee_at(at)
        referee.round_trips = self.round_trips.copy
        try:
            if play.rule_on(referee, act) or not store.is_ordinary(referee):
                return False
        except Exception:
            return False  # if it fails from the database too, the match is set aside
        after = before.followed_by(referee)
        if not referee.events and after.timing_json == before.timing_json:
            return act is None
        if not await scribe.store(after):
            overtaken = self._version is not before
            return overtaken and await self._from_memory(at, act)

        if after.revision > self.revision:
            self._adopt(after)
            if (wait := store.timer_for(after)) is not None:
                self._cancel_timer = web_process.later(
                    wait, partial(web_process.spawn, self.submit)
                )
        switchboard.send(announce.table_group(self.match_id), after.as_message())
        return True

    def _from_the_database(
        self, seat: int | None, order: Order | None, reflex: Reflex | None, at: datetime
    ) -> None:
        with set_aside_if_broken(self.match_id):
            play.submit(self.match_id, seat, order, reflex=reflex, received_at=at)

    def _read(self, after: int | None) -> Version:
        with set_aside_if_broken(self.match_id):
            return store.read(self.match_id, after)

    def _adopt(self, version: Version) -> None:
        before, self._version = self._version, version
        self._cancel_timer()  # whoever stored this has set the next
        if before is None:
            return
        news = version.referee.state.sequence - before.referee.state.sequence
        events = version.referee.events[-news:] if news else []
        viewers = updates.concerned(before, version, set(self.viewers.values()))
        seen = updates.for_viewers(replace(version.referee, events=events), viewers)
        for listener, viewer in self.viewers.items():
            if viewer in seen:
                listener(
                    {"type": "table.changed", "revision": version.revision, "update": seen[viewer]}
                )
