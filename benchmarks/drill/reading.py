"""Finding every card in a text, however it is written. It shares no code with the screens."""

import re
from dataclasses import dataclass
from functools import lru_cache

from benchmarks.rig.page import pictures

Cards = frozenset[str]

_SPECIALS = {
    "Potion": "POTION",
    "Skull": "SKULL",
    "Swap a card": "SWAP_CARD",
    "Swap hands": "SWAP_HANDS",
    **{f"Steal {n}": f"STEAL_{n}" for n in (1, 2, 3)},
}
_NUMBER = r"(1[0-2]|[1-9])\b"
_NOTATION = re.compile(rf"\b(?:[HDEOB](?:1[0-2]|[1-9])|{'|'.join(_SPECIALS.values())})\b")
_SPECIAL_NAME = re.compile(rf"\b(?:{'|'.join(_SPECIALS)})\b")
_RACE_NAME = re.compile(rf"\b(Human|Dwarf|Elf|Orc|Barbarian) {_NUMBER}")
_LAYERS = re.compile(rf"#frame-([HDEOB])\"[^#]*#unit-{_NUMBER}")
_TOKEN = re.compile(r'data-token="[^"]*"')  # random, so now and then it spells a card
_ENTRY = re.compile(r'<li class="(\w+)"(.*?)</li>|<i data-cue="(\w+)"(.*?)</i>', re.S)


@dataclass(frozen=True, slots=True)
class Shown:
    """One fragment's cards."""

    name: str
    cards: Cards = frozenset()  # outside its entries
    entries: tuple[tuple[str, Cards], ...] = ()  # log lines or cues: an event's type, newest first
    hand: tuple[str, ...] = ()  # `#hand`'s pictures, sorted


def cards_in(text: str) -> Cards:
    """As notation (which covers pictures and moves), by name, or as a picture's layers."""
    return frozenset(
        [
            *_NOTATION.findall(text),
            *(_SPECIALS[name] for name in _SPECIAL_NAME.findall(text)),
            *(race[0] + number for race, number in _RACE_NAME.findall(text)),
            *(race + number for race, number in _LAYERS.findall(text)),
        ]
    )


@lru_cache(maxsize=4096)
def read(name: str, html: str) -> Shown:
    if name == "hand":
        return Shown(name, cards_in(html), hand=tuple(sorted(pictures(html))))
    if name not in ("log", "frame"):
        return Shown(name, cards_in(html))
    html = _TOKEN.sub("", html)
    entries = [(a or c, cards_in(b or d)) for a, b, c, d in _ENTRY.findall(html)]
    newest_first = entries if name == "log" else entries[::-1]
    return Shown(name, cards_in(_ENTRY.sub("", html)), tuple(newest_first))
