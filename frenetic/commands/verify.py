"""`frenetic verify`: check a match's record, with no database and no settings."""

import re
import sys
import unicodedata
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from pathlib import Path

from games.engine import Ending
from games.engine.state import is_undecided
from games.records.faults import Fault, printable
from games.records.reading import MAX_BYTES, read
from games.records.shape import Player, Record
from games.records.verifying import Findings, verify

_ENDINGS = {
    Ending.VICTORY: "It was played to the end.",
    Ending.RESIGNATION: "It ended by resignation.",
    Ending.VOID_GAMES: "It ended after void games.",
    Ending.ABANDONED: "It was abandoned, so nobody won.",
    Ending.OUT_OF_TIME: "Its round ran out of time, so it ended as it stood.",
    Ending.ABORTED: "It was stopped, so nobody won.",
}


def run(arguments: list[str]) -> None:
    parser = ArgumentParser(
        "frenetic verify",
        description="Check a match's record: its seed against its hash, and every shuffle, random "
        "steal, move and score against the seed and the rules.",
        epilog="Exits 0, or names the first thing that is wrong and exits 1.",
    )
    parser.add_argument("file", metavar="FILE", help="from a match's page; - reads standard input")
    parser.add_argument("--hash", type=_hash, help="the hash of the seed, as shown during play")
    options = parser.parse_args(arguments)

    try:
        record = read(_contents(options.file))
        findings = verify(record, options.hash)
    except Fault as fault:
        sys.exit(f"Not verified. {fault}")
    lines = _report(record, findings, compared=options.hash is not None)
    # It is one write, so that `| head` cannot break the pipe halfway.
    sys.stdout.write("".join(f"{printable(line)}\n" for line in lines))


def _hash(text: str) -> str:
    digits = "".join(unicodedata.normalize("NFKC", text).lower().split())
    if not re.fullmatch("[0-9a-f]{64}", digits):
        raise ArgumentTypeError("must be all 64 hex digits of the hash")
    return digits


def _contents(name: str) -> bytes:
    """One byte past the limit is enough to know that a file is too large."""
    if name == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    path = Path(name)
    try:
        if path.is_dir():
            raise Fault(f"{path} is a folder. Name the record's file.")
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Fault(f"Cannot read {path}: {error.strerror}.") from None


def _report(record: Record, found: Findings, compared: bool) -> Iterator[str]:
    yield f"Verified match {record.match.id}: all {len(record.events):,} events follow the rules."
    yield (
        f"The seed gives its {_count(found.deals, 'deal')}, {_count(found.reshuffles, 'reshuffle')}"
        f" and {_count(found.steals, 'random steal')}."
    )
    yield _ENDINGS[found.ending] + (" It was annulled." if record.match.annulled else "")
    yield ""
    yield "Place  Wins  Points  Player"  # Names come last, since their widths and directions vary.
    void = record.match.annulled or is_undecided(found.ending, (r.place for r in found.standings))
    for row in found.standings:
        name = _name(record.players[row.seat]) + (" (resigned)" if row.resigned else "")
        yield f"{'-' if void else row.place:>5}  {row.wins:>4}  {row.score:>6}  {name}"
    yield "Names, times and who chose each move are the site's word, and cannot be verified."
    yield ""
    yield f"Hash of the seed: {record.seed_hash}"
    if compared:
        yield "It is the one that you gave."
    else:
        yield "Compare it with the one shown during play, or give that one with --hash."


def _name(player: Player) -> str:
    name = "Former player" if player.name is None else player.name
    return name if player.kind == "person" else f"{name} ({player.kind})"


def _count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"
