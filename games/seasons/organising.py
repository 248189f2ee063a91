"""Making, changing and deleting a season. These are for someone who runs its club."""

from datetime import date, timedelta

from django.utils.translation import gettext as _

from accounts.models import User
from games import clock
from games.clubs.locking import locked
from games.engine.refusals import require
from games.matches.refusals import ClubRefusal
from games.models import Action, Club, Season
from games.models.season import LONGEST_SEASON, MAX_SEASONS
from games.moderation import audit

from . import crowning, tables

DAY = timedelta(days=1)
USUAL_LENGTH = timedelta(weeks=12)
CHOICES = ("name", "first_day", "last_day", "best")


def suggested(club: Club) -> Season:
    """Unsaved. It is like the latest, and takes in the nights that have been played since."""
    latest, today = club.seasons.first(), club.day_of(clock.now())
    length = latest.length if latest else USUAL_LENGTH
    free = latest.last_day + DAY if latest else date.min
    played = tables.dated(club).filter(entries__rank__isnull=False)
    if latest:
        played = played.filter(at__gte=latest.ends_at)
    earliest = played.order_by("at").values_list("at", flat=True).first()
    first = max(free, club.day_of(earliest) if earliest else today)
    last = first + length * (max((today - first) // length, 0) + 1) - DAY  # so not in the past
    season = Season(club=club, first_day=max(first, last + DAY - LONGEST_SEASON), last_day=last)
    season.name = _("Season %(number)s") % {"number": club.seasons.count() + 1}
    season.best = latest.best if latest else season.best
    return season


def store(season: Season, by: User | None = None) -> Season:
    """A new one or a changed one. Seasons never overlap, so a night counts in one at most."""
    choices = {name: getattr(season, name) for name in CHOICES}
    with locked(season.club_id) as club:
        if not season.pk and (same := club.seasons.filter(**choices).first()):
            return same  # It is the second of two taps.
        others = club.seasons.exclude(pk=season.pk)
        overlapping = others.filter(first_day__lte=season.last_day, last_day__gte=season.first_day)
        require(not overlapping.exists(), ClubRefusal.SEASONS_OVERLAP)
        require(others.count() < MAX_SEASONS, ClubRefusal.TOO_MANY_SEASONS)
        before = club.seasons.filter(pk=season.pk).first()
        if by and before and _terms(before) != _terms(season):
            _log(by, before, _terms(season))
        stored, _new = club.seasons.update_or_create(pk=season.pk, defaults=choices)
        crowning.run(stored.pk)
        return stored


def delete(season: Season, by: User) -> None:
    """Its nights stay, so making it again brings back its table and its champions."""
    with locked(season.club_id) as club:
        if club.seasons.filter(pk=season.pk).delete()[0]:
            _log(by, season, "–")
            crowning.tell_screens(club.id)


def _terms(season: Season) -> str:
    """What decides its champion, in words that the audit log need not translate."""
    return f"{season.first_day}/{season.last_day} ×{season.best}"


def _log(by: User, before: Season, after: str) -> None:
    detail = f"{audit.about(before.club)} {_terms(before)} → {after}"
    audit.record(by, Action.CHANGE_SEASON, None, detail=detail)
