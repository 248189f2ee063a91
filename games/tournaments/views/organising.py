"""Making a tournament, and changing it before it starts."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_safe

from accounts.double_taps import first_tap
from games.engine import Refused
from games.matches.refusals import TournamentRefusal
from games.models import Club, Entry, Member, Tournament
from games.pages.requests import PlayerRequest, player_form, spend
from games.rates import Rate
from games.tournaments import amending, organising, screen
from games.tournaments.forms.editing import EditForm
from games.tournaments.forms.planning import TournamentForm
from games.wording.houses import void_warning
from games.wording.refusals import reason

from . import address_before_deal, find_to_run


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: PlayerRequest) -> HttpResponse:
    return plan(request, None)


def plan(request: PlayerRequest, club: Club | None) -> HttpResponse:
    """With `club`, which they must run, it is one of that club's nights."""
    user, data = request.user, request.POST if request.method == "POST" else None
    if club and request.htmx and data is None:
        return _preview(request, TournamentForm(request.GET, user, club=club))
    form = TournamentForm(data, user, club=club)
    if form.is_valid():
        _keep_zone(form)
        try:
            with first_tap(request) as first:
                if first:
                    spend(Rate.TABLES, request)
                    organising.create(user, form.tournament(), form.cleaned_data["weekly"])
            return redirect(user.tournaments.order_by("created_at").last() or "front")
        except Refused as refused:
            form.add_error(None, reason(refused.code))
    return render(request, "tournaments/plan.html", {"form": form})


def _keep_zone(form: TournamentForm) -> None:
    """A series keeps its hour by its organiser's zone when the clocks change."""
    if form.device_zone and form.cleaned_data["starts_at"]:
        form.user.time_zone = form.device_zone
        form.user.save(update_fields=["time_zone"])


@login_required
@require_safe
def duration(request: PlayerRequest) -> HttpResponse:
    return _preview(request, TournamentForm(request.GET, request.user))


def _preview(request: PlayerRequest, form: TournamentForm) -> HttpResponse:
    """How long the choices so far would take, and for the form's page, its folds' summaries."""
    wanted = form.tournament() if form.is_valid() else None
    length = screen.duration_text(wanted) if wanted else ""
    if not request.htmx:
        return HttpResponse(length)
    context: dict[str, object] = {"form": form, "duration": length}
    context["warning"] = void_warning(wanted.table) if wanted else ""
    if form.present and wanted and not wanted.table.welcomes_guests:
        entered = form.present.entries.filter(status__in=Entry.IN)
        context["guests"] = entered.filter(user__is_guest=True).count()
    if form.present and wanted and wanted.members_only:
        entered = form.present.entries.filter(status__in=Entry.IN).exclude(user=None)
        context["strangers"] = entered.exclude(member__status=Member.Status.IN).count()
    return render(request, "tournaments/plan_preview.html", context)


@player_form
def edit(request: PlayerRequest, tournament_id: str) -> HttpResponse:
    tournament, user = find_to_run(request, tournament_id), request.user
    is_sent = request.method == "POST"
    if request.htmx and not is_sent:
        return _preview(request, TournamentForm(request.GET, user, tournament))
    if tournament.status != Tournament.Status.OPEN:
        messages.error(request, reason(TournamentRefusal.ALREADY_BEGUN))
        return redirect("organise", tournament.id)
    form = EditForm(request.POST if is_sent else None, user, tournament)
    if form.is_valid():
        _keep_zone(form)
        try:
            spend(Rate.TOURNAMENT_CHANGES, request)
            edited = amending.edit(tournament, form.tournament(), user, form.repeats)
        except Refused as refused:
            form.add_error(None, reason(refused.code))
        else:
            _report(request, edited)
            return redirect(address_before_deal(tournament))
    entered = tournament.entries.filter(status__in=Entry.IN).exclude(user=user)
    context = {"form": form, "tournament": tournament, "has_entrants": entered.exists()}
    return render(request, "tournaments/plan.html", context)


def _report(request: PlayerRequest, edited: Tournament) -> None:
    asked = edited.entries.filter(status__in=Entry.IN, earlier_terms__isnull=False).count()
    said = [_("Your changes are saved.")]
    if asked:
        text = ngettext("{n} player has yet to agree.", "{n} players have yet to agree.", asked)
        said.append(text.format(n=asked))
        if edited.next_round_at != edited.starts_at:
            said.append(_("The start is put back to give them time, unless you start it sooner."))
    messages.success(request, " ".join(said))
