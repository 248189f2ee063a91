"""Letters that are drawn alike, from Unicode's list of confusables (UTS #39)."""

import re
import unicodedata
from functools import cache

from confusable_homoglyphs.confusables import confusables_data  # type: ignore[import-untyped]

_DIRECTION_MARK = "\u200e"  # the list wraps right-to-left letters in it

_ASCII_TWINS = {"0": "o", "1": "l", "|": "l", "rn": "m", "vv": "w", '"': "''", "`": "'"}
# A dot on a letter that has one, or the same accent twice, is drawn over the first.
_OVERDRAWN = re.compile("(?<=[ij])\u0307+|(?<=([\u0300-\u036f]))\\1+")


def outline(text: str) -> str:
    """A key for an index: the same for any two texts that are `alike`, and for a few more."""
    return re.sub("[Ii]", "l", _shape(text))


def alike(one: str, other: str) -> bool:
    """A capital I passes for both i and l, but Mei does not pass for Mel."""
    pairs = zip(_shape(one), _shape(other), strict=True)
    return outline(one) == outline(other) and all(a == b or "I" in (a, b) for a, b in pairs)


def _shape(text: str) -> str:
    # Case goes second, because a Greek capital nu is drawn as N, but its small letter as v.
    shape = "".join(each if each == "I" else each.casefold() for each in _plain(text))
    for twin, letter in _ASCII_TWINS.items():
        shape = shape.replace(twin, letter)
    return _OVERDRAWN.sub("", shape)


def _plain(text: str) -> str:
    """With each letter outside ASCII swapped for the plainest one that looks like it."""
    return "".join(map(_plainest, text))


@cache
def _twins() -> dict[str, set[str]]:
    return {
        text.strip(_DIRECTION_MARK): {twin["c"].strip(_DIRECTION_MARK) for twin in twins}
        for text, twins in confusables_data.items()
    }


def _plainest(letter: str) -> str:
    # Taken apart, different Korean syllables would run together: 악가 and 아까.
    if letter.isascii() or "가" <= letter <= "힣":
        return letter
    if len(parts := unicodedata.normalize("NFD", letter)) > 1:
        return _plain(parts)
    # The list joins each letter to one model, and the model to the rest of its family.
    near = _twins().get(parts, set())
    family = {parts}.union(near, *(_twins()[twin] for twin in near))
    return min(family, key=_plainness)


def _plainness(twin: str) -> tuple[bool, bool, int, bool, str]:
    # An accent must stay one, for `_OVERDRAWN` and for reserved names to see through it.
    is_accent = "\u0300" <= twin <= "\u036f"
    return not twin.isascii(), not is_accent, len(twin), not twin.isalpha(), twin
