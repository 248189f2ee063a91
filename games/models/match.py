from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.db.models import (
    Case,
    Exists,
    Expression,
    ExpressionWrapper,
    F,
    OuterRef,
    Prefetch,
    Q,
    Subquery,
    Value,
    When,
)
from django.db.models.functions import Coalesce, Greatest, Least
from django.urls import reverse
from django.utils.crypto import get_random_string
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from accounts.models import Block, Sanction, User
from games import clock, codes
from games.engine import State
from games.engine.rules import SEAT_COUNTS
from games.engine.state import AS_IT_STANDS, CUT_SHORT, is_undecided

from . import choices, formats
from .admission import Admission
from .seat import Seat
from .table_options import OPTIONS, TableOptions

ID_LENGTH = 10


def new_id() -> str:
    return get_random_string(ID_LENGTH, "abcdefghjkmnpqrstuvwxyz23456789")


def now() -> datetime:
    return clock.now()


# A rematch keeps its seats for those who played.
PUBLIC = Q(visibility="public") & ~Q(origin="rematch", status="waiting")


def void() -> Q:
    """A condition on matches: it counts for nobody."""
    unlevel = Seat.objects.filter(match=OuterRef("pk")).exclude(place=1)
    all_level = Q(~Exists(unlevel), ending__in=AS_IT_STANDS)
    return Q(annulled_at__isnull=False) | Q(ending__in=CUT_SHORT) | all_level


def _title_of_tournament() -> Coalesce:
    """For a match of one. It is read each time, since it may be changed, removed or hidden."""
    own, tournament = Match.objects.filter(pk=OuterRef("pk")), "placings__round__tournament"
    silenced = Sanction.objects.in_force(clock.now()).filter(user=OuterRef("organiser"))
    titles = own.annotate(organiser=F(f"{tournament}__organiser")).filter(~Exists(silenced))
    return Coalesce(Subquery(titles.values(f"{tournament}__title")[:1]), Value(""))


class MatchQuerySet(models.QuerySet["Match"]):
    def of(self, user: User) -> Self:
        return self.filter(seats__user=user)

    def unfinished_of(self, user: User) -> Self:
        return self.filter(pk__in=user.seats.unfinished().values("match"))

    def paced(self, pace: str) -> Self:
        return self.filter(turn_hours=0) if pace == Match.Pace.LIVE else self.exclude(turn_hours=0)

    def open_to(self, user: User) -> Self:
        """Leave out the tables that a kick, a block or a club keeps `user` from."""
        kicked = user.admissions.filter(status=Admission.Status.KICKED)
        estranged = Seat.objects.filter(user__in=Block.objects.estranged_from(user))
        joined = Q(club__in=user.memberships.current().values("club"))
        return (
            self.filter(Q(members_only=False) | joined)
            .exclude(pk__in=kicked.values("match"))
            .exclude(Exists(estranged.filter(match=OuterRef("pk"))))
        )

    def known_to(self, user: User) -> Self:
        """Public tables, and those that `user` was invited to. A guest needs an invitation."""
        invited = Exists(user.admissions.filter(match=OuterRef("pk")))
        if user.is_guest:
            return self.filter(invited, bars_guests=False, rated=False, turn_hours=0)
        return self.filter(PUBLIC | invited)

    def admitting(self, user: User) -> Self:
        return self.known_to(user).open_to(user)

    def visible_to(self, user: User) -> Self:
        """The one rule for who may see a table: every page and socket goes by it."""
        watchable = Q(spectators=True) | Q(status=Match.Status.WAITING)
        own = self.filter(Exists(user.seats.filter(match=OuterRef("pk"))))
        return self.admitting(user).filter(watchable) | own  # the commoner case first

    def find(self, match_id: str, user: User) -> "Match | None":
        """With its players, if `user` may see it. For one of them that takes no further query."""
        seats = Prefetch("seats", Seat.objects.select_related("user"))
        match = self.filter(pk=match_id).without_secrets().prefetch_related(seats).first()
        return match if match and match.is_visible_to(user) else None

    def advertised_to(self, user: User) -> Self:
        """Other people's public tables."""
        return self.open_to(user).filter(PUBLIC).exclude(pk__in=user.seats.values("match"))

    def titled(self) -> Self:
        """With `shown_title` already worked out."""
        silenced = Sanction.objects.in_force(clock.now()).filter(user=OuterRef("host"))
        shown = Case(
            When(origin=Match.Origin.TOURNAMENT, then=_title_of_tournament()),
            When(Exists(silenced), then=Value("")),
            default="title",
        )
        return self.annotate(shown_title=shown)

    def without_secrets(self) -> Self:
        return self.defer(*Match.SECRETS)

    def listed(self) -> Self:
        """With what a page needs to name the table and its players."""
        return self.without_secrets().titled().prefetch_related("seats__user")

    def put_off(self, by: timedelta | Expression, **columns: object) -> None:
        """Move their clocks, and all that is timed by them."""
        moved = {name: F(name) + by for name in ("clock_zero", "deadline")}
        self.update(revision=F("revision") + 1, **moved, **columns)

    def give_back(self, since: datetime, now: datetime) -> None:
        """The time between, or since a later move. If the clock was set back, that is negative."""
        stopped = Greatest(Value(since), "moved_at", output_field=models.DateTimeField())
        self.put_off(
            ExpressionWrapper(Value(now) - stopped, output_field=models.DurationField()),
            moved_at=Least(Value(now), "moved_at", output_field=models.DateTimeField()),
        )


