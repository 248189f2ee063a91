"""A tournament's standings, counted by the guide's rules without the site's own scoring.

Places and wins come from each match's seats, a real table's placings, or the last correction.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import permutations

from games.models import Match, RealTable

LAST = 99  # the place of anyone who forfeited


def recount(tournament):
    """Each entry's rank (or None), points and games won, by its id."""
    points, wins, met, in_final, played = Counter(), Counter(), defaultdict(list), {}, set()
    tables = Match.objects.filter(placings__round__tournament=tournament, placings__outcome__gt="")
    real = RealTable.objects.filter(round__tournament=tournament, placings__outcome__gt="")
    for match in (*tables.distinct(), *real.distinct()):
        table = _results(match)
        played |= {entry for entry, (outcome, _, _) in table.items() if outcome == "played"}
        places = {e: LAST if how == "forfeited" else n or 1 for e, (how, n, _) in table.items()}
        if match.placings.first().round.is_final:
            in_final = {e: (places[e], n or 1) for e, (_, n, _) in table.items()}
            continue
        for one, other in permutations(table, 2):
            halves = (places[one] <= places[other]) + (places[one] < places[other])
            points[one] += Fraction(50 * halves, len(table) - 1) if places[one] < LAST else 0
            met[one].append(other)
        wins.update({e: won for e, (how, _, won) in table.items() if how == "played"})

    def order(entry):
        rivals = Fraction(sum(points[each] for each in met[entry]), len(met[entry]) or 1)
        return (in_final.get(entry, (LAST + 1,)), -points[entry], -wins[entry], -rivals)

    removed = set(tournament.entries.filter(status="removed").values_list("pk", flat=True))
    orders = {entry: order(entry) for entry in {*met, *in_final} - removed}
    return {
        entry: (
            1 + sum(other < own for other in orders.values()) if entry in played else None,
            float(points[entry]),
            wins[entry],
        )
        for entry, own in orders.items()
    }


def as_shown(overview):
    """In the same form, from what the site's pages are drawn from."""
    return {row.entry.pk: (row.rank, row.points, row.wins) for row in overview.rows}


def _results(match):
    placings = list(match.placings.order_by("position"))
    if match.annulled_at:
        results = [("void", None, 0)] * len(placings)
    elif correction := match.corrections.order_by("pk").last():
        results = correction.after
    elif isinstance(match, RealTable):
        results = [(each.outcome, each.place, each.wins) for each in placings]
    else:
        results = [
            ("void", None, 0) if each.outcome == "void" else (each.outcome, seat.place, seat.wins)
            for each, seat in zip(placings, match.seats.order_by("position"), strict=True)
        ]
    return {each.entry_id: result for each, result in zip(placings, results, strict=True)}
