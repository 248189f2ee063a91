"""The pad of a tournament's real table, and sending it in."""

from dataclasses import replace

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from games import clock
from games.engine import Ending, Refused, Rules
from games.models import RealTable, Round
from games.pages.requests import PlayerRequest, player_form, spend
from games.rates import Rate
from games.scorepad import adding, screen
from games.scorepad.lines import read_lines
from games.tournaments import real_tables
from games.tournaments.views.real_tables import find_table
from games.wording.refusals import reason


@player_form
def pad(request: PlayerRequest, tournament_id: str, table_id: str) -> HttpResponse:
    table = find_table(request, tournament_id, table_id)
    if not real_tables.may_send(table, request.user):
        raise PermissionDenied
    if "clock" in request.GET:
        return JsonResponse({"clock": _clock_of(table.round)})
    seats = real_tables.seats_of(table)
    rules = replace(table.round.tournament.table.rules, seats=len(seats))
    if request.method == "POST":
        return _send_in(request, table, rules)
    where = {"round": table.round.number, "table": table.number, "is_final": table.round.is_final}
    filled_in = {
        "id": table.id,
        "names": [seat.entry.label for seat in seats],
        "terms": screen.terms(rules),
        "where": render_to_string("tournaments/corrections/where.html", where).strip(),
        "page": reverse("real_table", args=[tournament_id, table_id]),
    }
    return render(request, "scorepad/pad.html", screen.page() | {"filled_in": filled_in})


def _clock_of(current: Round) -> dict[str, float] | None:
    """In seconds from now, since a phone's own clock may be wrong."""
    if current.closed or not current.tournament.is_live:
        return None
    now = clock.now()
    return {
        "ends_in": (current.ends_at - now).total_seconds(),
        "stopped_for": ((current.stopped_until or now) - now).total_seconds(),
    }


def _send_in(request: PlayerRequest, table: RealTable, rules: Rules) -> HttpResponse:
    """The phone's own totals are not asked for. The lines are added up again, on our terms."""
    try:
        spend(Rate.ROOM_PRESSES, request)
        total = adding.add_up(rules, read_lines(request.POST.getlist("line")))
        if not total.ending:
            return _refused(_("Not sent: the pad has a mistake, or the match is not over."))
        seats = sorted(total.standings, key=lambda each: each.seat)
        wins = [each.wins for each in seats]
        # As online, a table at which no play decided anything has no result.
        decided = any(wins) or total.ending is Ending.RESIGNATION
        places = [each.place if decided and not each.resigned else None for each in seats]
        real_tables.send_in(table.id, request.user, places, wins)
    except ValueError:
        return JsonResponse({"error": "not_a_pad"}, status=400)
    except Refused as refused:
        return _refused(reason(refused.code))
    return JsonResponse({"sent": True})


def _refused(why: str) -> HttpResponse:
    return JsonResponse({"sent": False, "why": why})
