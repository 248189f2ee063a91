"""Lists of clubs, and of a club's people."""

from django.db.models import Case, Count, Exists, OuterRef, Q, QuerySet, Subquery, Value, When
from django.db.models.functions import Coalesce, Lower

from accounts import names
from accounts.models import Block, Sanction, User
from games import clock
from games.models import Club, Member
from games.people import online


def listed(clubs: QuerySet[Club]) -> QuerySet[Club]:
    """With all that a tile shows, in the one query."""
    members = Member.objects.filter(club=OuterRef("pk"))
    silenced = Sanction.objects.in_force(clock.now()).values("user")
    size = members.current().known().values("club").annotate(size=Count("pk")).values("size")
    return clubs.annotate(  # type: ignore[no-redef]  # It fills in the cached property.
        is_silenced=Exists(members.owners().filter(user__in=silenced)),
        size=Coalesce(Subquery(size), 0),
    )


def own(user: User) -> QuerySet[Club]:
    """Those that have closed come last."""
    closed = Q(closed_at__isnull=False)
    clubs = Club.objects.filter(pk__in=user.memberships.current().values("club"))
    return listed(clubs).alias(closed=closed).order_by("closed", "-size", "pk")


def near_at_hand(user: User) -> QuerySet[Club]:
    """The few that a tab shows."""
    return own(user).filter(closed_at=None)[:3]


def asked_by(user: User) -> QuerySet[Club]:
    return Club.objects.open_to(user).filter(pk__in=user.memberships.asking().values("club"))


def to_find(user: User, words: str = "") -> QuerySet[Club]:
    """The open clubs that they could join, largest first. As with tables, a guest needs a link."""
    ties = user.memberships.filter(status__in=[Member.Status.IN, Member.Status.REMOVED])
    clubs = Club.objects.open_to(user).active().filter(joining=Club.Joining.OPEN)
    clubs = clubs.exclude(pk__in=ties.values("club")).exclude(name="")
    if user.is_guest:
        return clubs.none()
    found = listed(clubs.filter(Q(name__icontains=words) | Q(about__icontains=words)))
    return found.filter(Q(is_silenced=False)).order_by("-size", "pk")


def people(club: Club, viewer: User | None, words: str = "") -> QuerySet[Member]:
    """Whatever their status. Only an organiser is shown those with whom they have a block."""
    rows = club.members.known()
    if viewer and not club.is_run_by(viewer):
        rows = rows.exclude(user__in=Block.objects.estranged_from(viewer))
    if words:
        alike = Q(user__folded_name__contains=names.fold(words)) | Q(typed_name__icontains=words)
        rows = rows.filter(alike)
    rank = Case(When(role="owner", then=0), When(role="organiser", then=1), default=Value(2))
    name = Coalesce("user__folded_name", Lower("typed_name"))
    return rows.select_related("user").order_by(rank, name, "pk")


def here_now(club: Club, viewer: User) -> QuerySet[User]:
    """The members who have a page of the site open, the viewer among them."""
    members = online.with_guests().filter(pk__in=club.members.current().values("user"))
    return members.exclude(pk__in=Block.objects.estranged_from(viewer)).order_by("folded_name")
