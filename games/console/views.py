"""The organiser's console, and what each of its buttons does."""

from collections.abc import Callable
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBadRequest, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Entry, Tournament
from games.pages.requests import PlayerRequest, attempt, number, player_form, spend
from games.rates import Rate
from games.tournaments import (
    amending,
    by_name,
    in_person,
    organising,
    overview,
    removing,
    screen,
    stopping,
)
from games.tournaments.views import address_before_deal, find_to_run

from . import whereabouts
from .screen import parts


class Press(NamedTuple):
    """A button sends `do=NAME`, or `do=NAME:N` if it is about one round or entry."""

    pk: str  # the tournament's
    n: int
    user: User
    form: QueryDict


class Action(NamedTuple):
    do: Callable[[Press], object]
    for_helpers: bool = True
    leaves: bool = False  # for the tournament's page, unless its address says to `stay`


ACTIONS = {
    "start": Action(lambda p: organising.start_round(p.pk, p.n), leaves=True),
    "open_check_in": Action(lambda p: organising.open_check_in(p.pk, p.user), leaves=True),
    "pause": Action(lambda p: organising.pause(p.pk), leaves=True),
    "resume": Action(lambda p: organising.resume(p.pk), leaves=True),
    "stop_clocks": Action(lambda p: stopping.stop(p.pk)),
    "start_clocks": Action(lambda p: stopping.start(p.pk)),
    "end": Action(lambda p: organising.end(p.pk), leaves=True),
    "remove": Action(lambda p: removing.remove(p.pk, p.n)),
    "let_back": Action(lambda p: removing.let_back(p.pk, p.n)),
    "no_phone": Action(lambda p: by_name.without_phone(p.pk, p.n)),
    "vouch": Action(lambda p: in_person.vouch(p.pk)),
    "sit_out": Action(lambda p: by_name.sit_out(p.pk, p.n)),
    "add_round": Action(lambda p: amending.add_round(p.pk, p.n, p.user), leaves=True),
    "drop_round": Action(lambda p: amending.drop_round(p.pk, p.n, p.user), leaves=True),
    "add_final": Action(lambda p: amending.set_final(p.pk, True, p.user), leaves=True),
    "drop_final": Action(lambda p: amending.set_final(p.pk, False, p.user), leaves=True),
    "helper": Action(
        lambda p: organising.name_helper(p.pk, p.user, p.form.get("name", "")), for_helpers=False
    ),
    "drop_helper": Action(lambda p: organising.drop_helper(p.pk, p.n), for_helpers=False),
}


@player_form
def organise(request: PlayerRequest, tournament_id: str) -> HttpResponse:
    tournament = find_to_run(request, tournament_id)
    organisers = tournament.organisers()
    owns = request.user.pk in organisers
    if request.method == "POST":
        return _act(request, tournament, owns)
    seen = overview.of(tournament)
    drawn = parts(seen, whereabouts.of(seen, whereabouts.Lines()), organisers, owns)
    context = screen.facts(seen) | {"owns": owns, "parts": drawn}
    return render(request, "console/console.html", context)


def _act(request: PlayerRequest, tournament: Tournament, owns: bool) -> HttpResponse:
    name, _, figure = request.POST.get("do", "").partition(":")
    action = ACTIONS.get(name)
    if action is None or not (owns or action.for_helpers):
        return HttpResponseBadRequest()
    page = address_before_deal(tournament) if name == "start" else tournament
    press = Press(tournament.id, number(figure) or 0, request.user, request.POST)
    if attempt(request, lambda: spend(Rate.ROOM_PRESSES, request)):
        done = attempt(request, lambda: action.do(press))
        if done and name in ("remove", "let_back"):
            _confirm(request, tournament, press.n)
    own = overview.of(tournament).table_of(request.user.pk) if name == "start_clocks" else None
    if own and not own.is_real:
        return redirect("table", own.match_id)  # An organiser who plays has only the countdown.
    # Whoever starts a round that they play in goes by the tournament's page to their table.
    plays = name == "start" and tournament.entries.filter(user=request.user, status__in=Entry.IN)
    stays = "stay" in request.GET and not plays
    return redirect(page if action.leaves and not stays else request.path)


def _confirm(request: PlayerRequest, tournament: Tournament, entry_id: int) -> None:
    """The console opens at its top, far from the row that has changed."""
    if entry := tournament.entries.filter(pk=entry_id).first():
        said = [_("You have removed {name}.")]
        if entry.status != Entry.Status.REMOVED:
            said = [_("You have let {name} back in.")]
            if entry.placings.filter(outcome="", real_table=None).exists():
                said.append(_("If a bot has their seat, they must press I’m back."))
        messages.success(request, " ".join(said).format(name=entry.label))
