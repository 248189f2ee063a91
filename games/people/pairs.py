from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from accounts.models import User
from games.engine.refusals import require
from games.matches import announce

from .refusals import PeopleRefusal


@contextmanager
def changing(one: User, other: User) -> Iterator[None]:
    """Lock two players while what they are to each other changes, then tell both."""
    require(one != other, PeopleRefusal.YOURSELF)
    with transaction.atomic():
        # Always in one order, so that two who act on each other at once cannot deadlock.
        both = User.objects.filter(pk__in=[one.pk, other.pk]).order_by("pk")
        locked = both.select_for_update(no_key=True).values_list("pk", flat=True)
        require(len(locked) == 2, PeopleRefusal.OUT_OF_REACH)  # one has just been deleted
        yield
        announce.user_changed(one.pk)
        announce.user_changed(other.pk)
