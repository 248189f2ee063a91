"""The page on which people ask for a record, and organisers answer and put typed names right."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q
from django.db.models.functions import Coalesce, Lower
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts import names
from games.clubs import takeovers, typed_names
from games.clubs.typed_names import Venue
from games.engine import Refused
from games.guests import devices
from games.models import Club
from games.pages.fields import LineField
from games.pages.requests import PlayerRequest, attempt, number, player_form
from games.tournaments import views as tournaments
from games.tournaments.organising import is_run_by
from games.wording.refusals import reason

from . import find_to_read

MOST_REQUESTS = 10  # The next ones appear as these are answered.


@player_form
def of_club(request: PlayerRequest, club_id: str) -> HttpResponse:
    club = find_to_read(request, club_id)
    runs = not club.closed_at and club.is_run_by(request.user)
    return _page(request, club, runs, devices.was_removed_from(request, club))


@player_form
def of_tournament(request: PlayerRequest, tournament_id: str) -> HttpResponse:
    tournament = tournaments.find(request, tournament_id)
    runs = is_run_by(tournament, request.user)
    return _page(request, tournament, runs, devices.was_removed(request, tournament))


def _page(request: PlayerRequest, venue: Venue, runs: bool, removed_here: bool) -> HttpResponse:
    user = request.user
    may_ask = not (user.is_guest and removed_here) and bool(takeovers.organisers(venue))
    context: dict[str, Any] = {"venue": venue, "runs": runs, "is_club": isinstance(venue, Club)}
    if "name" in request.GET:
        if not runs:
            raise PermissionDenied
        return _typed_name(request, venue, context)
    if request.method == "POST":
        attempt(request, _answer(request, venue, runs, may_ask))
        return redirect(request.path)
    waiting = takeovers.waiting(venue).select_related("user", "member__user", "entry")
    context["asked"] = waiting.filter(user=user).first()
    if may_ask:
        offered = takeovers.on_offer(venue, user).select_related("user")
        context["offered"] = offered.order_by(Coalesce("user__folded_name", Lower("typed_name")))
    if runs:
        context["requests"] = [_shown(venue, each) for each in waiting[:MOST_REQUESTS]]
        context["typed"] = typed_names.typed(venue).order_by(Lower("typed_name"))
    return render(request, "clubs/records.html", context)


def _answer(request: PlayerRequest, venue: Venue, runs: bool, may_ask: bool) -> Callable[[], None]:
    user, sent = request.user, {key: number(request.POST.get(key)) or 0 for key in request.POST}
    if "cancel" in sent:
        return lambda: takeovers.withdraw(venue, user)
    if may_ask and "record" in sent:
        return lambda: takeovers.ask(venue, sent["record"], user)
    if runs and "approve" in sent:
        return lambda: takeovers.approve(venue, sent["approve"], user)
    if runs and "decline" in sent:
        return lambda: takeovers.decline(venue, sent["decline"])
    raise PermissionDenied


def _shown(venue: Venue, takeover: Any) -> dict[str, Any]:
    record, refusal = takeover.wanted, takeovers.why_not(venue, takeover)
    counts = typed_names.entries_of(record).aggregate(n=Count("pk", filter=Q(rank__isnull=False)))
    return {
        "takeover": takeover,
        "record": record,
        "nights": counts["n"],
        "shared": takeovers.shared_nights(record, takeover.user),
        "obstacle": reason(refusal) if refusal else "",
    }


def _typed_name(request: PlayerRequest, venue: Venue, context: dict[str, Any]) -> HttpResponse:
    pk, typed = number(request.GET["name"]) or 0, typed_names.typed(venue)
    if (record := typed.filter(pk=pk).first()) is None:  # It has just been merged or erased.
        return redirect(request.path)
    spelling = request.POST.get("spelling", record.typed_name)[: 4 * names.MAX_TYPED_LENGTH]
    if request.method == "POST":
        try:
            _change(request, venue, pk, LineField().to_python(spelling) or "")
        except Refused as refused:
            messages.error(request, reason(refused.code))
        else:
            messages.success(request, _("Your changes are saved."))
            return redirect(request.path)
    context |= {"record": record, "spelling": spelling, "longest": names.MAX_TYPED_LENGTH}
    if isinstance(venue, Club):
        context["others"] = typed.exclude(pk=pk).order_by(Lower("typed_name"))
    return render(request, "clubs/typed_name.html", context)


def _change(request: PlayerRequest, venue: Venue, pk: int, spelling: str) -> None:
    if "spelling" in request.POST:
        typed_names.respell(venue, pk, spelling, request.user)
    elif "same_as" in request.POST and isinstance(venue, Club):
        typed_names.merge(venue, pk, number(request.POST["same_as"]) or 0, request.user)
    elif "erase" in request.POST:
        typed_names.erase(venue, pk, request.user)
    else:
        raise Http404
