"""A club's own page, and its poster."""

from hashlib import sha256
from typing import Any
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts import links
from games.clubs import directory, nights
from games.models import Member
from games.people import online
from games.rooms.screen.links import invitation
from games.seasons import screen as seasons

from . import door, find, find_as_member, own_tie, reader, runs, tables

FACES = 12
MOST_HERE = 30
MOST_REQUESTS = 5  # The next ones appear as these are answered.


@never_cache
@require_safe
def page(request: HttpRequest, club_id: str) -> HttpResponse:
    club = find(request, club_id)
    tie = own_tie(request, club)
    is_member = bool(tie and tie.is_in)
    if club.is_private and not is_member:
        return door.show(request, club)
    members = directory.people(club, reader(request)).filter(status=Member.Status.IN)
    context: dict[str, Any] = {
        "club": club,
        "tie": tie,
        "is_member": is_member,
        "runs": runs(request, club),
        "nights": (ahead := nights.ahead(club, reader(request))),
        "size": club.members.current().known().count(),
        "faces": members.only("club", "user__avatar")[:FACES],
        "redirect_field_value": club.get_absolute_url(),
    }
    context |= seasons.on_club_page(club, tie)
    if tie and is_member:
        context |= _now(tie, ahead) | {"invitation": invitation(request, club)}
    return render(request, "clubs/club.html", context)


@never_cache
@require_safe
def now(request: HttpRequest, club_id: str) -> HttpResponse:
    """A member's page asks this now and then, naming what it shows."""
    tie = own_tie(request, find(request, club_id))
    if not (tie and tie.is_in):
        return HttpResponseClientRefresh()
    club, ahead = tie.club, nights.ahead(tie.club, tie.user)
    context, shown = _now(tie, ahead), request.GET.get("shown", "")
    if shown == context["shown"]:
        return HttpResponse(status=204)
    context |= {"club": club, "is_member": True, "is_polled": True}
    # Its buttons are left alone while only the rest changes.
    if not shown.startswith(_night_mark(ahead)):
        context |= {"night_changed": True, "nights": ahead, "runs": runs(request, club)}
    return render(request, "clubs/now.html", context)


def _mark(state: object) -> str:
    return sha256(repr(state).encode()).hexdigest()[:8]


def _night_mark(ahead: list[nights.Night]) -> str:
    return _mark([len(ahead), ahead[0].mark] if ahead else None)


def _now(tie: Member, ahead: list[nights.Night]) -> dict[str, Any]:
    """Who is here, the open tables, and for an organiser, who is waiting to be let in."""
    assert tie.user
    online.mark(tie.user)
    here = list(directory.here_now(tie.club, tie.user).only("username", "avatar"))
    is_asked = tie.runs and tie.club.members.asking().exists()  # far quicker than `requests`
    requests = list(tie.club.requests().select_related("user")) if is_asked else []
    open_tables = tables.rows(tie.club, tie.user)
    people = [[each.pk for each in rows] for rows in (here, requests)]
    return {
        "here": here[:MOST_HERE],
        "more_here": len(here[MOST_HERE:]),
        "requests": requests[:MOST_REQUESTS],
        "more_requests": len(requests[MOST_REQUESTS:]),
        "tables": open_tables,
        "shown": _night_mark(ahead) + _mark([people, [row.mark for row in open_tables]]),
    }


@never_cache
@require_safe
def poster(request: HttpRequest, club_id: str) -> HttpResponse:
    club = find_as_member(request, club_id)
    if club.closed_at:
        return redirect(club)
    typed = urlsplit(links.absolute(reverse("enter_code"), request))
    way_in = invitation(request, club) | {"typed": typed.netloc + typed.path[:-1]}
    return render(request, "clubs/poster.html", {"club": club, "invitation": way_in})
