"""Everyone reaches their tournament's table, and finds the way back from it."""

from collections import defaultdict

from django.db.models import F
from django.urls import reverse

from games.models import Entry, Match, Placing

from .registry import Fault, fact, of_every_press

_NOT_THEIR_OWN = ("big_screen", "undealt_table", "offline")


@fact
def dealt(walk):
    """By user id, the addresses of the live tournaments' tables at which they are expected."""
    tables = defaultdict(set)
    placings = Placing.objects.filter(match__status=Match.Status.PLAYING, match__turn_hours=0)
    held = placings.filter(match__seats__position=F("position"), match__seats__resigned=False)
    staying = held.exclude(entry__status=Entry.Status.REMOVED)
    for user_id, match_id in staying.values_list("entry__user", "match"):
        tables[user_id].add(reverse("table", args=[match_id]))
    return tables


def _is_whole(page):
    return page and page.is_html and not page.is_fragment and page.status == 200


@of_every_press
def every_page_leads_a_dealt_entrant_to_their_table(walk, step):
    page, user = step.answer, step.user
    if step.is_a_trial or not (_is_whole(page) and user):
        return
    if walk.village.users.get(step.person) != user or page.route.startswith("admin:"):
        return
    tables = tuple(step.after[dealt][user.pk])
    if step.before[dealt][user.pk].isdisjoint(tables) or page.route in _NOT_THEIR_OWN:
        return
    if not any(each.url.endswith(tables) for each in (page, *page.offering("GET table"))):
        yield Fault(f"{page.route} does not lead a dealt {step.role} to their table")


@of_every_press
def a_tournaments_match_leads_back_and_offers_no_rematch(walk, step):
    page = step.answer
    if _is_whole(page) and page.route in ("table", "result", "replay"):
        ours = Match.objects.filter(pk=page.named["match_id"], origin=Match.Origin.TOURNAMENT)
        leads_back = page.offering("GET to_tournament") and not page.offering("POST rematch")
        # The answer to a form may have been drawn just before the match was settled.
        if step.only_looked and not leads_back and ours.exclude(settled_at=None).exists():
            yield Fault(f"The {page.route} of a tournament's match does not lead back to it")
