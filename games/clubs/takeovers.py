"""Taking over a record: a typed name's, or in a club that of a guest who has lost their phone.

Only results and membership change hands, and only when an organiser agrees. A registered player's
record never does, since they can log in to it.
"""

from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.lookups import IsNull

from accounts.models import Block, Sanction, User
from games import clock
from games.engine.refusals import Refused, require
from games.matches import announce, outbox
from games.matches.refusals import ClubRefusal, RoomRefusal
from games.models import Action, Club, Entry, Member, Notice, Notification, Takeover, Tournament
from games.models.club import MAX_REQUESTS
from games.moderation import audit, notices
from games.people import online
from games.rates import Rate
from games.tournaments import handing_over, news

from . import membership, merging, typed_names
from .typed_names import Record, Venue, locked


def unclaimed(venue: Venue) -> QuerySet[Any]:
    """The records that belong to no registered player."""
    wanted = Q(user=None) & ~Q(typed_name="")
    if isinstance(venue, Club):
        # With EXISTS here, PostgreSQL may choose to read every entry on the site.
        ranked = Entry.objects.filter(member=OuterRef("pk"), rank__isnull=False)
        wanted |= Q(user__is_guest=True) & Q(IsNull(Subquery(ranked.values("pk")[:1]), False))
    return typed_names.records(venue).filter(wanted)


def on_offer(venue: Venue, user: User) -> QuerySet[Any]:
    """What they may ask for. No removal or ban is shed by it, on either side."""
    ties: Any = venue.members if isinstance(venue, Club) else venue.entries
    own = ties.filter(user=user)
    if isinstance(venue, Club):
        barred = Sanction.objects.barring(clock.now()).values("user")
        unwelcome = Q(user__in=barred) | Q(user__in=Block.objects.estranged_from(user))
        wanted = Q(user=None) | ~Q(user=user) & ~unwelcome
    else:  # With no season to count them in, two results cannot be one person's.
        wanted = Q(~Exists(own.filter(placings__isnull=False)))
    removed = Q(status="removed") | Q(Exists(own.filter(status="removed")))
    return unclaimed(venue).filter(wanted).exclude(removed)


def waiting(venue: Venue) -> QuerySet[Takeover]:
    here = Q(member__club=venue) if isinstance(venue, Club) else Q(entry__tournament=venue)
    return Takeover.objects.filter(here, user__in=online.welcome()).order_by("pk")


def ask(venue: Venue, record_id: int, user: User) -> None:
    """They have one request at a time in each venue, and a new one takes the place of the last."""
    require(not user.is_program, RoomRefusal.NO_PROGRAMS)
    with locked(venue):
        record = on_offer(venue, user).filter(pk=record_id).first()
        require(record, ClubRefusal.RECORD_GONE)
        assert record
        if record.takeovers.filter(user=user).exists():
            return
        withdraw(venue, user)
        others = waiting(venue).count()
        require(others < MAX_REQUESTS, RoomRefusal.TOO_OFTEN)
        # Each request may send mail, so nobody can ask again and again.
        require(Rate.INVITATIONS_POSTED.spend(f"{user.pk}>{venue.pk}"), RoomRefusal.TOO_OFTEN)
        record.takeovers.create(user=user)
        if isinstance(venue, Club):
            venue.members.get_or_create(user=user)  # News of a club is only for those tied to it.
        unread = venue.notifications.filter(topic="takeover_asked", read_at=None)
        told = unread.values_list("user", flat=True) if others else ()
        _tell(venue, "takeover_asked", organisers(venue) - {user.pk, *told})


def withdraw(venue: Venue, user: User) -> None:
    waiting(venue).filter(user=user).delete()


def decline(venue: Venue, takeover_id: int) -> None:
    with locked(venue):
        _turn_down(venue, waiting(venue).filter(pk=takeover_id))


