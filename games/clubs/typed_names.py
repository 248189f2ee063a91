"""Putting right a name that an organiser typed. The caller has checked that they may.

In a club the name is a member's, and a change reaches all of their nights. In any other tournament
it is one entry's. Either is a *record*, and its club or tournament is its *venue*.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from accounts import names
from accounts.models import User
from games.engine.refusals import require
from games.matches import announce
from games.matches.refusals import ClubRefusal
from games.models import Action, Club, Entry, Member, Tournament
from games.models.tournament import UNFINISHED
from games.moderation import audit
from games.people import chat
from games.tournaments import by_name
from games.tournaments.locking import changed

from . import merging

Venue = Club | Tournament
Record = Member | Entry


def records(venue: Venue) -> QuerySet[Any]:
    """A night has none of its own, except for a result that a merge has left behind."""
    return venue.members.all() if isinstance(venue, Club) else venue.entries.filter(member=None)


def typed(venue: Venue) -> QuerySet[Any]:
    return records(venue).filter(user=None).exclude(typed_name="")


def entries_of(record: Record) -> QuerySet[Entry]:
    return (
        record.entries.all() if isinstance(record, Member) else Entry.objects.filter(pk=record.pk)
    )


@contextmanager
def locked(venue: Venue) -> Iterator[None]:
    """A club's unfinished nights are locked too, since their entries may change hands."""
    with transaction.atomic():
        own: QuerySet[Any] = type(venue).objects.filter(pk=venue.pk)
        for rows in [own, venue.nights.filter(UNFINISHED)] if isinstance(venue, Club) else [own]:
            list(rows.order_by("pk").select_for_update(no_key=True).values_list("pk"))
        yield


def redraw(record: Record) -> None:
    """Call before its entries go elsewhere. Pages hear of it after the commit."""
    for pk, ended_at in entries_of(record).values_list("tournament", "tournament__ended_at"):
        (announce.tournament_changed if ended_at else changed)(pk)


def respell(venue: Venue, record_id: int, name: str, by: User) -> None:
    require(not chat.is_muted(by), chat.ChatRefusal.MUTED)  # A name can be a message.
    with locked(venue):
        record = typed(venue).filter(pk=record_id).first()
        require(record, ClubRefusal.RECORD_GONE)
        assert record
        _rename(record, "")  # so that the old spelling is no obstacle to the new
        night = Tournament(club=venue) if isinstance(venue, Club) else venue
        [person] = by_name.judge(night, [name])
        require(person.verdict is by_name.Verdict.NEW, ClubRefusal.NAME_NOT_FREE)
        _rename(record, names.tidy(name))
        redraw(record)


def merge(club: Club, gone_id: int, kept_id: int, by: User) -> None:
    """Two spellings of one person. A repeat finds the first gone, and does nothing."""
    with locked(club):
        found = typed(club).in_bulk([gone_id, kept_id])
        require(kept_id in found and kept_id != gone_id, ClubRefusal.RECORD_GONE)
        if gone := found.get(gone_id):
            kept = found[kept_id]
            audit.record(by, Action.MERGE_NAMES, None, detail=audit.about(club, gone, kept))
            redraw(gone)
            for entry in gone.entries.all():
                own = kept.entries.filter(tournament=entry.tournament_id).first()
                merging.pass_entry(entry, own, typed_name=kept.typed_name)
            merging.merge(kept, gone)
            merging.carry_through(kept)


def erase(venue: Venue, record_id: int, by: User, reason: str = "") -> bool:
    """Its results stay as a former player's, so nobody's place changes. False for a repeat."""
    with locked(venue):
        if (record := typed(venue).filter(pk=record_id).first()) is None:
            return False
        audit.record(by, Action.ERASE_NAME, None, reason, detail=audit.about(venue, record))
        _rename(record, "")
        record.takeovers.all().delete()
        unfinished = entries_of(record).filter(tournament__ended_at=None)
        unfinished.filter(status__in=Entry.IN).update(status=Entry.Status.OUT)
        unfinished.update(status_before="")  # in case they are let back
        if isinstance(venue, Club):
            venue.members.current().filter(pk=record_id).update(status=Member.Status.LEFT)
        redraw(record)
    return True


def _rename(record: Record, name: str) -> None:
    entries_of(record).filter(user=None).update(typed_name=name)
    record.typed_name = name
    record.save(update_fields=["typed_name"])
