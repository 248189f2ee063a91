"""A tournament, and who is in it. `games.tournaments` writes these."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Exists, ExpressionWrapper, OuterRef, Q
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import Block, Sanction, User
from games import clock, codes

from .club import Club, Member
from .match import ID_LENGTH, Match, new_id, now
from .named import Named
from .series import Plan, Series

UNFINISHED = ~Q(status="over")
SOMEONE = Q(user__isnull=False) | ~Q(typed_name="")  # of entries: not a deleted account's
# Of entries: someone who has said that they are not coming to a club's night. A helper who has
# yet to answer has no member.
DECLINED = Q(status="out", member__isnull=False, user__isnull=False, placings=None)
# Those with no set time come first. SQLite cannot index `NULLS FIRST`, so it is spelt out.
_HAS_A_TIME = ExpressionWrapper(Q(starts_at__isnull=False), models.BooleanField())
SOONEST_FIRST = (_HAS_A_TIME, "starts_at", "created_at")

CHECK_IN = timedelta(minutes=30)  # before the start
TOO_LATE = timedelta(hours=6)  # A live round that is this overdue is not dealt: all have gone home.
GATHERING = timedelta(minutes=5)  # for people to come in, when a site is back after the start time


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def open_to(self, user: User | None) -> Self:
        """The one rule for who may see it. Its address is the invitation. None is a visitor."""
        return self.unblocked_for(user).letting_in(user)

    def unblocked_for(self, user: User | None) -> Self:
        """A block with the organiser shuts out only newcomers, and nobody who runs its club."""
        if user is None:
            return self
        estranged = Q(organiser__in=Block.objects.estranged_from(user))
        entered = Exists(user.entries.filter(tournament=OuterRef("pk")))
        runs = Q(club__in=user.memberships.running().values("club"))
        return self.filter(~estranged | entered | runs)

    def letting_in(self, user: User | None) -> Self:
        """Leave out the nights that are only for the members of a club that they are not in.

        A member's place that was handed over to them counts, and so does a result of their own,
        unless the club has removed them.
        """
        if user is None:
            return self.filter(members_only=False)
        result = Q(rank__isnull=False) & ~Q(member__status=Member.Status.REMOVED)
        place = Q(member__status=Member.Status.IN) | result
        placed = Exists(user.entries.filter(place, tournament=OuterRef("pk")))
        joined = Q(club__in=user.memberships.current().values("club"))
        return self.filter(Q(members_only=False) | joined | placed)

    def listed_for(self, user: User) -> Self:
        own = Q(organiser=user) | Q(pk__in=user.entries.values("tournament"))
        own |= Q(club__in=user.memberships.current().values("club"))
        return self.open_to(user).filter(own if user.is_guest else own | Q(public=True))

    def give_back(self, last: datetime, now: datetime) -> None:
        """The site was down between those times, which uses up no wait for players, nor a pause."""
        waits = Q(next_round_at__lt=now + GATHERING) | Q(paused_until__gt=last)
        affected = self.filter(waits | Q(status="playing"), due_at__isnull=False).order_by("pk")
        for each in affected.filter(UNFINISHED).select_for_update(no_key=True):
            _put_off(each, last, now)
            each.revision += 1
            each.save(update_fields=["next_round_at", "paused_until", "revision"])


def _put_off(tournament: "Tournament", last: datetime, now: datetime) -> None:
    due, held = tournament.next_round_at, tournament.paused_until
    # Until a round is due, being down costs it nothing.
    lost = now - max(due or last, last)
    if tournament.is_live and lost > TOO_LATE:
        if tournament.status == Tournament.Status.PLAYING:
            tournament.next_round_at = due or last  # It is then overdue, and deals no more.
        return
    if due and due < now + GATHERING:
        tournament.next_round_at = min(due + (now - last), now + GATHERING)
    if held and held > last:
        tournament.paused_until = held + max(lost, timedelta())


class Tournament(Plan):
    class Status(models.TextChoices):
        OPEN = "open", _("Waiting")
        PLAYING = "playing", _("Playing")
        OVER = "over", _("Over")

    class CutShort(models.TextChoices):
        """Why it ended before all its rounds were played."""

        ENDED = "ended"  # by an organiser, a helper or a moderator
        TOO_FEW = "too_few"
        NEVER_STARTED = "never_started"
        MISSED = "missed"  # The site was down.
        APART = "apart"  # One finalist had no phone, and another was not there in person.

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    code = models.CharField(max_length=codes.LENGTH, unique=True, default=codes.new_code)
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="tournaments"
    )
    starts_at = models.DateTimeField(null=True)  # or when the organiser says
    series = models.ForeignKey(
        Series, models.PROTECT, null=True, db_index=False, related_name="weeks"
    )
    number = models.PositiveIntegerField(default=1, db_default=1)  # among its series' weeks
    day = models.DateField(null=True)  # which of its series' days it stands for, if any
    club = models.ForeignKey(Club, models.SET_NULL, null=True, related_name="nights")

    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN)
    early_check_in = models.BooleanField(default=False, db_default=False)  # the organiser opened it
    next_round_at = models.DateTimeField(null=True)  # if enough players have come
    paused_until = models.DateTimeField(null=True)  # in case the organiser never comes back
    due_at = models.DateTimeField(null=True, db_index=True)  # when the sweep looks at it
    revision = models.PositiveIntegerField(default=0)  # counts the changes that pages show
    created_at = models.DateTimeField(default=now)
    edited_at = models.DateTimeField(null=True)
    # Its first deal, or its start time if that came first. It gives a night its day in a season.
    began_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    cut_short = models.CharField(max_length=16, choices=CutShort, blank=True, db_default="")

    objects = TournamentQuerySet.as_manager()

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        indexes = [
            models.Index(
                *SOONEST_FIRST, condition=Q(public=True) & UNFINISHED, name="tournament_listed"
            ),
            models.Index(
                fields=["-ended_at", "-id"],
                condition=Q(public=True, status="over"),
                name="tournament_finished",
            ),
        ]
        constraints = [models.UniqueConstraint(fields=["series", "number"], name="week_made_once")]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.id])

    @property
    def lasting_code(self) -> str:
        """The one to give out: every week of a series has the same."""
        return self.series.code if self.series else self.code

    @cached_property
    def table(self) -> Match:
        """Unsaved, and as each of its tables is."""
        return Match(**self.options)

    @property
    def is_live(self) -> bool:
        return not self.options.get("turn_hours")

    @property
    def takes_check_ins(self) -> bool:
        """A league, which is played over days, needs no check-in: whoever enters is present."""
        start = None if self.early_check_in else self.starts_at
        return not (self.is_live and start and clock.now() < start - CHECK_IN)

    @property
    def is_over(self) -> bool:
        return self.status == self.Status.OVER

    @property
    def cap(self) -> timedelta:
        return timedelta(minutes=self.round_minutes)

    @cached_property
    def shown_title(self) -> str:
        """As a table's is."""
        silenced = Sanction.objects.in_force(clock.now()).filter(user=self.organiser_id)
        return self.title if self.title and not silenced.exists() else ""

    @property
    def name(self) -> str:
        return self.shown_title or (
            gettext("Club night") if self.club_id else gettext("Tournament")
        )

    def organisers(self) -> frozenset[int]:
        """The ids of those who run it in full. A club's night is the club's, whoever made it."""
        if self.club_id is None:
            return frozenset(filter(None, [self.organiser_id]))
        running = Member.objects.running().filter(club=self.club_id)
        if self.is_over:  # A night that had begun when its club closed must still be seen out.
            running = running.filter(club__closed_at=None)
        return frozenset(running.exclude(user=None).values_list("user", flat=True))

    def open_among(self, users: Collection[User]) -> list[User]:
        """As `letting_in`, which is asked only of the few who are not members."""
        if not self.members_only:
            return list(users)
        members = Member.objects.current().filter(club=self.club_id or "", user__in=users)
        joined, own = (
            set(members.values_list("user", flat=True)),
            Tournament.objects.filter(pk=self.pk),
        )
        return [user for user in users if user.pk in joined or own.letting_in(user).exists()]


