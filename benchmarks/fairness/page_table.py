"""A table whose racers claim from browsers. Scripted sockets make every other move."""

import asyncio
from collections.abc import Mapping, Sequence
from itertools import combinations
from random import Random

from benchmarks.rig import Table
from benchmarks.rig.page import Move
from games.engine import best_combination, parse_card

from .heats import Schedule, Times, reactions
from .racer import Racer
from .races import Reactions
from .table import Player, RaceTable

THINKING_SECONDS = 0.4  # between the discarder's draw and discard


class PageTable(RaceTable):
    def __init__(
        self, table: Table, ports: Sequence[int], racers: Mapping[int, Racer], schedule: Schedule
    ) -> None:
        super().__init__(table, ports)
        self._racers, self._schedule, self._rng = racers, schedule, Random(0)
        self._racing: dict[int, asyncio.Task[Times]] = {}
        self.plans: list[Reactions] = []
        self.pages: list[dict[int, Times]] = []

    async def _contest(self, plan: Reactions) -> Reactions:
        sequence = self._awaited().page.sequence
        setting = (racer.do(racer.get_set, sequence) for racer in self._racers.values())
        await asyncio.gather(*setting, asyncio.sleep(THINKING_SECONDS))
        await self._discard(plan)
        self.plans.append(plan)
        self.pages.append({seat: await racing for seat, racing in self._racing.items()})
        pressed = reactions(self.pages[-1])
        self._schedule.ran(plan, pressed)
        return pressed

    def _poise(self, racer: Player, reaction_ms: float) -> None:
        own = self._racers[racer.seat]
        self._racing[racer.seat] = asyncio.create_task(own.do(own.race, reaction_ms))

    def _choose(self, discards: Sequence[Move]) -> Move:
        """One that leaves no racer with an army, since Guar! would then end the game."""

        def armies(move: Move) -> int:
            hands = [self.players[seat].page.hand for seat in self._racers]
            for hand in hands:
                if len(hand) > 5:
                    hand.remove(move["card"])
                else:
                    hand.append(move["card"])
            fives = (five for hand in hands for five in combinations(map(parse_card, hand), 5))
            return sum(best_combination(five) is not None for five in fives)

        return min(self._rng.sample(discards, len(discards)), key=armies)
