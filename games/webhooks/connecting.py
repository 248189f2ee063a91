"""What an organiser does to a club's webhook."""

from datetime import timedelta
from itertools import chain
from urllib.parse import urlsplit

from games import clock
from games.clubs.locking import locked
from games.models import Tournament, Webhook

from . import addresses, bulletins, sending
from .bulletins import Topic

_RECENT_NIGHTS = 20  # Their podiums are noted, so that a correction to one is news.
_RECENT_SEASONS = 2


def connect(club_id: str, address: str, language: str) -> None:
    """The channel is greeted, and then told of the nights to come. It replaces any other.

    With no address, only the language changes.
    """
    with locked(club_id) as club:
        old = Webhook.objects.filter(club=club).first()
        if not address or (old and addresses.of(old) == address):
            Webhook.objects.filter(club=club).update(language=language)
            return
        disconnect(club_id)
        Webhook.objects.create(
            club=club,
            sealed=addresses.sealed(address, club_id),
            host=urlsplit(address).hostname or "",
            language=language,
            due_at=clock.now(),
        )
        over = club.nights.filter(status=Tournament.Status.OVER).order_by("-ended_at")
        coming = club.nights.filter(status=Tournament.Status.OPEN).order_by("starts_at")
        nights = [*reversed(over[:_RECENT_NIGHTS]), *coming]
        seasons = [f"{Topic.SEASON} {each.pk}" for each in club.seasons.all()[:_RECENT_SEASONS]]
        bulletins.note(club_id, chain(*map(bulletins.subjects_of, nights), seasons))
    test(club_id)


def test(club_id: str) -> None:
    """It is sent before this returns, unless the channel must first be given a rest."""
    # It is dated back, so that it goes ahead of any other news.
    bulletins.note(club_id, [Topic.TEST], wait=-timedelta(days=1))
    sending.send(list(Webhook.objects.filter(club=club_id, due_at__lte=clock.now())))


def disconnect(club_id: str) -> None:
    with locked(club_id, even_if_closed=True) as club:
        Webhook.objects.filter(club=club).delete()
        club.bulletins.all().delete()


def forget_closed() -> None:
    """Nobody runs a club that has closed, so nobody else could erase its secret."""
    for club_id in Webhook.objects.exclude(club__closed_at=None).values_list("club", flat=True):
        disconnect(club_id)
