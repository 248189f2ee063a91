"""Whom and what a moderator may act on. Every measure asks here, whichever page it comes from.

A moderator's measure must touch no staff, themselves included, and must not help their own play.
A superuser may act on any table, tournament or club, since somebody has to be able to.
"""

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Club, Entry, Match, Tournament


def require(is_allowed: bool) -> None:
    if not is_allowed:
        raise ValidationError(
            _("Nobody moderates themselves, and only a superuser moderates staff and their play.")
        )


def outranks(moderator: User, player: User) -> bool:
    """Only a superuser outranks staff. Nobody outranks a superuser, or themselves."""
    if player.is_superuser or player.pk == moderator.pk:
        return False
    return moderator.is_superuser or not player.is_staff


def covers(moderator: User, *people: User | None) -> bool:
    """Whether they may act on something that belongs to all these people."""
    return moderator.is_superuser or all(outranks(moderator, one) for one in people if one)


def covers_table(moderator: User, match: Match) -> bool:
    return covers(moderator, match.host, *(seat.user for seat in match.seats.all()))


def covers_result(moderator: User, match: Match) -> bool:
    """A result affects a whole tournament's standings, so they must cover the tournament too."""
    tournament = Tournament.objects.filter(rounds__placings__match=match).first()
    return covers_table(moderator, match) and (
        tournament is None or covers_tournament(moderator, tournament)
    )


def covers_tournament(moderator: User, tournament: Tournament) -> bool:
    """Those who have left it count too, as they keep their points and can come back."""
    entries = tournament.entries.select_related("user")
    return covers(moderator, tournament.organiser, *(entry.user for entry in entries))


def covers_club(moderator: User, club: Club) -> bool:
    """Anyone who has a place in its seasons counts, even if they are not a member."""
    involved = Q(memberships__status="in") | Q(memberships__entries__isnull=False)
    ranking = Q(is_staff=True) | Q(is_superuser=True)
    return covers(moderator, *User.objects.filter(ranking, involved, memberships__club=club)[:1])


def may_unseat(moderator: User, player: User) -> bool:
    """A suspension or a ban takes a player out of every match and tournament that they are in."""
    return outranks(moderator, player) and (
        moderator.is_superuser or not _are_rivals(moderator, player)
    )


def _are_rivals(one: User, other: User) -> bool:
    playing = one.seats.unfinished().filter(match__status=Match.Status.PLAYING, resigned=False)
    return (
        other.seats.filter(match__in=playing.values("match"), resigned=False).exists()
        or _competing(other).filter(tournament__in=_competing(one).values("tournament")).exists()
    )


def _competing(user: User) -> QuerySet[Entry]:
    has_points = Q(status=Entry.Status.OUT, placings__isnull=False)
    entries = user.entries.filter(Q(status__in=Entry.IN) | has_points)
    return entries.exclude(tournament__status=Tournament.Status.OVER)
