"""No secret and no card is in any log."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from ..reading import cards_in

_WORD = re.compile(r"[\w-]{12,}")


def check(log: Path, secrets: Mapping[str, str]) -> Iterator[str]:
    """`secrets` says what each one is. A log has no business with any card, hidden or not."""
    lengths = {len(secret) for secret in secrets}
    for number, line in enumerate(log.read_text(errors="replace").splitlines(), start=1):
        if cards := cards_in(line):
            yield f"{log.name}, line {number}, names {', '.join(sorted(cards))}"
        pieces = (
            word[start : start + length]
            for word in _WORD.findall(line)
            for length in lengths
            for start in range(len(word) - length + 1)
        )
        for kind in {secrets[piece] for piece in pieces if piece in secrets}:
            yield f"{log.name}, line {number}, holds {kind}"
