"""Making one member of two, who have turned out to be the same person."""

from accounts.models import User
from games.models import Entry, Member, Season

from . import ripples

Status = Member.Status

# Of two statuses the later one here holds, so that no removal is shed.
_STRENGTH = [Status.VISITOR, Status.LEFT, Status.IN, Status.REMOVED]


def merge(kept: Member, gone: Member) -> None:
    """Call with their club locked. `gone` is a guest or a typed name, and so has no role."""
    # This comes first, since crowning locks a season and then its champion.
    Season.objects.filter(club=kept.club_id).look_again()
    _join_ties(kept, gone)
    for entry in gone.entries.select_related("tournament"):
        _count_for(kept, entry)
    gone.titles.exclude(season__in=kept.titles.values("season")).update(member=kept)
    gone.delete()


def carry_through(kept: Member) -> None:
    """Call once their entries have moved, so that a membership or a removal reaches every night."""
    if kept.status in (Status.IN, Status.REMOVED):  # One who left long ago may still be visiting.
        ripples.member_changed(kept)


def _join_ties(kept: Member, gone: Member) -> None:
    if kept.owns:  # Nobody can remove the owner.
        return
    if _STRENGTH.index(Status(gone.status)) > _STRENGTH.index(Status(kept.status)):
        kept.status, kept.since, kept.role = gone.status, gone.since, Member.Role.MEMBER
    elif gone.status == kept.status:
        kept.since = min(kept.since, gone.since)
    kept.expelled |= gone.expelled
    is_answered = kept.status in (Status.IN, Status.REMOVED)
    kept.asked_at = None if is_answered else kept.asked_at or gone.asked_at
    kept.save()


def _count_for(kept: Member, entry: Entry) -> None:
    """A night counts once. If both played it, `kept`'s own result stands, even if it is worse.

    Otherwise playing under two names would be a second try. The other result stays in that night's
    standings, so that nobody else's place changes.
    """
    others = entry.tournament.entries.exclude(pk=entry.pk)
    own = others.filter(member=kept).first()
    if own is None and kept.user_id:  # A helper's entry may have no member yet.
        own = others.filter(user=kept.user_id, member=None).first()
    gives_way = own is None or (entry.rank and not own.rank and own.status != Entry.Status.REMOVED)
    for each, counts in ((entry, gives_way), (own, not gives_way)):
        if each:
            Entry.objects.filter(pk=each.pk).update(member=kept if counts else None)


def pass_entry(
    entry: Entry, own: Entry | None, user: User | None = None, typed_name: str = ""
) -> None:
    """Put an entry under that account or name, unless their `own` in that tournament must stand.

    Seats stay as they are, since a seat opens its table's chat. Call with the tournament locked.
    """
    if own and must_stand(own):
        if not must_stand(entry):
            entry.delete()
        elif entry.is_in and not entry.tournament.is_over:  # One person needs only one chair.
            Entry.objects.filter(pk=entry.pk).update(status=Entry.Status.OUT)
        return
    # A name goes on at real tables, until its new owner checks in on a phone.
    entry.no_phone |= entry.is_by_name and user is not None
    if own:
        entry.helps = own.helps
        if own.status == Entry.Status.PRESENT and entry.status != Entry.Status.REMOVED:
            entry.status, entry.no_phone, entry.in_person = own.status, own.no_phone, own.in_person
        own.delete()
    entry.user, entry.typed_name = user, typed_name
    entry.save()


def must_stand(entry: Entry) -> bool:
    return entry.status == Entry.Status.REMOVED or entry.placings.exists()
