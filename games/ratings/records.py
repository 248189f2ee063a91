"""Adding up a player's tallies, alone or against others."""

from dataclasses import dataclass

from django.db.models import Count, F, Min, Q, QuerySet, Sum

from accounts.models import User
from games.engine import ArmyKind
from games.models import Tally

RIVALS_SHOWN = 5


@dataclass(frozen=True, slots=True)
class Reactions:
    claims: int
    mean_ms: int
    best_ms: int
    races: int
    races_won: int


@dataclass(frozen=True, slots=True)
class Record:
    played: int
    won: int
    armies: list[tuple[ArmyKind, int]]  # with the games that each won, most first
    reactions: Reactions | None

    @property
    def games_won(self) -> int:
        return sum(games for _, games in self.armies)


@dataclass(frozen=True, slots=True)
class HeadToHead:
    """How often a player finished ahead of a rival, level with them, and behind."""

    rival: User
    ahead: int
    level: int
    behind: int


def tallies_of(player: User, with_private: bool) -> QuerySet[Tally]:
    return player.tallies.all() if with_private else player.tallies.filter(public=True)


def record(tallies: QuerySet[Tally]) -> Record:
    added = (*(kind.value for kind in ArmyKind), "reactions", "total_reaction_ms")
    sums = tallies.aggregate(
        played=Count("pk"),
        won=Count("pk", filter=Q(place=1)),
        best_ms=Min("best_reaction_ms"),
        **{name: Sum(name, default=0) for name in (*added, "races", "races_won")},
    )
    armies = sorted(((kind, sums[kind.value]) for kind in ArmyKind), key=lambda army: -army[1])
    reactions = None
    if claims := sums["reactions"]:
        mean = round(sums["total_reaction_ms"] / claims)
        reactions = Reactions(claims, mean, sums["best_ms"], sums["races"], sums["races_won"])
    return Record(sums["played"], sums["won"], armies, reactions)


def against(player: User, rival: User) -> HeadToHead | None:
    """Private matches count, so this is only for the two of them to see."""
    met = _meetings(player.tallies.filter(match__tallies__user=rival))
    return next((HeadToHead(rival, *counts) for _, *counts in met), None)


def rivals(tallies: QuerySet[Tally], among: QuerySet[User]) -> list[HeadToHead]:
    """Those met most often."""
    met = _meetings(tallies.filter(match__tallies__user__in=among))
    users = User.objects.in_bulk([pk for pk, *_ in met])
    return [HeadToHead(users[pk], *counts) for pk, *counts in met if pk in users]


def _meetings(paired: QuerySet[Tally]) -> list[tuple[int, int, int, int]]:
    """Each rival's id, and the counts of a `HeadToHead`. `paired` is joined to their tallies."""
    theirs = F("match__tallies__place")
    counted = (
        paired.annotate(rival=F("match__tallies__user"))
        .exclude(rival=F("user"))
        .values("rival")
        .annotate(
            met=Count("pk"),
            ahead=Count("pk", filter=Q(place__lt=theirs)),
            level=Count("pk", filter=Q(place=theirs)),
            behind=Count("pk", filter=Q(place__gt=theirs)),
        )
        .order_by("-met", "rival")
    )
    return list(counted.values_list("rival", "ahead", "level", "behind")[:RIVALS_SHOWN])
