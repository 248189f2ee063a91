"""A socket that sees each order through, over a line that may be playing tricks."""

import asyncio
import time
from collections.abc import Callable, Iterable
from typing import Any

from benchmarks.rig import Route, Socket, Table
from benchmarks.rig.page import Move

from .journal import ACCEPTED, NOT_FINAL, Frame, Journal, Reply, Sent
from .mischief import Mischief, Trick
from .reading import Shown, read

RESEND_SECONDS = 1


class Courier(Socket):
    """Unlike the page, which forgets a press, it repeats an order until it has an answer."""

    def __init__(
        self, table: Table, seat: int, route: Callable[[], Route], mischief: Mischief
    ) -> None:
        super().__init__(table, seat, route)
        self.journal = Journal(seat)
        self.pending: Sent | None = None
        self._mischief = mischief
        self._numbers: dict[str, int] = {}
        self._resending: asyncio.TimerHandle | None = None

    def on_answer(self, sent: Sent, code: str) -> None:
        """The pending order has had its answer."""

    def dispatch(self, move: Move, probe: bool = False) -> None:
        sent = self.pending = Sent(self.seat, self.order(move), time.time(), probe=probe)
        self.journal.orders[sent.order["id"]] = sent
        self._numbers[sent.order["id"]] = len(self._numbers) + 1
        self._resend_soon()
        if self._mischief.strikes(Trick.DROP_ORDERS):
            return
        if self._mischief.strikes(Trick.REPEAT_ORDERS):
            # Old copies turn up just when their kind of move is wanted again.
            earlier = (old for old in self.journal.orders.values() if old.accepted_at)
            alike = [old for old in earlier if old.move["type"] == move["type"]]
            for old in [*alike[:1], *alike[-1:], sent]:
                self._transmit(old)
        self._transmit(sent)
        if self._mischief.strikes(Trick.CUT_LINES):
            asyncio.get_running_loop().call_later(self._mischief.rng.uniform(0, 0.01), self.hang_up)

    def stop(self) -> None:
        if self._resending:
            self._resending.cancel()

    def read_out(self, changed: dict[str, str]) -> Iterable[Shown]:
        return (read(name, html) for name, html in changed.items())

    def on_frame(self, changed: dict[str, str]) -> None:
        parts = tuple(part for part in self.read_out(changed) if part.cards or part.entries)
        self.journal.frames.append(Frame(time.time(), self.page.sequence, self.page.step, parts))
        self.journal.tokens.add(self.page.token)

    def on_reply(self, reply: dict[str, Any]) -> None:
        if (words := read("reply", reply.get("text", ""))).cards:
            self.journal.frames.append(
                Frame(time.time(), self.page.sequence, self.page.step, (words,))
            )
        order_id = reply.get(ACCEPTED) or reply.get("id")
        if (sent := self.journal.orders.get(order_id or "")) is None:
            return
        code = reply.get("refused", ACCEPTED)
        newer = len(self._numbers) - self._numbers[sent.order["id"]]
        sent.replies.append(Reply(code, time.time(), newer))  # the server is held to it, even if
        if sent is not self.pending or code in NOT_FINAL:  # the player never hears
            return
        if len(sent.replies) > 1 or not self._mischief.strikes(Trick.DROP_REPLIES):
            self.pending = None
            self.on_answer(sent, code)

    def _transmit(self, sent: Sent) -> None:
        sent.copies += self.send(sent.order)

    def _resend_soon(self) -> None:
        if self._resending:
            self._resending.cancel()
        self._resending = asyncio.get_running_loop().call_later(RESEND_SECONDS, self.resend)

    def resend(self) -> None:
        if self.pending:
            self._transmit(self.pending)
            self._resend_soon()
