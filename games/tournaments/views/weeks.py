"""A series' weeks, past and to come, where those who run it can skip one or stop it."""

from collections.abc import Callable
from datetime import date, datetime
from functools import partial
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from games.models import Series, Tournament
from games.pages.requests import PlayerRequest, attempt, number, player_press, spend
from games.rates import Rate
from games.tournaments import directory, organising, scheduling, series

from . import find, leads_to_the_club, reader

WEEKS_SHOWN = 4  # The rest are folded away.


class Coming(NamedTuple):
    day: date
    starts_at: datetime
    is_skipped: bool
    is_open: bool  # for entries


def summary(request: HttpRequest, tournament: Tournament) -> dict[str, object]:
    """What `tournaments/series.html` says of the series on each week's pages."""
    if (weekly := tournament.series) is None:
        return {}
    user, latest = reader(request), series.latest(weekly)
    if not Tournament.objects.open_to(user).contains(latest):
        return {}  # A block or its club shuts them out of it.
    earlier = directory.past_weeks(weekly, user).filter(number__lt=tournament.number)
    return {
        "series": weekly,
        "latest_week": latest,
        "runs": user and organising.is_run_by(latest, user),
        "last_result": earlier.filter(entries__rank=1).first(),
    }


@never_cache
@require_safe
@leads_to_the_club
def page(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament, user = find(request, tournament_id), request.user
    weekly, latest = _series_of(request, tournament)
    skipped, coming = weekly.skipped_days, []
    for day in scheduling.days_ahead(weekly):
        is_open = day == latest.day and latest.status == Tournament.Status.OPEN
        start = latest.starts_at if is_open and latest.starts_at else weekly.start_on(day)
        coming.append(Coming(day, start, day in skipped, is_open))
    has_zone = isinstance(user, User) and user.time_zone
    page_number = number(request.GET.get("page")) or 1
    context = summary(request, latest) | {
        "tournament": latest,
        "zone": timezone.get_current_timezone() if has_zone else weekly.zone,
        "soon": coming[:WEEKS_SHOWN],
        "later": coming[WEEKS_SHOWN:],
        "unfolded": any(each.is_skipped for each in coming[WEEKS_SHOWN:]),
        "page": directory.page(directory.past_weeks(weekly, reader(request)), page_number, user.pk),
    }
    return render(request, "tournaments/weeks.html", context)


@player_press
def schedule(request: PlayerRequest, tournament_id: str) -> HttpResponse:
    """A button sends `do=NAME`, or `do=NAME:DAY` if it is about one week."""
    weekly, latest = _series_of(request, find(request, tournament_id))
    if not organising.is_run_by(latest, request.user):
        raise PermissionDenied
    name, _, named_day = request.POST.get("do", "").partition(":")
    about_a_week = {"skip": scheduling.skip, "restore": scheduling.restore}
    about_all = {"stop": scheduling.stop, "wake": scheduling.wake}
    act: Callable[[User], None]
    try:
        if name in about_a_week:
            act = partial(about_a_week[name], weekly, date.fromisoformat(named_day))
        else:
            act = partial(about_all[name], weekly)
    except (KeyError, ValueError):
        return HttpResponseBadRequest()
    if attempt(request, lambda: spend(Rate.ROOM_PRESSES, request)):
        attempt(request, lambda: act(request.user))
    return redirect("tournament_weeks", latest.id)


def _series_of(request: HttpRequest, tournament: Tournament) -> tuple[Series, Tournament]:
    """With its latest week, which says who runs it now and whom a block shuts out."""
    if tournament.series is None:
        raise Http404
    return tournament.series, find(request, series.latest(tournament.series).id)
