"""The guards that `--without` takes out of a copy of the code, and the promise each one keeps.

Without any one of them the short drill fails, but `durable-commit` needs `--tables 12`, and
`lost-server` the full drill.
"""

from dataclasses import dataclass

from benchmarks.rig import Edit

from .promises import Promise


@dataclass(frozen=True)
class Guard:
    job: str
    keeps: Promise
    edits: tuple[Edit, ...]


_NO_RECEIPTS = Edit(
    "games/referee/referee.py",
    "if order.id in self.timing.receipts.get(seat, ()):",
    "if False:",
)

GUARDS = {
    "receipts": Guard("a repeated order does nothing", Promise.MOVES, (_NO_RECEIPTS,)),
    "steps": Guard(
        "that, and an order names its step",
        Promise.MOVES,
        (
            _NO_RECEIPTS,
            Edit("games/referee/referee.py", "require(order.step == state.step,", "require(True,"),
        ),
    ),
    "revision": Guard(
        "a match is written only over the revision that was read",
        Promise.MOVES,
        (
            Edit(
                "games/live/statement.py",
                " AND revision = sent.revision - 1 AND moved_at = sent.last_moved_at",
                "",
            ),
            Edit("games/matches/writing.py", ", **before)", ")"),
        ),
    ),
    "commit-first": Guard(
        "a move is committed before it is acknowledged",
        Promise.MOVES,
        (Edit("games/live/batch_writer.py", "return await stored", "return True"),),
    ),
    "durable-commit": Guard(
        "a commit waits for the disk",
        Promise.MOVES,
        (Edit("frenetic/storage/options.py", '"jit": ', '"synchronous_commit": "off", "jit": '),),
    ),
    "secrets": Guard(
        "an event shows its cards only to those who saw them",
        Promise.SECRETS,
        (Edit("games/engine/sightings.py", "cards if viewer in by else ()", "cards"),),
    ),
    "settle-once": Guard(
        "a settled match is not settled again",
        Promise.SETTLED,
        (
            Edit("games/matches/settlement.py", ", settled_at=None)", ")"),
            # Unique constraints on rating changes and tallies are a second line of defence.
            Edit(
                "games/ratings/ledger.py",
                "rating.changes.create(",
                "RatingChange.objects.filter(seat=seat).delete(); rating.changes.create(",
            ),
            Edit(
                "games/ratings/tallies.py",
                "bulk_create(tallies.values())",
                "bulk_create(tallies.values(), ignore_conflicts=True)",
            ),
        ),
    ),
    "outage-time": Guard(
        "clocks get an outage's time back",
        Promise.CLOCKS,
        (Edit("games/matches/outages.py", "if abs(gap := now - last) > GAP:", "if False:"),),
    ),
    "clock-back": Guard(
        "a clock that is set back is noticed",
        Promise.MOVING,
        (Edit("games/matches/outages.py", "abs(gap := now - last)", "(gap := now - last)"),),
    ),
    "lost-server": Guard(
        "nobody times out whose server has died",
        Promise.CLOCKS,
        (Edit("games/matches/play.py", "overdue and _may_be_cut_off(match, referee)", "False"),),
    ),
    "rewind": Guard(
        "a match that the database has taken back is read again",
        Promise.CURRENT,
        (Edit("games/matches/versions.py", "return later or self == earlier", "return True"),),
    ),
    "reconnect": Guard(
        "a server that has lost Redis tries it again",
        Promise.RECONNECTED,
        (Edit("games/background/relay.py", "sleep(RETRY_SECONDS)", "Event().wait()"),),
    ),
    "catch-up": Guard(
        "servers look for moves that were never announced",
        Promise.CURRENT,
        (Edit("games/live/tables.py", "self.expect(stored.revision)", "pass"),),
    ),
}