class Entry(Named):
    """A person's tie to a tournament. It outlasts their account, as a seat does."""

    class Status(models.TextChoices):
        EXPECTED = "expected"  # has yet to check in, or was away for a round
        PRESENT = "present"  # and so will be seated
        OUT = "out"  # has left, or only helps
        REMOVED = "removed"

    IN = (Status.EXPECTED, Status.PRESENT)

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="entries"
    )
    # Only someone whom an organiser entered by name has one, and they have no user.
    typed_name = models.CharField(max_length=names.MAX_TYPED_LENGTH, blank=True, db_default="")
    # An organiser has said that this account's phone is dead or at home.
    no_phone = models.BooleanField(default=False, db_default=False)
    # Whether they are where the real tables are. It is None until someone says.
    in_person = models.BooleanField(null=True)
    # At a club's night, the person whose season it counts for.
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="entries")
    status = models.CharField(max_length=16, choices=Status)
    # Removed by a moderator, which no organiser can undo.
    expelled = models.BooleanField(default=False, db_default=False)
    # What letting a removed player back restores.
    status_before = models.CharField(max_length=16, choices=Status, blank=True, db_default="")
    helps = models.BooleanField(default=False)
    rank = models.PositiveSmallIntegerField(null=True)  # at the end
    # The terms that they agreed to, if those have since changed. They are not seated meanwhile.
    earlier_terms = models.JSONField(null=True)
    # For each time that an organiser moved its guest to another phone, the rounds dealt by then.
    handovers = models.JSONField(default=list, db_default=[])

    class Meta:
        verbose_name = _("tournament entry")
        verbose_name_plural = _("tournament entries")
        constraints = [models.UniqueConstraint(fields=["tournament", "user"], name="one_entry")]

    @property
    def logged_name(self) -> str:
        """The audit log cannot be changed, so it is given no name that may have to be erased."""
        return f"#{self.pk}" if self.is_by_name else self.name

    @property
    def is_deleted(self) -> bool:
        return self.user_id is None and not self.typed_name

    @property
    def has_phone(self) -> bool:
        return self.user_id is not None and not self.no_phone

    @property
    def is_in(self) -> bool:
        return self.status in self.IN
