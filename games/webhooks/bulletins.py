"""Noting that a club may have news, in the transaction that makes it.

Nights and tables are made in lower layers, which know nothing of webhooks. So this hears saves.
"""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from enum import StrEnum
from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from games import clock
from games.models import Bulletin, Champion, Match, Season, Series, Tournament, Webhook

SECOND_THOUGHTS = timedelta(seconds=30)  # Friends may also fill a table meanwhile.


class Topic(StrEnum):
    TEST = "test"
    NIGHT = "night"
    SERIES = "series"
    SEASON = "season"
    TABLE = "table"


def note(club_id: str | None, subjects: Iterable[str], wait: timedelta = SECOND_THOUGHTS) -> None:
    if club_id and Webhook.objects.filter(club=club_id).exclude(sealed="").exists():
        due_at = clock.now() + wait
        Bulletin.objects.bulk_create(
            Bulletin(club_id=club_id, subject=subject, due_at=due_at)
            for subject in dict.fromkeys(subjects)
        )


def subjects_of(night: Tournament) -> Iterator[str]:
    yield f"{Topic.NIGHT} {night.pk}"
    if night.series_id:
        yield f"{Topic.SERIES} {night.series_id}"
    if night.is_over:
        yield from (f"{Topic.SEASON} {each.pk}" for each in Season.objects.holding(night))


@receiver(post_save, sender=Tournament)
def _night_saved(instance: Tournament, **_: Any) -> None:
    if instance.status != Tournament.Status.PLAYING:
        note(instance.club_id, subjects_of(instance))


@receiver(post_save, sender=Series)
def _series_saved(instance: Series, **_: Any) -> None:
    club_id = instance.weeks.order_by("-number").values_list("club", flat=True).first()
    note(club_id, [f"{Topic.SERIES} {instance.pk}"])


@receiver(post_save, sender=Season)
def _season_saved(instance: Season, **_: Any) -> None:
    note(instance.club_id, [f"{Topic.SEASON} {instance.pk}"])


@receiver(post_save, sender=Champion)
def _champion_saved(instance: Champion, **_: Any) -> None:
    _season_saved(instance.season)


@receiver(post_save, sender=Match)
def _table_saved(instance: Match, created: bool, **_: Any) -> None:
    if created and instance.host_id:
        note(instance.club_id, [Topic.TABLE])
