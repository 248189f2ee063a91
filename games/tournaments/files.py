"""A tournament for a spreadsheet. Headings are never translated."""

from games.history.spreadsheet import as_csv, as_text

from .overview import Overview, Score


def spreadsheet(overview: Overview) -> str:
    rounds = range(1, overview.tournament.round_count + 1)
    heading = ["rank", "player", "points", "games_won", "rivals_points"]
    heading += [
        *(f"round_{n}" for n in rounds),
        "place_in_final",
        "outcome_of_final",
        "corrections",
        "entered_by_hand",
        "entered_by_name",
    ]
    lines: list[list[object]] = [[*heading]]
    for row in overview.rows:
        scores = overview.scores[row.entry.pk]
        earned = {s.placing.round.number: f"{s.points:.2f}" for s in scores if s.points is not None}
        # A finalist who forfeited ranks below the others, whatever place their stand-in took.
        final = (row.final.place, row.final.outcome) if row.final else ("", "")
        totals = (f"{row.points:.2f}", row.wins, f"{row.rivals:.2f}")
        results = (*map(earned.get, rounds), *final, _corrections(overview, row.entry.pk))
        marks = (_by_hand(scores), int(row.entry.is_by_name))
        lines.append([row.rank, as_text(row.entry.name), *totals, *results, *marks])
    return "\ufeff" + as_csv(lines)


def _by_hand(scores: list[Score]) -> str:
    rounds = (s.placing.round for s in scores if s.placing.real_table_id and s.placing.outcome)
    return " | ".join("final" if each.is_final else f"round {each.number}" for each in rounds)


def _corrections(overview: Overview, entry_id: int) -> str:
    """Each begins with a word of ours, so that a spreadsheet runs no reason as a formula."""
    return " | ".join(
        f"{'final' if each.is_final else f'round {each.round}'}: {move.before} to {move.after}"
        + (f", by {each.author}" if each.author else "")
        + (" (own table)" if each.at_own_table else "")
        + (f": {each.reason}" if each.reason else "")
        for each in overview.corrections
        for move in each.moves
        if move.entry_id == entry_id
    )
