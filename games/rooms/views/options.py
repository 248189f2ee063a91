"""The form of a table's options: for a new table, or for one that is waiting."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from games.engine import Refused
from games.matches.refusals import RoomRefusal
from games.models import Match
from games.pages.requests import PlayerRequest, player_press, spend, visible_match
from games.people import chat
from games.rates import Rate
from games.rooms import houses, one_press, waiting
from games.rooms.forms.table import TableForm
from games.rooms.presets import OVER_DAYS, PRESETS, USUAL, USUAL_OVER_DAYS
from games.wording.houses import void_warning
from games.wording.refusals import reason


@login_required
@require_http_methods(["GET", "POST"])
def new_table(request: PlayerRequest) -> HttpResponse:
    def save(form: TableForm) -> Match:
        spend(Rate.TABLES, request)
        return one_press.host(request.user, form.match())

    return _ask(request, PRESETS[USUAL].match(allows_programs=request.user.is_program), save)


@login_required
@require_http_methods(["GET", "POST"])
def change_options(request: PlayerRequest, match_id: str) -> HttpResponse:
    match = visible_match(request, match_id)
    if match.status != Match.Status.WAITING:
        return redirect(match)
    if not match.is_run_by(request.user.pk):
        messages.error(request, reason(RoomRefusal.NOT_HOST))
        return redirect(match)

    def save(form: TableForm) -> Match:
        waiting.change_options(match.id, request.user, form.options())
        return match

    return _ask(request, match, save, changing=match)


@login_required
@require_safe
def duration(request: PlayerRequest) -> HttpResponse:
    """How long the options now in the form would take, and each preset with as many seats."""
    data = request.GET.copy()
    data.pop("visibility", None)  # It takes no time, and a club's table has a choice of its own.
    form = TableForm(data, saved=houses.saved_by(request.user))
    match = form.match() if form.is_valid() else None
    context = {"match": match, "presets": _presets(match) if match and request.htmx else {}}
    warning = void_warning(match) if match else ""
    return render(request, "rooms/options/duration.html", {**context, "warning": warning})


@player_press
def forget_house(request: PlayerRequest, house_id: int) -> HttpResponse:
    request.user.houses.filter(pk=house_id).delete()
    return redirect("new_table")


def _ask(
    request: PlayerRequest,
    match: Match,
    save: Callable[[TableForm], Match],
    changing: Match | None = None,
) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    saved = houses.saved_by(request.user)
    form = TableForm(data, match, titled=not chat.is_muted(request.user), saved=saved)
    if form.is_valid():
        try:
            if name := form.cleaned_data["save_as"]:
                houses.save(request.user, name, form.match().house)
            return redirect(save(form))
        except Refused as refused:
            match = form.match()
            form.add_error(None, reason(refused.code))
    presets = _presets(match)
    context = {
        "form": form,
        "match": match,
        "changing": changing,
        "warning": void_warning(match),
        "houses": [
            (radio, (house := form.houses.get(radio.data["value"])) and house.match())
            for radio in form["house"]
        ],
        "saved": request.user.houses.order_by("pk"),
        "numbers": {end: form.house_numbers(f"_{end}") for end in ("copies", "wins", "times")},
        "choices": {
            field: [(radio, presets.get(f"{field}-{radio.data['value']}")) for radio in form[field]]
            for field in ("preset", "days_preset")
        },
    }
    return render(request, "rooms/options/new_table.html", context)


def _presets(like: Match) -> dict[str, Match]:
    """By field and choice, each with the seats and the days' clock of `like`."""
    seats = like.seat_count
    hours = like.turn_hours or OVER_DAYS[USUAL_OVER_DAYS].terms["turn_hours"]
    return {f"preset-{key}": preset.match(seat_count=seats) for key, preset in PRESETS.items()} | {
        f"days_preset-{key}": preset.match(seat_count=seats, turn_hours=hours)
        for key, preset in OVER_DAYS.items()
    }
