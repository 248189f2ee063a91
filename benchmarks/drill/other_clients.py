"""Those at a table who are not players on a page: a spectator, and a program."""

import json
from collections.abc import Iterable
from typing import Any

from benchmarks.rig import Page, Player
from benchmarks.rig.page import Move

from .player import ScriptedPlayer
from .reading import Shown, cards_in


class Spectator(ScriptedPlayer):
    def __init__(self, person: Player, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._person = person

    def handshake(self) -> tuple[str, dict[str, str]]:
        return f"{self.table.path}?lang=en", {"Cookie": self._person.cookie}


class ViewAsPage(Page):
    """The API's view, answering what a page would be asked."""

    view: dict[str, Any]

    def take(self, view: dict[str, Any]) -> None:
        self.view, self.sequence, self.step = view, view["sequence"], view["step"]
        self.frame = {"stage": view["stage"], "token": view["token"]}
        if clock := view["countdown"]:
            self.frame |= {"countdown": clock["kind"], "total": clock["total_ms"]}

    @property
    def hand(self) -> list[str]:
        return self.view["hand"]

    @property
    def offer(self) -> str | None:
        return self.view["offer"] and self.view["offer"]["card"]

    def moves(self, *names: str) -> list[Move]:
        return [move for move in self.view["legal_moves"] if move["type"] != "resign"]


class Program(ScriptedPlayer):
    page: ViewAsPage

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.page = ViewAsPage()

    def handshake(self) -> tuple[str, dict[str, str]]:
        token = self.table.players[self.seat].cookie
        return f"/ws/v1/tables/{self.table.id}/", {"Authorization": token}

    def on_reply(self, reply: dict[str, Any]) -> None:
        if "view" not in reply:
            super().on_reply(reply)
            return
        self.page.take(reply["view"])
        self.live.set()
        self.on_frame({"frame": json.dumps(reply)})

    def read_out(self, changed: dict[str, str]) -> Iterable[Shown]:
        return read_change(json.loads(changed["frame"]))


def read_change(change: dict[str, Any]) -> Iterable[Shown]:
    """Under the names of the fragments that may show the same cards."""
    view = change["view"] | {"token": ""}  # which is random, so now and then it spells a card
    hand, claimed = tuple(sorted(view["hand"])), _cards(view.pop("claimed"))
    own = [view.pop(name) for name in ("hand", "gained", "legal_moves", "standing_orders")]
    told = [(event["type"], _cards(event | {"result": None})) for event in change["events"]]
    yield Shown("hand", _cards(own), hand=hand)
    yield Shown("log", entries=tuple(reversed(told)))
    yield Shown("log", entries=(("claimed", claimed),) if claimed else ())
    yield Shown("result", _cards(view.pop("last_game")))
    yield Shown("offer", _cards(view))


def _cards(value: object) -> frozenset[str]:
    return cards_in(json.dumps(value))
