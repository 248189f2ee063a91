"""Changing a tournament: anything before it starts, and its number of rounds afterwards."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from accounts.models import User
from games import clock
from games.engine.refusals import require
from games.matches.refusals import RoomRefusal, TournamentRefusal
from games.models import Entry, Tournament
from games.rates import Rate

from . import entering, members, news, series, terms
from .locking import locked

MOST_ROUNDS = 12
# The start waits at least this long for entrants who were asked to agree again, by `is_live`.
# Otherwise the first four to do so would be dealt in without the rest.
TIME_TO_AGREE = {True: timedelta(minutes=2), False: timedelta(days=1)}


def edit(seen: Tournament, wanted: Tournament, editor: User, repeats: bool = False) -> Tournament:
    """Give it the plan and start time of `wanted`, if it is still as the editor has `seen` it.

    With `repeats`, the weeks after it are the same, and it begins a series if it is in none.
    """
    with locked(seen.id) as tournament:
        is_open = tournament.status == Tournament.Status.OPEN and not tournament.cut_short
        require(is_open, TournamentRefusal.ALREADY_BEGUN)
        title, earlier = tournament.title, terms.of(tournament)
        # It is already as wanted if this is the second of two taps.
        expected = [(each.title, terms.of(each)) for each in (seen, wanted)]
        require((title, earlier) in expected, TournamentRefusal.CHANGED_MEANWHILE)

        tournament.take_plan(wanted)
        if is_moved := tournament.starts_at != wanted.starts_at:
            tournament.starts_at = tournament.next_round_at = wanted.starts_at
            tournament.early_check_in, tournament.paused_until = False, None
        tournament.edited_at = clock.now()
        if tournament.club_id and tournament.title != title:  # They answer for their own words.
            tournament.organiser = editor
        members.planned(tournament)
        weekly = tournament.series
        if repeats:
            (series.adopt if weekly else series.begin)(tournament)
        readers = series.concerned(weekly) if weekly else news.concerned(tournament)
        if tournament.club_id:  # Only a new time is news for a whole club.
            readers = readers | news.members(tournament) if is_moved else news.concerned(tournament)
        readers -= {editor.pk} if repeats else {editor.pk} | news.declined(tournament)
        if terms.of(tournament) != earlier:
            ask_afresh(tournament, earlier, editor)
            news.tell(tournament, news.Topic.TERMS_CHANGED, readers, is_moved=is_moved)
        elif tournament.title != title:
            news.tell(tournament, news.Topic.RETITLED, readers)
    return tournament


def ask_afresh(tournament: Tournament, earlier: terms.Terms, editor: User) -> None:
    """Call with it locked, once its terms have changed. Whoever changed them has agreed."""
    # Those whom an organiser has checked in with no phone have no way to agree.
    entries = list(tournament.entries.filter(typed_name="", no_phone=False))
    now_on = terms.of(tournament)
    for entry in entries:
        agreed_to = now_on if entry.user_id == editor.pk else entry.earlier_terms or earlier
        entry.earlier_terms = None if agreed_to == now_on else agreed_to
        if entry.is_in:
            entry.status = _attendance(tournament, entry, entry.status)
        if entry.status_before in Entry.IN:
            entry.status_before = _attendance(tournament, entry, entry.status_before)
    Entry.objects.bulk_update(entries, ["earlier_terms", "status", "status_before"])
    if tournament.next_round_at and any(e.is_in and e.earlier_terms for e in entries):
        soonest = clock.now() + TIME_TO_AGREE[tournament.is_live]
        tournament.next_round_at = max(tournament.next_round_at, soonest)
    elif tournament.starts_at and tournament.starts_at > clock.now():
        tournament.next_round_at = tournament.starts_at
    _move_reminders(tournament, [e.user_id for e in entries if e.status == Entry.Status.EXPECTED])


def _attendance(tournament: Tournament, entry: Entry, status: str) -> str:
    if entry.earlier_terms or not tournament.takes_check_ins:
        return Entry.Status.EXPECTED
    return status if tournament.is_live else Entry.Status.PRESENT


def _move_reminders(tournament: Tournament, expected: list[int | None]) -> None:
    tournament.notifications.filter(topic=news.Topic.CHECK_IN).delete()
    due = tournament.starts_at and tournament.starts_at - entering.REMINDER
    if due and due > clock.now() and tournament.is_live:
        news.tell(tournament, news.Topic.CHECK_IN, expected, at=due)


def add_round(tournament_id: str, number: int, editor: User) -> None:
    """`number` is the round that the button named, so a second tap adds no other."""
    with _changing_rounds(tournament_id, editor) as tournament:
        if number == tournament.round_count + 1:
            require(number <= MOST_ROUNDS, TournamentRefusal.TOO_MANY_ROUNDS)
            tournament.round_count = number


def drop_round(tournament_id: str, number: int, editor: User) -> None:
    with _changing_rounds(tournament_id, editor) as tournament:
        require(number > tournament.rounds.count(), TournamentRefusal.ROUND_DEALT)
        if number == tournament.round_count:
            tournament.round_count = number - 1


def set_final(tournament_id: str, has_final: bool, editor: User) -> None:
    with _changing_rounds(tournament_id, editor) as tournament:
        tournament.has_final = has_final


@contextmanager
def _changing_rounds(tournament_id: str, editor: User) -> Iterator[Tournament]:
    """Nobody is asked to agree: each match is as it was, and anyone may sit out a round."""
    with locked(tournament_id) as tournament:
        last = tournament.rounds.last()
        require(last, TournamentRefusal.NOT_BEGUN)
        # It may have been ended, perhaps by a moderator, and be waiting for its last results.
        require(not tournament.cut_short, TournamentRefusal.TOURNAMENT_OVER)
        require(last and not last.is_final, TournamentRefusal.ROUND_DEALT)
        require(Rate.TOURNAMENT_CHANGES.spend(editor.pk), RoomRefusal.TOO_OFTEN)
        before = (tournament.round_count, tournament.has_final)
        yield tournament
        if (tournament.round_count, tournament.has_final) != before:
            news.tell(
                tournament, news.Topic.ROUNDS_CHANGED, news.concerned(tournament) - {editor.pk}
            )
