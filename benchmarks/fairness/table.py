"""A table of four: two who race for each card that the other two discard."""

import asyncio
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from benchmarks.rig import Socket, Table
from benchmarks.rig.page import Move

from .races import FAR, NEAR, Reactions

PATIENCE_SECONDS = 20
PINGS_BEFORE_PLAY = 4  # the opening three, and one to show that those were answered
# An answer that comes after the race was settled.
BEATEN = ("too_late", "stale", "window_closed", "nothing_to_claim")


class RunFailed(Exception):
    """The races did not go as planned, so their results would mean nothing."""


class Player(Socket):
    def __init__(self, table: Table, seat: int, port: int, changed: asyncio.Event) -> None:
        super().__init__(table, seat, port)
        self.pong_delay_ms = self.reaction_ms = 0.0
        self.pings = self.unanswered = 0
        self.fault = ""
        self._changed = changed
        self._arrived = 0.0
        self._poised: tuple[Move, float] | None = None

    def play(self, move: Move) -> None:
        self.unanswered += 1
        self.send(self.order(move))

    def answer_next_discard(self, move: Move, after_ms: float) -> None:
        self.unanswered += 1
        self._poised = move, after_ms

    async def round_trip_ms(self) -> float:
        assert self._connection
        return await (await self._connection.ping()) * 1000

    def receive(self, text: str) -> None:
        self._arrived = time.monotonic()
        is_ping = text.startswith('{"ping"')
        self.pings += is_ping
        if is_ping and self.pong_delay_ms:
            asyncio.get_running_loop().call_later(self.pong_delay_ms / 1000, super().receive, text)
        else:
            super().receive(text)
        self._changed.set()

    def on_frame(self, changed: dict[str, str]) -> None:
        if self._poised and self.page.token:
            (move, after_ms), self._poised = self._poised, None
            due = self._arrived + after_ms / 1000
            asyncio.get_running_loop().call_at(due, self._press, self.order(move), self._arrived)

    def on_reply(self, reply: dict[str, Any]) -> None:
        self.unanswered -= 1
        if "accepted" not in reply and reply.get("refused") not in BEATEN:
            self.fault = f"Seat {self.seat} was sent {reply}."

    def on_lost(self) -> None:
        self.fault = f"Seat {self.seat} lost its connection."
        self._changed.set()

    def _press(self, order: dict[str, Any], seen: float) -> None:
        self.reaction_ms = (time.monotonic() - seen) * 1000
        self.send(order)


class RaceTable:
    player_class = Player

    def __init__(self, table: Table, ports: Sequence[int]) -> None:
        self._changed = asyncio.Event()
        self.players = [
            self.player_class(table, seat, port, self._changed) for seat, port in enumerate(ports)
        ]
        self.round_trips: dict[int, list[float]] = {FAR: [], NEAR: []}

    async def play(self, plans: Iterable[Reactions]) -> list[Reactions]:
        """Returns the reactions that the players really had."""
        listening = [asyncio.create_task(player.run()) for player in self.players]
        try:
            await self._until(lambda player: player.pings >= PINGS_BEFORE_PLAY)
            for player in self.players:
                player.send({"looking": True})

            self._awaited().play({"type": "draw"})
            await self._until(lambda player: player.page.stage == "acting")
            reactions = [await self._race(plan) for plan in plans]
            for seat, trips in self.round_trips.items():
                trips += [await self.players[seat].round_trip_ms() for _ in range(3)]
            return reactions
        finally:
            for task in listening:
                task.cancel()
            await asyncio.wait(listening)

    async def _race(self, plan: Reactions) -> Reactions:
        if self._awaited().seat in plan:  # nobody races for a racer's own discard
            await self._discard({})
        return await self._contest(plan)

    async def _contest(self, plan: Reactions) -> Reactions:
        await self._discard(plan)
        return {seat: self.players[seat].reaction_ms for seat in plan}

    async def _discard(self, plan: Reactions) -> None:
        """Returns when the next player holds six cards."""
        holder = self._awaited()
        step, after = holder.page.step, (holder.seat + 1) % len(self.players)
        for player in self.players:
            if player.seat in plan:
                self._poise(player, plan[player.seat])
            elif player is not holder:
                player.answer_next_discard({"type": "draw" if player.seat == after else "pass"}, 0)
        holder.play(self._choose([m for m in holder.page.moves() if m["type"] == "discard"]))
        await self._until(lambda p: p.page.step > step and p.page.stage == "acting")

    def _poise(self, racer: Player, reaction_ms: float) -> None:
        racer.answer_next_discard({"type": "claim"}, reaction_ms)

    def _choose(self, discards: Sequence[Move]) -> Move:
        return discards[0]

    def _awaited(self) -> Player:
        return next(player for player in self.players if "my-move" in player.page.frame)

    async def _until(self, ready: Callable[[Player], bool]) -> None:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                while True:
                    if fault := next((p.fault for p in self.players if p.fault), ""):
                        raise RunFailed(fault)
                    if all(ready(player) and not player.unanswered for player in self.players):
                        return
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            raise RunFailed(f"Table {self.players[0].table.id} stood still.") from None
