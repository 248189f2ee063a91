"""Counting what each player did in a match, once, for their profile."""

from collections.abc import Iterable, Mapping, Sequence

from games.engine import events as e
from games.engine.commands import Bid
from games.models import Match, Seat, Tally

_TELLING = ("game_won", "claimed", "stood_in", "returned", "resigned")


def enter(match: Match, seats: Sequence[Seat]) -> None:
    public = match.visibility == Match.Visibility.PUBLIC
    tallies = {
        seat.position: Tally(match=match, user=seat.user, public=public, place=seat.place)
        for seat in seats
        if seat.user and seat.place
    }
    rows = match.events.filter(type__in=_TELLING).order_by("sequence")
    count(tallies, (row.event() for row in rows))
    Tally.objects.bulk_create(tallies.values())


def take_back(match_id: str) -> None:
    Tally.objects.filter(match=match_id).delete()


def count(tallies: Mapping[int, Tally], events: Iterable[e.Event]) -> None:
    """`tallies` are by position. What a stand-in did is not its owner's doing."""
    present = dict(tallies)
    for event in events:
        match event:
            case e.StoodIn(seat) | e.Resigned(seat):
                present.pop(seat, None)
            case e.Returned(seat) if seat in tallies:
                present[seat] = tallies[seat]
            case e.GameWon(result) if result.winner in present:
                tally, kind = present[result.winner], result.army.kind.value
                setattr(tally, kind, getattr(tally, kind) + 1)
            case e.Claimed(race=race):
                for bid in race:
                    if bid.seat in present:
                        _count_claim(present[bid.seat], bid, race)


def _count_claim(tally: Tally, bid: Bid, race: Sequence[Bid]) -> None:
    tally.reactions += 1
    tally.total_reaction_ms += bid.reaction_ms
    tally.best_reaction_ms = min(bid.reaction_ms, tally.best_reaction_ms or bid.reaction_ms)
    if len(race) > 1:
        tally.races += 1
        tally.races_won += bid is race[0]
