"""The lock that every change to a club or its members takes."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.engine.refusals import require
from games.matches.refusals import ClubRefusal
from games.models import Club


@contextmanager
def locked(club_id: str, even_if_closed: bool = False) -> Iterator[Club]:
    with transaction.atomic():
        club = Club.objects.select_for_update(no_key=True).get(pk=club_id)
        require(even_if_closed or not club.closed_at, ClubRefusal.CLUB_CLOSED)
        yield club