def approve(venue: Venue, takeover_id: int, by: User) -> None:
    """Anyone else who asked for that record is turned down. A repeat finds nothing to answer."""
    with locked(venue):
        if (takeover := waiting(venue).filter(pk=takeover_id).first()) is None:
            return
        user, record = takeover.user, takeover.wanted
        # Locked, so that its guest does not register or move to an account meanwhile.
        both = User.objects.filter(pk__in=[user.pk, record.user_id or 0]).order_by("pk")
        list(both.select_for_update(no_key=True).values_list("pk"))
        if refusal := why_not(venue, takeover):
            raise Refused(refusal)
        source = f"{audit.about(venue, record)} {record.user or ''}".strip()
        audit.record(by, Action.TAKE_OVER, user, detail=source)
        takeover.delete()
        _turn_down(venue, record.takeovers.all())
        _pass_entries(record, user)
        if isinstance(record, Member):
            _pass_membership(record, user)
        _tell(venue, "takeover_approved", {user.pk})
        announce.user_changed(user.pk)


def shared_nights(record: Record, user: User) -> int:
    """How many both have played. An organiser should doubt that they are one person."""
    played = typed_names.entries_of(record).filter(placings__isnull=False).exclude(user=user)
    own = user.entries.filter(placings__isnull=False, tournament__in=played.values("tournament"))
    return own.distinct().count()


def why_not(venue: Venue, takeover: Takeover) -> ClubRefusal | None:
    """Anything may have happened since they asked."""
    user, record = takeover.user, takeover.wanted
    venues: Any = type(venue).objects
    if not (on_offer(venue, user).contains(record) and venues.open_to(user).contains(venue)):
        return ClubRefusal.RECORD_GONE
    # A guest's seat would have to go along, and with it their hand. A handover does that, in sight.
    seated = Q(user=record.user_id or 0, tournament__ended_at=None, placings__isnull=False)
    return ClubRefusal.RECORD_IN_PLAY if typed_names.entries_of(record).filter(seated) else None


def _pass_entries(record: Record, user: User) -> None:
    # An entry that an organiser has since moved to another phone stays with that phone.
    entries = typed_names.entries_of(record).filter(user=record.user)
    typed_names.redraw(record)
    for entry in entries.select_related("tournament"):
        if record.user and entry.status == Entry.Status.PRESENT and not entry.tournament.is_over:
            entry.status = Entry.Status.EXPECTED  # It was the old phone that checked in.
        own = user.entries.filter(tournament=entry.tournament_id).first()
        merging.pass_entry(entry, own, user)


def _pass_membership(record: Member, user: User) -> None:
    club, guest = record.club, record.user
    kept = club.members.get_or_create(user=user)[0]
    merging.merge(kept, record)
    merging.carry_through(kept)
    if guest:
        membership.set_status(club.members.create(user=guest), Member.Status.LEFT)
        handing_over.copy_restrictions(guest, user)
        notices.send(guest.pk, Notice.Kind.TAKE_OVER, detail=club.shown_name)
        if user.is_guest:
            handing_over.move_name(guest, user)
            announce.renamed(user)


def _turn_down(venue: Venue, takeovers: QuerySet[Takeover]) -> None:
    _tell(venue, "takeover_declined", set(takeovers.values_list("user", flat=True)))
    takeovers.delete()


def organisers(venue: Venue) -> set[int]:
    """The ids of those who may answer a request."""
    if isinstance(venue, Club):
        running = venue.members.running().filter(club__closed_at=None)
        return set(running.values_list("user", flat=True)) - {None}
    helpers = venue.entries.filter(helps=True).values_list("user", flat=True)
    return {pk for pk in (*venue.organisers(), *helpers) if pk}


def _tell(venue: Venue, topic: str, user_ids: set[int]) -> None:
    if isinstance(venue, Tournament):
        news.tell(venue, Notification.Topic(topic), user_ids)
    else:
        outbox.club_news(venue, Notification.ClubTopic(topic), user_ids)
