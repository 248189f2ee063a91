"""What an organiser does to a club's webhook."""

from datetime import timedelta
from itertools import chain
from urllib.parse import urlsplit

from django.db import transaction

from accounts.models import User
from games import clock
from games.clubs import roles
from games.clubs.locking import locked
from games.models import Action, Club, Tournament, Webhook
from games.moderation import audit

from . import addresses, bulletins
from .bulletins import Topic

_RECENT_NIGHTS = 20  # Their podiums are noted, so that a correction to one is news.
_RECENT_SEASONS = 2


def connect(club_id: str, address: str, language: str, by: User) -> None:
    """The channel is greeted, and then told of the nights to come. It replaces any other.

    With no address, only the language changes.
    """
    with locked(club_id) as club:
        organiser, old = roles.organiser(club, by), Webhook.objects.filter(club=club).first()
        if not address or (old and old.connected_by == organiser and addresses.of(old) == address):
            Webhook.objects.filter(club=club).update(language=language)
            return
        _erase(club)
        webhook = Webhook.objects.create(
            club=club,
            connected_by=organiser,
            sealed=addresses.sealed(address, club_id),
            host=urlsplit(address).hostname or "",
            language=language,
            due_at=clock.now(),
        )
        _log(by, Action.ADD_WEBHOOK, webhook)
        test(club_id)
        over = club.nights.filter(status=Tournament.Status.OVER).order_by("-ended_at")
        coming = club.nights.filter(status=Tournament.Status.OPEN).order_by("starts_at")
        nights = [*reversed(over[:_RECENT_NIGHTS]), *coming]
        seasons = [f"{Topic.SEASON} {each.pk}" for each in club.seasons.all()[:_RECENT_SEASONS]]
        bulletins.note(club_id, chain(*map(bulletins.subjects_of, nights), seasons))


def test(club_id: str) -> None:
    """It is dated back, so that it goes ahead of any other news."""
    bulletins.note(club_id, [Topic.TEST], wait=-timedelta(days=1))


def disconnect(club_id: str, by: User) -> None:
    with locked(club_id) as club:
        roles.organiser(club, by)
        if webhook := Webhook.objects.filter(club=club).first():
            _log(by, Action.REMOVE_WEBHOOK, webhook)
            _erase(club)


def forget_closed() -> None:
    """Nobody runs a club that has closed, so nobody else could erase its secret."""
    for club in Club.objects.exclude(closed_at=None).exclude(webhook=None):
        _erase(club)


@transaction.atomic
def _erase(club: Club) -> None:
    Webhook.objects.filter(club=club).delete()
    club.bulletins.all().delete()


def _log(by: User, action: Action, webhook: Webhook) -> None:
    audit.record(by, action, None, detail=f"{audit.about(webhook.club)} {webhook.host}")
