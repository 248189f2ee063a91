"""Passing a host's powers on."""

from django.db import transaction

from accounts.models import Sanction
from games import clock
from games.models import Match

from . import announce


def hand_over(match: Match, user_id: int) -> None:
    # A host answers for the title, so nobody inherits another's words.
    match.host_id, match.title = user_id, ""
    match.save(update_fields=["host", "title"])
    if match.is_run_by(user_id):  # a host may step out to pass the link on
        match.seats.filter(user=user_id).update(matchmade=False)


@transaction.atomic
def replace_departed_host(match_id: str) -> None:
    """In a match under way, if they have resigned, been barred or deleted their account."""
    playing = Match.objects.filter(pk=match_id, status=Match.Status.PLAYING)
    playing = playing.exclude(origin=Match.Origin.TOURNAMENT)  # which has no host
    if match := playing.without_secrets().select_for_update().first():
        barred = Sanction.objects.barring(clock.now()).values("user")
        seats = match.seats.filter(resigned=False).exclude(user=None).exclude(user__in=barred)
        people = list(seats.order_by("pk").values_list("user", flat=True))
        if people and match.host_id not in people:
            hand_over(match, people[0])
            announce.company_changed(match_id)
