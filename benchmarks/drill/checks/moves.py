"""No acknowledged move is lost or doubled, and nobody is shown a move that was not kept."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ..journal import ACCEPTED, NOT_FINAL, Journal, Sent
from .history import Event, History

RECEIPTS = 8  # as the protocol promises
_MOVES = {
    "drew": "draw",
    "discarded": "discard",
    "attacked": "attack",
    "cards_swapped": "give",
    "claimed": "claim",
    "game_won": "declare",
    "readied": "ready",
}


def check(history: History, journals: Sequence[Journal], over_days: bool = False) -> Iterator[str]:
    orders = [sent for journal in journals for sent in journal.orders.values()]
    orders = [sent for sent in orders if sent.move["type"] != "return"]
    accepted = [sent for sent in orders if sent.accepted_at]
    for sent in accepted:
        if not _is_recorded(sent, history, orders):
            yield f"{sent} was accepted, and is not in the record"
        if code := _later_refusal(sent):
            yield f"{sent} was accepted, and a repeat of it refused as {code}"
    for (seat, step), count in Counter((sent.seat, sent.step) for sent in accepted).items():
        if count > 1:
            yield f"seat {seat} had {count} orders accepted at step {step}: the first was forgotten"
    yield from _unordered(history, orders, {journal.seat for journal in journals}, over_days)
    for journal in journals:
        yield from _shown_but_not_kept(history, journal)


def _mover(event: Event) -> int | None:
    if event["type"] == "game_won":
        return event["result"]["winner"]
    return event.get("victim" if event["type"] == "cards_swapped" else "seat")


def _carries_out(event: Event, sent: Sent, history: History) -> bool:
    move = sent.move
    if _MOVES.get(event["type"]) != move["type"] or _mover(event) != sent.seat:
        return False
    match move["type"]:
        case "discard":
            return event["card"] == move["card"]
        case "give":
            return event["received"] == move["card"]
        case "attack":
            gift = next((e["gift"] for e in history.steps[sent.step] if "gift" in e), None)
            return (event["card"], event["victim"], gift) == (
                move["card"],
                move["victim"],
                move.get("gift"),
            )
    return True


def _is_recorded(sent: Sent, history: History, orders: Sequence[Sent]) -> bool:
    events, kind = history.steps[sent.step], sent.move["type"]
    if any(_carries_out(event, sent, history) for event in events):
        return True
    claimed = next((event for event in events if event["type"] == "claimed"), None)
    if kind == "pass":  # it leaves no event, but its window must have existed and closed
        return bool(claimed) or any(event["type"] == "window_closed" for event in events)
    if claimed is None or kind not in ("draw", "claim"):
        return False
    return kind == "draw" or _lost_fairly(sent, claimed, history, orders)


def _lost_fairly(sent: Sent, claimed: Event, history: History, orders: Sequence[Sent]) -> bool:
    rules = history.of_type("began")[0]["rules"]
    winners = [
        other
        for other in orders
        if (other.seat, other.step, other.move["type"]) == (claimed["seat"], sent.step, "claim")
    ]
    if rules["claims"] == "race":
        # One that arrives after the hold may be left out, but only behind a claim sent earlier.
        behind = any(winner.at < (sent.accepted_at or 0) for winner in winners)
        listed = any(bid["seat"] == sent.seat for bid in claimed["race"])
        return listed or (bool(claimed["race"]) and behind)

    def rank(seat: int, declares: bool) -> tuple[bool, int]:
        return not declares, (seat - claimed["discarder"]) % rules["seats"]

    won_with_it = any(event["type"] == "game_won" for event in history.steps[sent.step + 1])
    return rank(claimed["seat"], won_with_it) < rank(sent.seat, sent.move["declare"])


def _later_refusal(sent: Sent) -> str | None:
    codes = [r.code for r in sent.replies if r.newer < RECEIPTS and r.code not in NOT_FINAL]
    after = codes[codes.index(ACCEPTED) :] if ACCEPTED in codes else []
    return next((code for code in after if code != ACCEPTED), None)


def _unordered(
    history: History, orders: Sequence[Sent], people: set[int], over_days: bool
) -> Iterator[str]:
    """A doubled move is one that no order asked for at that step."""
    standing: dict[int, list[Sent]] = {}
    for sent in orders:
        if not sent.refused:
            standing.setdefault(sent.step, []).append(sent)
    played_for = {event["seat"] for event in history.of_type("timed_out")}  # reported elsewhere
    for step, events in list(history.steps.items()):
        for event in events:
            seat = _mover(event)
            if event["type"] not in _MOVES or seat not in people - played_for:
                continue
            asked = any(_carries_out(event, sent, history) for sent in standing.get(step, ()))
            with_claim = event["type"] == "game_won" and any(
                sent.seat == seat and sent.move.get("declare")
                for sent in standing.get(step - 1, ())
            )
            # Over days, a card that wins is claimed for the player.
            for_them = over_days and _is_winning_claim(
                history, step - (event["type"] == "game_won")
            )
            if not (asked or with_claim or for_them):
                yield f"seat {seat}'s '{event['type']}' at step {step} answers no order"


def _is_winning_claim(history: History, step: int) -> bool:
    claimed = any(event["type"] == "claimed" for event in history.steps.get(step, ()))
    return claimed and any(event["type"] == "game_won" for event in history.steps.get(step + 1, ()))


def _shown_but_not_kept(history: History, journal: Journal) -> Iterator[str]:
    seat, latest = journal.seat, 0
    for frame in journal.frames:
        where = f"seat {seat} at event {frame.sequence}"
        if frame.sequence >= len(history.moments):
            yield f"{where} was shown an event that is not in the record"
            return
        if frame.sequence < latest:
            yield f"{where} had already been shown event {latest}"
        moment, latest = history.moments[frame.sequence], frame.sequence
        hand = next((part.hand for part in frame.parts if part.name == "hand"), None)
        if frame.step != moment.step or (hand and hand != moment.hand_of(seat)):
            yield f"{where} was shown a step or a hand that is not the record's"
            return
