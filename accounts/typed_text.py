"""Tidying a line that one player types for others to read."""

import re
import unicodedata

# Controls, lone surrogates, and the marks that would turn the text round it backwards.
_UNWANTED = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_DRAWN_AS_NOTHING = frozenset("\u115f\u1160\u2800\u3164\uffa0")


def one_line(typed: str) -> str:
    """Empty if there would be nothing to see."""
    text = " ".join(_UNWANTED.sub(" ", unicodedata.normalize("NFC", typed)).split())
    return text if any(map(_is_seen, text)) else ""


def _is_seen(character: str) -> bool:
    kind = unicodedata.category(character)
    # Not assigned (Cn) counts as seen: phones have newer emoji than Python's tables.
    return kind not in ("Cf", "Mn", "Zs") and character not in _DRAWN_AS_NOTHING
