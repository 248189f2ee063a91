"""A few turns as the drill would have them on file, for its checks to be tried on."""

from datetime import UTC, datetime

from benchmarks.drill.checks.history import History
from benchmarks.drill.journal import Frame, Journal, Reply, Sent
from benchmarks.drill.reading import read

HANDS = [
    ["D1", "D2", "D3", "D4", "H12"],
    ["E1", "E5", "E9", "O3", "SKULL"],
    ["B2", "B6", "B10", "O7", "O11"],
]


def history(*events, claims="race"):
    """These follow the deal, from event 3 and step 1. Event n is at second n."""
    began = {"type": "began", "rules": {"seats": 3, "claims": claims}}
    rows = [began, {"type": "dealt", "hands": [hand.copy() for hand in HANDS]}, *events]
    return History(
        [
            {"data": event, "created_at": datetime.fromtimestamp(second, UTC)}
            for second, event in enumerate(rows, start=1)
        ]
    )


def event(kind, seat=0, **fields):
    return {"type": kind, "seat": seat, **fields}


def sent(seat, step, kind, *codes, at=1, copies=None, newer=0, **fields):
    replies = [Reply(code, at + 1, newer) for code in codes]
    order = {"step": step, "move": {"type": kind, **fields}}
    return Sent(seat, order, at, len(codes) if copies is None else copies, replies)


def frame(sequence, step=0, at=0, **fragments):
    parts = (read(name.replace("_", "-"), html) for name, html in fragments.items())
    return Frame(at, sequence, step, tuple(parts))


def journal(seat, *orders, frames=()):
    return Journal(seat, 0, dict(enumerate(orders)), list(frames))
