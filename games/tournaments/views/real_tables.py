"""A real table's page, where its result is sent in, and an organiser's pages for real cards."""

from collections.abc import Sequence
from itertools import groupby

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from games import clock
from games.engine import Refused
from games.models import Entry, Placing, RealTable, Tournament
from games.pages.requests import PlayerRequest, attempt, number, player_form, spend
from games.rates import Rate
from games.tournaments import corrected, falling_back, real_tables, results
from games.tournaments.forms.real_tables import LEFT, CountForm, OrderForm
from games.tournaments.organising import is_run_by
from games.tournaments.real_tables import Submission
from games.wording.refusals import reason

from . import address_before_deal, find, find_to_run


def find_table(request: PlayerRequest, tournament_id: str, table_id: str) -> RealTable:
    own = RealTable.objects.filter(round__tournament=find(request, tournament_id))
    return get_object_or_404(own.select_related("round__tournament"), pk=table_id)


@player_form
def page(request: PlayerRequest, tournament_id: str, table_id: str) -> HttpResponse:
    table, user = find_table(request, tournament_id, table_id), request.user
    tournament, seats = table.round.tournament, real_tables.seats_of(table)
    runs = is_run_by(tournament, user)
    if runs and "comer" in request.POST:
        return _swap(request, table)
    form = OrderForm(request.POST if request.method == "POST" else None, seats)
    if form.is_valid():
        sits = any(seat.entry.user_id == user.pk for seat in seats)
        onward = address_before_deal(tournament)
        try:
            spend(Rate.ROOM_PRESSES, request)
            real_tables.send_in(table.id, user, form.places())
        except Refused as refused:
            form.add_error(None, reason(refused.code))
            seats = real_tables.seats_of(table) or seats
        else:
            messages.success(request, _what_came_of_it(real_tables.seats_of(table)))
            return redirect(onward) if sits else redirect("organise", tournament.id)
    result, is_owed = real_tables.counted(seats), not seats[0].outcome
    if runs:
        may_send = real_tables.awaits_ruling(table, seats)
    else:
        may_send = real_tables.may_send(table, user) and real_tables.takes_submissions(table)
    context = {
        "tournament": tournament,
        "table": table,
        "seats": seats,
        "form": form,
        "runs": runs,
        "may_send": may_send and not table.annulled_at,
        "result": result and _order(seats, result),
        "submissions": [
            (_order(seats, each), senders, any(e.user_id == user.pk for e in senders))
            for each, senders in real_tables.submissions(seats)
        ],
        "is_disputed": real_tables.is_disputed(seats),
        "counts_soon": table.counts_at and table.counts_at > clock.now(),
        "substitutes": runs and is_owed and falling_back.substitutes_for(table),
        "corrections": corrected.of(real_table=table),
    }
    return render(request, "tournaments/real/table.html", context)


def _order(
    seats: list[Placing], submission: Submission
) -> list[tuple[Entry, int | str, int | None]]:
    """Best first, each with their place as the form sends it, and any games won from a pad."""
    won: Sequence[int | None] = submission.wins or [None for _seat in seats]
    lines = zip(seats, submission.places, won, strict=True)
    best_first = sorted(lines, key=lambda line: line[1] or len(seats) + 1)
    return [(seat.entry, place or LEFT, wins) for seat, place, wins in best_first]


def _what_came_of_it(seats: list[Placing]) -> str:
    if seats and real_tables.is_disputed(seats):
        return _("The results sent in differ, so the organiser will settle it.")
    if seats and seats[0].outcome:
        return _("The result is in.")
    return _("It counts once another player agrees, or in two minutes.")


def _swap(request: PlayerRequest, table: RealTable) -> HttpResponse:
    leaver, comer = (number(request.POST.get(name)) or 0 for name in ("leaver", "comer"))
    if attempt(request, lambda: spend(Rate.ROOM_PRESSES, request)):
        attempt(request, lambda: falling_back.swap(table, leaver, comer))
    return redirect(request.path)


@player_form
def fall_back(request: PlayerRequest, tournament_id: str) -> HttpResponse:
    tournament = find_to_run(request, tournament_id)
    if request.method == "POST":
        return _act(request, tournament)
    may_mend, latest = falling_back.may_mend(tournament), tournament.rounds.last()
    online = falling_back.turnable(tournament).select_related("entry__user") if may_mend else ()
    tables = [(table, _why_online(table)) for table in results.by_table(online)]
    rounds = [(each, list(own)) for each, own in groupby(tables, lambda t: t[0][0].round)]
    context = {
        "tournament": tournament,
        "form": CountForm(initial={"real_table_count": tournament.real_table_count}),
        "latest": latest,
        "rounds": rounds[::-1],
        "may_take_back": latest and not falling_back.why_it_stays(tournament, latest),
    }
    return render(request, "tournaments/real/fall_back.html", context)


def _why_online(table: list[Placing]) -> str:
    """Why it should probably stay as it is, and so is not ticked to begin with."""
    if any(each.outcome == Placing.Outcome.PLAYED for each in table):
        return _("finished online")
    return _("Online only") if any(each.entry.in_person is False for each in table) else ""


def _act(request: PlayerRequest, tournament: Tournament) -> HttpResponse:
    sent, pk, user = request.POST, tournament.id, request.user
    count, chosen = CountForm(sent), sent.getlist("table")
    actions = {
        "count": lambda: falling_back.set_real_tables(pk, count.cleaned_data["real_table_count"]),
        "turn": lambda: falling_back.turn(pk, chosen, user),
        "take_back": lambda: falling_back.take_back(pk, number(sent.get("round")) or 0, user),
    }
    name = sent.get("do", "")
    if name not in actions or not count.is_valid():
        return HttpResponseBadRequest()
    if name == "turn" and not chosen:
        messages.error(request, _("Tick at least one table."))
    elif attempt(request, lambda: spend(Rate.ROOM_PRESSES, request)) and attempt(
        request, actions[name]
    ):
        if name == "turn":
            return redirect("organise", pk)  # which now lists the results to enter
        messages.success(request, _("Your changes are saved."))
    return redirect(request.path)
