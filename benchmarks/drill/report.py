"""What the drill did and found, in words."""

from collections import Counter
from collections.abc import Iterator
from statistics import median

from .journal import ACCEPTED, SPECTATOR, time_of_day
from .plan import REWIND
from .verdict import Verdict

_EXAMPLES = 5


def lines(verdict: Verdict) -> Iterator[str]:
    yield from _faults(verdict)
    yield from _play(verdict)
    yield ""
    for promise, breaches in verdict.breaches.items():
        yield f"{'BROKEN' if breaches else 'kept':>6}  {promise}"
        yield from (f"          {breach}" for breach in breaches[:_EXAMPLES])
        if len(breaches) > _EXAMPLES:
            yield f"          and {len(breaches) - _EXAMPLES} more"


def _faults(verdict: Verdict) -> Iterator[str]:
    strikes, bouts = verdict.strikes, verdict.bouts
    yield f"\n{len(strikes)} faults in {len(bouts)} rounds"
    for name, count in sorted(Counter(str(strike.fault) for strike in strikes).items()):
        messages = sum(strike.messages for strike in strikes if str(strike.fault) == name)
        unit = "matches" if name == REWIND.name else "messages"
        yield f"{count:6}  {name}" + (f" ({unit}: {messages:,})" if messages else "")
    held = sum(strike.in_held_settlement for strike in strikes)
    yield (
        f"{verdict.in_windows()} fell in an open claim window, and {verdict.before_settlement()} "
        f"between a match's end and its settlement ({held} inside the transaction)."
    )
    if exits := sum((bout.exits for bout in bouts), Counter[str]()):
        yield f"Exited unasked, and started again: {_counted(exits)}."
    waits = [bout.recovery for bout in bouts]
    yield (
        f"From recovery until every client was current: median {median(waits):.1f} s, "
        f"worst {max(waits):.1f} s."
    )
    yield f"Longest wait for any event with no fault in force: {verdict.longest_wait:.1f} s."


def _play(verdict: Verdict) -> Iterator[str]:
    matches = verdict.matches.values()
    journals = [journal for sitting in verdict.sittings for journal in sitting.journals]
    orders = [sent for journal in journals for sent in journal.orders.values()]
    accepted = Counter(sent.move["type"] for sent in orders if sent.accepted_at)
    again = sum(sum(reply.code == ACCEPTED for reply in sent.replies) > 1 for sent in orders)
    remembered = sum(
        s.probe and any(r.code == "already_answered" for r in s.replies) for s in orders
    )
    tables = [bout.tables for bout in verdict.bouts]
    yield (
        f"\n{len(matches):,} matches ({sum(m.match['rated'] for m in matches):,} rated, "
        f"{sum(bool(m.match['turn_hours']) for m in matches):,} over days, "
        f"{sum(m.match['allows_programs'] for m in matches):,} with a program) and "
        f"{sum(len(m.events) for m in matches):,} events, with {min(tables)} to {max(tables)} "
        "tables in play as each round began."
    )
    yield f"{accepted.total():,} orders accepted: {_counted(accepted)}."
    yield (
        f"{again:,} were accepted again when repeated, and {remembered:,} answers to a window "
        "were found still there after a fault."
    )
    frames = sum(len(journal.frames) for journal in journals)
    watched = sum(len(journal.frames) for journal in journals if journal.seat == SPECTATOR)
    yield f"{frames:,} frames searched for cards, {watched:,} of them spectators'."


def _counted(counts: Counter[str]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in counts.most_common())


def every_breach(verdict: Verdict) -> Iterator[str]:
    """With the times, in UTC, at which to look in the logs."""
    for number, bout in enumerate(verdict.bouts, start=1):
        yield from (
            f"{time_of_day(strike.at)} round {number}: {strike.fault}" for strike in bout.strikes
        )
        yield f"{time_of_day(bout.recovered_at)} recovered"
    for promise, breaches in verdict.breaches.items():
        yield from (f"{promise}: {breach}" for breach in breaches)


def matches_in_breach(verdict: Verdict) -> Iterator[str]:
    """Their events, orders and replies in order of time, since the database is about to go."""
    named = {b.partition(":")[0] for breaches in verdict.breaches.values() for b in breaches}
    for sitting in verdict.sittings:
        if (key := sitting.table.id) in named & verdict.histories.keys():
            told = [(each.at, str(each.event)) for each in verdict.histories[key].moments[1:]]
            for journal in sitting.journals:
                told += [(at, f"seat {journal.seat} connected") for at in journal.redrawn_at]
                for sent in journal.orders.values():
                    told.append((sent.at, str(sent)))
                    told += [(reply.at, f"{sent}: {reply.code}") for reply in sent.replies]
            yield from (f"{key} {time_of_day(at)} {text}" for at, text in sorted(told))
