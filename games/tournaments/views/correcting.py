"""Finding a table, and correcting its result."""

from itertools import groupby

from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.engine import Refused
from games.pages.requests import PlayerRequest, player_form, player_page, spend
from games.people import chat
from games.rates import Rate
from games.tournaments import corrected, correcting, results
from games.tournaments.forms.correcting import CorrectionForm
from games.wording.refusals import reason

from . import find_to_run


@player_page
def tables(request: PlayerRequest, tournament_id: str) -> HttpResponse:
    tournament = find_to_run(request, tournament_id)
    settled = results.placings_of(tournament).exclude(outcome="").select_related("entry__user")
    best_first = (
        sorted(table, key=lambda each: (each.outcome == each.Outcome.FORFEITED, each.place or 0))
        for table in results.by_table(settled)
    )
    rounds = [(each, list(found)) for each, found in groupby(best_first, lambda t: t[0].round)]
    final_is_next = tournament.has_final and tournament.rounds.count() == tournament.round_count
    may_hold = final_is_next and not (tournament.is_over or tournament.paused_until)
    context = {"tournament": tournament, "rounds": rounds[::-1], "may_hold_final": may_hold}
    return render(request, "tournaments/corrections/tables.html", context)


@player_form
def correct(request: PlayerRequest, tournament_id: str, match_id: str) -> HttpResponse:
    """`match_id` may also be a real table's id."""
    tournament, user = find_to_run(request, tournament_id), request.user
    there = Q(placings__match=match_id) | Q(real_tables=match_id)
    if not tournament.rounds.filter(there).exists():
        raise Http404
    sheet = correcting.sheet_of(match_id)
    form = CorrectionForm(request.POST if request.method == "POST" else None, sheet, user)
    if form.is_valid():
        data = form.cleaned_data
        try:
            spend(Rate.TOURNAMENT_CHANGES, request)
            correcting.correct(match_id, form.places(), user, data["reason"], data["seen"])
        except Refused as refused:
            form.add_error(None, reason(refused.code))
        else:
            messages.success(request, _("The result is corrected."))
            return redirect(tournament)
    refusal = sheet.refusal or (chat.is_muted(user) and chat.ChatRefusal.MUTED)
    first = sheet.lines[0].placing
    context = {
        "tournament": tournament,
        "form": form,
        "sheet": sheet,
        "first": first,
        "why_not": refusal and reason(refusal),
        "is_own": any(line.placing.entry.user_id == user.pk for line in sheet.lines),
        "final_stands": not first.round.is_final
        and tournament.rounds.filter(is_final=True).exists(),
        "corrections": corrected.of(match=first.match_id, real_table=first.real_table_id),
    }
    return render(request, "tournaments/corrections/correct.html", context)
