"""A season for a spreadsheet. Headings are never translated."""

from collections import Counter

from games.history.spreadsheet import as_csv, as_text

from .tables import Table, entered_by_hand

COLUMNS = (
    "rank",
    "player",
    "points",
    "moved",
    "nights_played",
    "nights_counted",
    "entered_by_hand",
)


def spreadsheet(table: Table) -> str:
    """After `COLUMNS` comes one for each night, headed by its day, with the points scored."""
    lines: list[list[object]] = [[*COLUMNS, *(night.day for night in table.nights)]]
    by_hand = Counter(entered_by_hand(table.season).values_list("member", flat=True))
    for row in table.rows:
        scores = (night.scores.get(row.member.pk) for night in table.nights)
        totals = (row.points, row.moved, row.nights, min(row.nights, table.season.best))
        earned = (score and score.points for score in scores)
        lines.append([row.rank, as_text(row.member.name), *totals, by_hand[row.member.pk], *earned])
    return "\ufeff" + as_csv(lines)
