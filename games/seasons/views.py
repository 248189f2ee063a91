"""A club's seasons, for whoever may read the club, and its organisers' forms."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.clubs.views import find_to_read, find_to_run, own_tie, runs
from games.engine import Refused
from games.models import Club, Season
from games.pages.downloads import attachment
from games.pages.requests import PlayerRequest, attempt, player_form, player_press
from games.people import chat
from games.webhooks.screen import preview_of
from games.wording.refusals import reason

from . import files, organising, screen, tables
from .forms import SeasonForm

ROWS_A_PAGE = 50


def _table(request: HttpRequest, club_id: str, season_id: int) -> tables.Table:
    return tables.of(get_object_or_404(find_to_read(request, club_id).seasons, pk=season_id))


def _context(request: HttpRequest, club: Club) -> dict[str, object]:
    return {"club": club, "tie": own_tie(request, club), "runs": runs(request, club)}


@never_cache
@require_safe
def every(request: HttpRequest, club_id: str) -> HttpResponse:
    club = find_to_read(request, club_id)
    context = _context(request, club) | {"seasons": screen.with_champions(list(club.seasons.all()))}
    return render(request, "seasons/every.html", context)


@never_cache
@require_safe
def page(request: HttpRequest, club_id: str, season_id: int) -> HttpResponse:
    table = _table(request, club_id, season_id)
    context = _context(request, table.season.club)
    own = table.row_of(getattr(context["tie"], "pk", 0))
    context |= {
        "season": table.season,
        "table": table,
        "own": own,
        "awaited": tables.awaited(table.season).first(),
        "page": Paginator(table.rows, ROWS_A_PAGE).get_page(request.GET.get("page")),
        "podium": screen.podium(table),
        "chart": screen.chart(table, screen.with_own(table.rows[: screen.LEADERS], own)),
    }
    if not request.user.is_authenticated:  # A messenger's robot never is.
        context["preview"] = preview_of(table.season.club, table)
    return render(request, "seasons/season.html", context)


@never_cache
@require_safe
def member(request: HttpRequest, club_id: str, season_id: int, member_id: int) -> HttpResponse:
    table = _table(request, club_id, season_id)
    if (row := table.row_of(member_id)) is None:
        raise Http404
    by_hand = tables.entered_by_hand(table.season).filter(member=member_id)
    context = {
        "club": table.season.club,
        "season": table.season,
        "players": len(table.rows),
        "row": row,
        "by_hand": set(by_hand.values_list("tournament", flat=True)),
        "own_nights": table.lines_of(member_id)[::-1],
        "chart": screen.chart(table, screen.with_own([row], table.rows[0])),
    }
    return render(request, "seasons/member.html", context)


@never_cache
@require_safe
def spreadsheet(request: HttpRequest, club_id: str, season_id: int) -> HttpResponse:
    table = _table(request, club_id, season_id)
    text = files.spreadsheet(table)
    return attachment(text.encode(), "text/csv", f"season-{table.season.first_day}.csv")


@player_form
def new(request: PlayerRequest, club_id: str) -> HttpResponse:
    return _form(request, organising.suggested(find_to_run(request, club_id)))


@player_form
def edit(request: PlayerRequest, club_id: str, season_id: int) -> HttpResponse:
    return _form(request, get_object_or_404(find_to_run(request, club_id).seasons, pk=season_id))


def _form(request: PlayerRequest, season: Season) -> HttpResponse:
    form = SeasonForm(request.POST if request.method == "POST" else None, instance=season)
    if form.is_valid() and "name" in form.changed_data and chat.is_muted(request.user):
        form.add_error("name", reason(chat.ChatRefusal.MUTED))
    if form.is_valid():
        try:
            return redirect(organising.store(season, request.user))
        except Refused as refused:
            form.add_error(None, reason(refused.code))
    context = {"club": season.club, "season": season, "form": form}
    return render(request, "seasons/form.html", context)


@player_press
def delete(request: PlayerRequest, club_id: str, season_id: int) -> HttpResponse:
    club = find_to_run(request, club_id)
    if season := club.seasons.filter(pk=season_id).first():  # It may be the second of two taps.
        attempt(request, lambda: organising.delete(season, request.user))
    return redirect("seasons", club.id)
