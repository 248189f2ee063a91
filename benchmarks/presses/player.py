"""A scripted player at a real page, who takes a person's time over every press."""

import asyncio
import time
from dataclasses import dataclass
from typing import Any

from playwright.async_api import Page

from games.bots.outlook import least_useful, outlook
from games.engine import STANDARD_DECK, Card, Cards
from games.engine.cards import in_order, without

PRESS_SECONDS = 0.6  # to see, decide and move
PATIENCE_MS = 25_000  # less than a turn's clock, so that a lost press fails the run

# What the page now asks of its player, or null while there is nothing to press.
_ASKED = """(answered) => {
  const find = (selector) => document.querySelector(selector);
  const cards = (selector) => [...document.querySelectorAll(selector)].map((c) => c.dataset.card);
  const { stage, step, automatic } = find("#frame").dataset;
  if (stage === "over") return { kind: "over" };
  const open = ["declare", "discard", "give", "draw", "pass"].find((kind) =>
    find(`.action.${kind}:is([data-move], [data-plays-pick])`));
  if (!open || find(`.with-auto_${automatic}`) || answered === `${step} ${open}`) return null;
  return {
    kind: open,
    moment: `${step} ${open}`,
    hand: cards("#hand .card"),
    playable: cards(".slot:is([data-pick], [data-opens]) .card"),
    offer: cards(".action.guar .card")[0],
  };
}"""
_MIDDLE = """(selector) => {
  const { left, top, width, height } = document.querySelector(selector).getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}"""


@dataclass
class Tally:
    turns: int = 0
    presses: int = 0
    seconds: float = 0
    waiting_seconds: float = 0


class Player:
    def __init__(self, page: Page, flicks: bool) -> None:
        self.page, self.flicks, self.tally = page, flicks, Tally()

    async def play_a_game(self) -> Tally:
        began, answered = time.monotonic(), ""
        while True:
            idle_since = time.monotonic()
            found = await self.page.wait_for_function(_ASKED, arg=answered, timeout=PATIENCE_MS)
            asked = await found.json_value()
            self.tally.waiting_seconds += time.monotonic() - idle_since
            if asked["kind"] == "over":
                self.tally.seconds = time.monotonic() - began
                return self.tally
            answered = asked["moment"]
            await self._answer(asked)

    async def _answer(self, asked: dict[str, Any]) -> None:
        kind, hand = asked["kind"], in_order(map(Card, asked["hand"]))
        if kind in ("draw", "pass"):
            wanted = asked.get("offer") and _helps(Card(asked["offer"]), hand)
            await self._tap("#main" if wanted else "#side")
        elif kind == "declare":
            self.tally.turns += 1
            await self._tap("#main")
        elif kind == "discard" and (attack := next((c for c in hand if c.is_attack), None)):
            self.tally.turns += attack is not Card.STEAL_1  # after which the turn goes on
            await self._attack(attack, without(hand, attack))
        else:
            self.tally.turns += kind == "discard"
            spare = _in_hand(least_useful(hand, map(Card, asked["playable"]), STANDARD_DECK))
            if self.flicks:
                await self._drag(spare, "#offer")
            else:
                await self._tap(spare)
                await self._tap("#main")

    async def _attack(self, card: Card, rest: Cards) -> None:
        if self.flicks:
            await self._drag(_in_hand(card), "#seat-1")
        else:
            await self._tap(_in_hand(card))
        if card is Card.SWAP_CARD:
            await self._tap(f"dialog[open] [value={least_useful(rest, rest, STANDARD_DECK)}]")
        if card is Card.SWAP_CARD or not self.flicks:
            await self._tap("dialog[open] .victims button")

    async def _tap(self, selector: str) -> None:
        """Where it is, even if the table has moved on meanwhile, as a thumb would."""
        await self.page.mouse.click(*await self._reach(selector))

    async def _drag(self, selector: str, onto: str) -> None:
        mouse = self.page.mouse
        await mouse.move(*await self._reach(selector))
        await mouse.down()
        await mouse.move(*await self._middle(onto), steps=4)
        await mouse.up()

    async def _reach(self, selector: str) -> tuple[float, float]:
        self.tally.presses += 1
        point, _ = await asyncio.gather(self._middle(selector), asyncio.sleep(PRESS_SECONDS))
        return point

    async def _middle(self, selector: str) -> tuple[float, float]:
        x, y = await self.page.evaluate(_MIDDLE, selector)
        return x, y


def _helps(card: Card, hand: Cards) -> bool:
    return outlook((*hand, card), STANDARD_DECK).mustered > outlook(hand, STANDARD_DECK).mustered


def _in_hand(card: Card) -> str:
    return f"#hand [data-card={card}]"
