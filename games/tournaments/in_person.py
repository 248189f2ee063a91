"""Who may sit at a real table: only those who are known to be there in person.

They say so themselves, or an organiser says so for them. Unless they say otherwise, it is taken
for granted of the organiser, and of everyone when every table is real.
"""

from collections.abc import Sequence
from typing import NamedTuple

from games.models import Entry, Tournament

from . import seating
from .locking import locked


class Forecast(NamedTuple):
    real_tables: int
    stranded: list[Entry]  # Nobody else could sit at their kind of table.


def is_there(tournament: Tournament, entry: Entry) -> bool:
    if not entry.has_phone:
        return True
    if entry.in_person is None:
        return tournament.is_all_real or entry.user_id == tournament.organiser_id
    return entry.in_person


def cards(tournament: Tournament, entries: Sequence[Entry], number: int) -> seating.Cards:
    """What that round asks of its real tables."""
    no_phone = {entry.pk for entry in entries if not entry.has_phone}
    online_only = {entry.pk for entry in entries if not is_there(tournament, entry)}
    fewest = tournament.real_table_count
    if not (no_phone or fewest):
        return seating.NO_CARDS
    if number > tournament.round_count:  # The final is one table, so it cannot be split.
        return seating.Cards(1, no_phone) if no_phone or not online_only else seating.NO_CARDS
    # People who fill one real table would meet nobody else all night, so a second one is opened.
    # An organiser with only one box prevents that by asking for one table.
    fill_one = seating.sizes(len(entries), tournament.table.seat_count)[:1] == [len(no_phone)]
    has_company = len(entries) > len(no_phone | online_only)
    if fill_one and has_company and number > 1:
        fewest = fewest or 2
    return seating.Cards(fewest, no_phone, online_only)


def forecast(tournament: Tournament, entries: Sequence[Entry], number: int) -> Forecast:
    """How that round would be, if it were dealt to them now."""
    asked = cards(tournament, entries, number)
    real, online = seating.shape(len(entries), tournament.table.seat_count, asked)
    alone = [*(() if real else asked.no_phone), *(() if online else asked.online_only)]
    return Forecast(len(real), [entry for entry in entries if entry.pk in alone])


def are_apart(finalists: Sequence[Entry]) -> bool:
    """Whether one can play only with real cards, and another has said that they are elsewhere."""
    with_phones = [each for each in finalists if each.has_phone]
    return len(with_phones) < len(finalists) and any(e.in_person is False for e in with_phones)


def vouch(tournament_id: str) -> None:
    """The organiser says that those who have checked in, and have not said, are there."""
    with locked(tournament_id) as tournament:
        tournament.entries.filter(status=Entry.Status.PRESENT, in_person=None).update(
            in_person=True
        )
