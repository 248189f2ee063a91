"""A club, and each person's tie to it. `games.clubs` writes these."""

from datetime import UTC, date, datetime, tzinfo
from typing import Self
from zlib import crc32

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import avatars, names, time_zones
from accounts.models import Block, Sanction, User
from games import clock, codes

from .match import ID_LENGTH, new_id, now
from .named import Named

MAX_NAME_LENGTH = 40
MAX_ABOUT_LENGTH = 500
MAX_MEMBERS = 2000
MAX_REQUESTS = 200  # that wait for one club's answer
MAX_ORGANISERS = 20
MAX_CLUBS_JOINED = 50  # counting those asked
MAX_CLUBS_OWNED = 10


class ClubQuerySet(models.QuerySet["Club"]):
    def joined_by(self, user: User) -> Self:
        return self.filter(Exists(user.memberships.current().filter(club=OuterRef("pk"))))

    def open_to(self, user: User | None) -> Self:
        """Those whose name they may see. A block with the owner shuts out only newcomers."""
        if user is None:
            return self.all()
        estranged = Member.objects.owners().filter(user__in=Block.objects.estranged_from(user))
        return self.exclude(pk__in=estranged.values("club")) | self.joined_by(user)

    def readable_by(self, user: User | None) -> Self:
        """The one rule for who may see more of a club than its name. None is a visitor."""
        public = self.open_to(user).filter(joining=Club.Joining.OPEN)
        return public | self.joined_by(user) if user else public

    def active(self) -> Self:
        return self.filter(closed_at=None)


class Club(models.Model):
    class Joining(models.TextChoices):
        CODE = "code", _("With the club's code")
        REQUEST = "request", _("By request")
        OPEN = "open", _("Open to anyone")

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    about = models.TextField(_("about"), max_length=MAX_ABOUT_LENGTH, blank=True)
    joining = models.CharField(_("joining"), max_length=8, choices=Joining, default=Joining.CODE)
    code = models.CharField(max_length=codes.LENGTH, unique=True, default=codes.new_code)
    time_zone = models.CharField(max_length=64, blank=True)  # in which its seasons' days are told
    created_at = models.DateTimeField(default=now)
    # For good. Its members stay, so that they alone go on seeing what was only for them.
    closed_at = models.DateTimeField(null=True, editable=False)

    objects = ClubQuerySet.as_manager()

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = _("clubs")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.id])

    @property
    def door_path(self) -> str:
        """What its poster's QR code holds. Only members are shown it."""
        return reverse("club_door", args=[self.id], query={"code": self.code})

    @property
    def crest(self) -> str:
        """Three cards that are its own, so that clubs can be told apart at a glance."""
        number = crc32(self.id.encode())
        return " ".join(avatars.dealt(number + step) for step in range(3))

    @cached_property
    def is_silenced(self) -> bool:
        """Its owner is muted or banned, so their words are hidden, as a table's title is."""
        owner = self.members.owners().values("user")
        return Sanction.objects.in_force(clock.now()).filter(user__in=owner).exists()

    @property
    def shown_name(self) -> str:
        return gettext("Club") if self.is_silenced or not self.name else self.name

    @property
    def shown_about(self) -> str:
        return "" if self.is_silenced else self.about

    @property
    def is_private(self) -> bool:
        return self.joining != self.Joining.OPEN

    @property
    def zone(self) -> tzinfo:
        return time_zones.find(self.time_zone) or UTC

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    def is_run_by(self, user: User) -> bool:
        return self.members.running().filter(user=user).exists()

    def requests(self) -> "MemberQuerySet":
        """Those that can be granted, oldest first. A block or a ban may have come since."""
        asking = self.members.asking().filter(user__is_active=True)
        barred = Sanction.objects.barring(clock.now()).values("user")
        owner = self.members.owners().values("user")
        blocked = Block.objects.filter(blocker__in=owner).values("blocked")
        blocking = Block.objects.filter(blocked__in=owner).values("blocker")
        unwelcome = Q(user__in=barred) | Q(user__in=blocked) | Q(user__in=blocking)
        return asking.exclude(unwelcome).order_by("asked_at", "pk")


class MemberQuerySet(models.QuerySet["Member"]):
    def current(self) -> Self:
        return self.filter(status=Member.Status.IN)

    def known(self) -> Self:
        """Without the deleted accounts."""
        return self.exclude(user=None, typed_name="")

    def running(self) -> Self:
        return self.current().exclude(role=Member.Role.MEMBER)

    def owners(self) -> Self:
        return self.filter(role=Member.Role.OWNER)

    def asking(self) -> Self:
        return self.exclude(asked_at=None)


class Member(Named):
    """A person's tie to a club. It outlasts their leaving and their account, as their results do.

    It is what makes them the same person from night to night: each of their entries points at it.
    """

    class Status(models.TextChoices):
        VISITOR = "visitor"  # has entered a night, or asked to join, but has never been a member
        IN = "in"
        LEFT = "left"
        REMOVED = "removed"

    class Role(models.TextChoices):
        MEMBER = "member", _("Member")
        ORGANISER = "organiser", _("Organiser")
        OWNER = "owner", _("Owner")

    club = models.ForeignKey(Club, models.CASCADE, related_name="members")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="memberships"
    )
    # Only someone whom an organiser entered by name has one, and they have no user.
    typed_name = models.CharField(max_length=names.MAX_TYPED_LENGTH, blank=True)
    status = models.CharField(max_length=16, choices=Status, default=Status.VISITOR)
    # Removed by a moderator, which no organiser can undo.
    expelled = models.BooleanField(default=False, db_default=False)
    role = models.CharField(max_length=16, choices=Role, default=Role.MEMBER)
    since = models.DateTimeField(default=now)  # when the status last changed
    asked_at = models.DateTimeField(null=True)  # to join, while nobody has answered

    objects = MemberQuerySet.as_manager()

    class Meta:
        verbose_name = _("club member")
        verbose_name_plural = _("club members")
        constraints = [
            models.UniqueConstraint(fields=["club", "user"], name="one_membership"),
            models.UniqueConstraint(fields=["club"], condition=Q(role="owner"), name="one_owner"),
        ]

    @property
    def is_in(self) -> bool:
        return self.status == self.Status.IN

    @property
    def runs(self) -> bool:
        return self.is_in and self.role != self.Role.MEMBER

    @property
    def owns(self) -> bool:
        return self.role == self.Role.OWNER
