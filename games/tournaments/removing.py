"""Taking a player out of a tournament, and letting them back. Nothing of theirs is deleted."""

from contextlib import suppress

from django.db import transaction

from games.engine import Refused
from games.engine.refusals import require
from games.matches import announce, play
from games.matches.breakdowns import passing_over_if_broken
from games.matches.refusals import TournamentRefusal
from games.models import Entry, Match, Placing, Tournament

from . import entering, news, results
from .locking import locked

REMOVED = Entry.Status.REMOVED


def remove(tournament_id: str, entry_id: int) -> None:
    """For an organiser or a helper, who cannot remove an organiser or change a finished result."""
    with locked(tournament_id) as tournament:
        entry = tournament.entries.filter(pk=entry_id).first()
        organises = entry and entry.user_id in tournament.organisers()
        if entry and not organises and entry.status != REMOVED:
            take_out(tournament, entry)


def let_back(tournament_id: str, entry_id: int) -> None:
    """It works after the end too, which may come before anyone has noticed the mistake."""
    with locked(tournament_id, even_if_over=True) as tournament:
        if entry := tournament.entries.filter(pk=entry_id, status=REMOVED).first():
            require(not entry.expelled, TournamentRefusal.EXPELLED)
            _bring_back(tournament, entry)


def expel(tournament_id: str, entry_id: int) -> bool:
    """For a moderator, at any time. False if a moderator has already."""
    with locked(tournament_id, even_if_over=True) as tournament:
        if entry := tournament.entries.filter(pk=entry_id, expelled=False).first():
            entry.expelled = True
            take_out(tournament, entry)
    return entry is not None


def restore(tournament_id: str, entry_id: int) -> bool:
    """For a moderator, at any time. False if they are not removed."""
    with locked(tournament_id, even_if_over=True) as tournament:
        if entry := tournament.entries.filter(pk=entry_id, status=REMOVED).first():
            _bring_back(tournament, entry)
    return entry is not None


def take_out(tournament: Tournament, entry: Entry) -> None:
    if entry.status != REMOVED:
        entry.status_before = entry.status
    entry.status, entry.helps = REMOVED, False
    _store(tournament, entry, news.Topic.REMOVED)


def _bring_back(tournament: Tournament, entry: Entry) -> None:
    entry.status = entry.status_before or Entry.Status.OUT
    entry.status_before, entry.expelled = "", False
    if entry.is_in and not tournament.is_over:
        require(entering.has_room(tournament, entry.user_id), TournamentRefusal.TOURNAMENT_FULL)
    _store(tournament, entry, news.Topic.LET_BACK)


def _store(tournament: Tournament, entry: Entry, topic: news.Topic) -> None:
    entry.save()
    news.tell(tournament, topic, [entry.user_id])
    if tournament.is_over:
        news.tell(tournament, news.Topic.RESULT, results.rank_again(tournament))
    else:
        # This waits until the lock is freed. A settlement locks its match and then the
        # tournament, so the opposite order here could deadlock.
        transaction.on_commit(lambda: _tell_the_table(entry.pk))


def _tell_the_table(entry_id: int) -> None:
    """The entry is read again, so that a quick undo cannot be overtaken by what it undoes."""
    playing = Placing.objects.filter(entry=entry_id, match__status=Match.Status.PLAYING)
    for placing in playing.select_related("entry"):
        with suppress(Refused), passing_over_if_broken(placing.table_id):
            play.set_removed(placing.table_id, placing.position, placing.entry.status == REMOVED)
        if placing.entry.user_id:
            announce.user_changed(placing.entry.user_id)