class Match(TableOptions):
    """A table, from its waiting room to its result. Views leave writing it to services.

    What its host chooses is declared in `TableOptions`. The columns here are bookkeeping.
    """

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        PLAYING = "playing", _("Playing")
        OVER = "over", _("Over")

    class Origin(models.TextChoices):
        HOSTED = "hosted", _("Opened by its host")
        PLAY_NOW = "play_now", _("Play now")
        REMATCH = "rematch", _("Rematch")
        CAMPAIGN = "campaign", _("Campaign")
        TOURNAMENT = "tournament", _("Tournament")
        LESSON = "lesson", _("Lesson")

    SECRETS = ("seed", "snapshot", "timing")
    TERMS = tuple(option.name for option in OPTIONS if option.is_term)
    LISTED = ("id", "status", *(option.name for option in OPTIONS))  # what a lobby's row may show

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="hosted_matches"
    )
    status = models.CharField(max_length=16, choices=Status, default=Status.WAITING)
    guided = models.BooleanField(default=False)  # the guided game or a lesson, with a coach
    code = models.CharField(max_length=codes.LENGTH, unique=True, default=codes.new_code)
    origin = models.CharField(max_length=16, choices=Origin, default=Origin.HOSTED)
    rematch_of = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="rematch"
    )
    club = models.ForeignKey(
        "games.Club", models.SET_NULL, null=True, blank=True, db_index=False, related_name="tables"
    )
    members_only = models.BooleanField(default=False, db_default=False)  # and so never public

    seed = models.BinaryField(default=b"")
    seed_hash = models.CharField(max_length=64, blank=True)
    snapshot = models.JSONField(null=True, editable=False)
    timing = models.JSONField(null=True, editable=False)
    format = models.PositiveSmallIntegerField(default=formats.FORMAT)  # of those two
    sequence = models.PositiveIntegerField(default=0)  # the last event's
    # Counts every write, secret answers included, so no viewer may be told it.
    revision = models.PositiveIntegerField(default=0, editable=False)

    clock_zero = models.DateTimeField(null=True, editable=False)  # moves on after an outage
    deadline = models.DateTimeField(null=True, editable=False)
    moved_at = models.DateTimeField(null=True, editable=False)

    created_at = models.DateTimeField(default=now)
    started_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    ending = models.CharField(max_length=16, choices=choices.ENDINGS, blank=True)
    settled_at = models.DateTimeField(null=True, blank=True)
    annulled_at = models.DateTimeField(null=True, blank=True)  # then it counts for nobody

    objects = MatchQuerySet.as_manager()

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        indexes = [
            # These two repeat their conditions as columns. SQLite chooses the index in which most
            # columns match, and would otherwise read every match of that status by the third.
            models.Index(
                fields=["status", "deadline"], condition=Q(status="playing"), name="match_due"
            ),
            models.Index(
                fields=["status", "settled_at"],
                condition=Q(status="over", settled_at=None),
                name="match_unsettled",
            ),
            models.Index(fields=["status", "-created_at"], name="match_by_status"),
            models.Index(fields=["club", "status"], name="match_of_club"),
            # All that `visible_to` and a history's filters read, so that they skip the wide rows.
            models.Index(
                fields=[
                    *("id", "started_at", "status", "visibility", "origin", "spectators"),
                    *("ending", "annulled_at", "settled_at", "turn_hours", "victory"),
                    *("members_only", "club"),
                ],
                name="match_history",
            ),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(seat_count__range=(SEAT_COUNTS[0], SEAT_COUNTS[-1])),
                name="match_seat_count",
            ),
            models.CheckConstraint(
                condition=~Q(status="playing") | Q(deadline__isnull=False),
                name="match_never_stalls",
            ),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("result" if self.status == self.Status.OVER else "table", args=[self.id])

    @cached_property
    def shown_title(self) -> str:
        """A title is its host speaking, so a mute or a ban hides it.

        A tournament's table goes by the tournament's title.
        """
        if tournament_round := self.tournament_round:
            return str(tournament_round.tournament.shown_title)
        if self.title and Sanction.objects.in_force(clock.now()).filter(user=self.host_id).exists():
            return ""
        return self.title

    @cached_property
    def tournament_round(self) -> Any:
        """Its `Round`, or None. For a list of matches, prefetch `placings__round`."""
        placings = self.placings.all() if self.origin == self.Origin.TOURNAMENT else ()
        return next((placing.round for placing in placings), None)

    @property
    def is_void(self) -> bool:
        """As `void`, which is for queries."""
        drawn = self.seats.all() if self.ending in AS_IT_STANDS else ()
        return self.annulled_at is not None or is_undecided(self.ending, (s.place for s in drawn))

    @property
    def starts_when_full(self) -> bool:
        return self.origin != self.Origin.HOSTED or self.turn_hours > 0

    @property
    def revealed_seed(self) -> str:
        """The seed foretells every card, so it is empty until the match is over."""
        return bytes(self.seed).hex() if self.status == self.Status.OVER else ""

    @property
    def names(self) -> list[str]:
        """By position."""
        return [seat.name for seat in self.seats.all()]

    @property
    def stored_names(self) -> list[str]:
        return [seat.stored_name for seat in self.seats.all()]

    def moment(self, ms: int) -> datetime:
        """A time on the referee's clock, as a date."""
        assert self.clock_zero
        return self.clock_zero + timedelta(milliseconds=ms)

    def seat_of(self, user: User) -> Seat | None:
        return next((seat for seat in self.seats.all() if seat.user_id == user.pk), None)

    def is_visible_to(self, user: User) -> bool:
        return (
            self.seat_of(user) is not None
            or Match.objects.filter(pk=self.pk).visible_to(user).exists()
        )

    def visible_among(self, users: Collection[User]) -> list[User]:
        """As `is_visible_to`, which is asked once for all who are alike in what it goes by."""
        ids, seated = [user.pk for user in users], {seat.user_id for seat in self.seats.all()}
        if seated.issuperset(ids):
            return list(users)
        admitted = dict(self.admissions.filter(user__in=ids).values_list("user", "status"))
        estranged = Block.objects.estranged_from_each(ids)
        members = self.members_among(ids) if self.members_only else set()
        alike = defaultdict(list)
        for user in users:
            blocked = not seated.isdisjoint(estranged.get(user.pk, ()))
            ties = (user.pk in seated, user.pk in members, admitted.get(user.pk))
            alike[ties, user.is_guest, blocked].append(user)
        return [user for group in alike.values() if self.is_visible_to(group[0]) for user in group]

    def members_among(self, user_ids: Collection[int]) -> set[int]:
        """Those who are members of its club."""
        members = self.club.members.current().filter(user__in=user_ids) if self.club else None
        return set() if members is None else set(members.values_list("user", flat=True))

    def is_run_by(self, user_id: int) -> bool:
        """Whoever pressed Play now first is a host only by chance, with no say over the rest."""
        return self.host_id == user_id and self.origin != self.Origin.PLAY_NOW

    def may_be_started_by(self, user: User) -> bool:
        shared = self.origin == self.Origin.PLAY_NOW and self.seat_of(user) is not None
        return shared or self.host_id == user.pk

    def state(self) -> State:
        state = formats.STATE.load(self.snapshot, self.format)
        if len(state.players) != state.rules.seats:  # or every page that lists it would fail
            raise ValueError("The snapshot's players do not fill its seats.")
        return state
