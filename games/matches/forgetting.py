"""Taking a player's own words off the tables that outlast their account."""

from django.db import transaction
from django.db.models import F

from accounts.models import User
from games.models import Match


@transaction.atomic
def clear_titles(host: User) -> None:
    """From the tables that they host, and from the rematches that took the same title."""
    titled = Match.objects.exclude(title="")
    tables = titled.filter(host=host)
    while ids := list(tables.values_list("pk", flat=True)):
        heirs = titled.filter(rematch_of__in=ids, title=F("rematch_of__title"))
        tables = titled.filter(pk__in=list(heirs.values_list("pk", flat=True)))
        Match.objects.filter(pk__in=ids).update(title="")
