"""Ending a season, and keeping its champions true. Running it twice, or late, is harmless."""

from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import Exists, OuterRef

from accounts.models import User
from games import background, clock
from games.matches import jobs, outbox
from games.models import Club, Notification, Season

from . import tables

AGAIN = timedelta(minutes=10)  # while it waits for a night, which may be moved to another day


def sweep() -> None:
    for pk in Season.objects.filter(due_at__lte=clock.now()).values_list("pk", flat=True):
        background.enqueue(jobs.RUN_SEASON, str(pk))


@transaction.atomic
def run(season_id: int) -> None:
    """A season is over once its last day has gone and every night that it holds has ended."""
    season = Season.objects.select_for_update(no_key=True).filter(pk=season_id).first()
    if season is None:
        return
    now, due_at = clock.now(), None
    if now < season.ends_at:
        due_at = season.ends_at
    elif tables.awaited(season).exists():
        due_at = now + AGAIN
    _crown(season, [] if due_at else tables.of(season).leaders)
    Season.objects.filter(pk=season_id).update(due_at=due_at)
    if season.is_over != (due_at is None):
        season.is_over = due_at is None
        season.save(update_fields=["is_over"])
    tell_screens(season.club_id)


def _crown(season: Season, rows: list[tables.Row]) -> None:
    season.champions.exclude(member__in=[row.member for row in rows]).delete()
    new = [row.member for row in rows if season.champions.get_or_create(member=row.member)[1]]
    if new:
        outbox.club_news(season.club, Notification.ClubTopic.CHAMPION, (m.user_id for m in new))


def titles(player: User, reader: User) -> list[Season]:
    """Those that they won, newest first. Each says whether the reader `may_read` its club.

    If not, only the champion is shown it, who may have left a private club.
    """
    readable = Exists(Club.objects.readable_by(reader).filter(pk=OuterRef("club")))
    won = Season.objects.filter(champions__member__user=player).annotate(may_read=readable)
    shown = won if reader == player else won.filter(may_read=True)
    return list(shown.prefetch_related("club").order_by("-last_day"))


def screens_group(club_id: str) -> str:
    return f"seasons.{club_id}"


def tell_screens(club_id: str) -> None:
    message = {"type": "page.changed"}
    transaction.on_commit(partial(background.publish, screens_group(club_id), message))
