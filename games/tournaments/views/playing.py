"""The one page for everyone, and what a player does there."""

import secrets

from csp.constants import SELF
from csp.decorators import csp_replace
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_POST, require_safe

from accounts import links
from accounts.forms.guests import GuestForm
from accounts.models import SiteSettings, User
from games import clock
from games.engine.refusals import require
from games.guests import arrivals, devices
from games.matches.refusals import RoomRefusal
from games.models import Entry, Match, Placing, Tournament
from games.pages.downloads import attachment
from games.pages.requests import PlayerRequest, attempt, player_page, player_press, spend
from games.people.chat import listener
from games.people.views import chat
from games.rates import Rate
from games.rooms import invitations
from games.rooms.screen.links import invitation
from games.table.screen import undealt
from games.tournaments import calendars, entering, files, overview, running, screen, series, talking
from games.tournaments.consumer import TournamentAudience
from games.tournaments.organising import is_run_by

from . import address_before_deal, find, leads_to_the_club, previews, reader, weeks

UNDEALT_SECONDS = 2 * 3600


@never_cache
@require_safe
@leads_to_the_club
def page(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return _show(request, find(request, tournament_id))


def _show(
    request: HttpRequest, tournament: Tournament, form: GuestForm | None = None
) -> HttpResponse:
    reading, user = TournamentAudience.reading_for_request(tournament), request.user
    seen = reading.overview
    context = screen.facts(seen) | {
        "invitation": invitation(request, tournament),
        **weeks.summary(request, tournament),
        "redirect_field_value": tournament.get_absolute_url(),
    }
    if not isinstance(user, User):
        if form is None and entering.welcomes_guests(tournament, reading.site):
            form = arrivals.name_form()
        context |= {"guest_form": form, "parts": screen.public(seen, wants_all=True)}
        context |= {"closed": screen.why_no_newcomer(seen), "preview": previews.of(seen)}
        return render(request, "tournaments/invitation.html", context)
    own = screen.Reader.of(user, listener(user), request.GET, seen.rounds_dealt)
    parts = {**screen.shared(seen, own.wants_all), **screen.own(reading, own)}
    # `visit` goes in the undealt table's address, so that no cached one is older than this page.
    context |= {"parts": parts, "reader": own, "visit": secrets.token_hex(4)}
    return render(request, "tournaments/tournament.html", context | chat.FORM)


@login_required
@require_safe
@xframe_options_sameorigin
@csp_replace({"frame-ancestors": [SELF]})  # type: ignore[arg-type]
@cache_control(private=True, max_age=UNDEALT_SECONDS)
def undealt_table(request: PlayerRequest, tournament_id: str) -> HttpResponse:
    tournament = find(request, tournament_id)
    match = Match(id=undealt.MATCH_ID, origin=Match.Origin.TOURNAMENT, **tournament.options)
    context = {"match": match, "seat": True, "tournament_url": tournament.get_absolute_url()}
    context["runs"] = is_run_by(tournament, request.user) and tournament
    return render(request, "tournaments/undealt.html", context | undealt.BLANKS | chat.FORM)


@require_POST
@leads_to_the_club
def enter(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """A visitor who is not logged in is made a guest first."""
    tournament, user = find(request, tournament_id), request.user
    if not isinstance(user, User):
        if tournament.is_over or not entering.welcomes_guests(tournament, SiteSettings.current()):
            return redirect_to_login(tournament.get_absolute_url())
        if screen.why_no_newcomer(TournamentAudience.reading_for_request(tournament).overview):
            return redirect(tournament)  # which says why, and no guest is made for nothing
        form = GuestForm(request.POST)
        if (guest := arrivals.arrive_by(request, form)) is None:
            return _show(request, tournament, form)
        user = guest
    return come(request, tournament, user)


def come(
    request: HttpRequest, tournament: Tournament, player: User, seen: str | None = None
) -> HttpResponse:
    """Enter them or check them in, and send them on to its page."""

    def enter_them() -> None:
        require(Rate.ROOM_PRESSES.spend(player.pk), RoomRefusal.TOO_OFTEN)
        if player.is_guest and not tournament.is_over:
            devices.copy_removal(request, player, tournament)
        in_person = {"yes": True, "no": False}.get(request.POST.get("in_person", ""))
        entering.enter(tournament.id, player, request.POST.get("terms", seen), in_person)

    # A round may be about to be dealt, or be waiting for this very player.
    soon = tournament.next_round_at and tournament.next_round_at <= clock.now() + running.BREAK
    onward = address_before_deal(tournament) if soon else tournament
    attempt(request, enter_them)
    return redirect(onward)


@player_press
def leave(request: PlayerRequest, tournament_id: str) -> HttpResponse:
    tournament = find(request, tournament_id)
    if tournament.entries.filter(user=request.user, status__in=Entry.IN).exists():
        attempt(request, lambda: entering.leave(tournament.id, request.user))
    return redirect(tournament)


@player_press
def say(request: PlayerRequest, tournament_id: str) -> HttpResponse:
    tournament = find(request, tournament_id)
    words = (request.POST.get("text", ""), request.POST.get("phrase", ""))
    here = tournament.get_absolute_url()
    return chat.answer(request, lambda: talking.say(tournament, request.user, *words), here)


@player_press
def watch(request: PlayerRequest, tournament_id: str, match_id: str) -> HttpResponse:
    """Whoever may see the tournament may watch its tables."""
    tables = Match.objects.filter(placings__round__tournament=find(request, tournament_id))
    match = get_object_or_404(tables.without_secrets().distinct(), pk=match_id)
    if match.seat_of(request.user) is None:
        if attempt(request, lambda: spend(Rate.ROOM_PRESSES, request)):
            invitations.admit(match, request.user)
        if not match.is_visible_to(request.user):
            return redirect("gone", match.id)
    return redirect("table", match.id)


@player_page
def back(request: PlayerRequest, match_id: str) -> HttpResponse:
    """From a table to its tournament, or straight on if the next round has been dealt."""
    user = request.user
    known = Tournament.objects.listed_for(user) | Tournament.objects.filter(
        rounds__placings__match__in=user.admissions.filter(match=match_id).values("match")
    )
    tournament = known.filter(rounds__placings__match=match_id).first() or _dropped_by(
        user, match_id
    )
    if tournament is None:
        return redirect("lobby")
    own = Placing.objects.filter(round__tournament=tournament, entry__user=user)
    if tournament.is_over or not (tournament.is_live and own.exists()):
        return redirect(tournament)
    page = address_before_deal(tournament)
    placing = own.filter(outcome="", real_table=None).exclude(match=match_id).first()
    return redirect("table", placing.match_id) if placing else redirect(page)


def _dropped_by(user: User, match_id: str) -> Tournament | None:
    """A match that was turned to real cards, or taken back, is no longer tied to its tournament.

    It is the last one to have begun before the match, of those that all its players are in.
    """
    own = Match.objects.filter(pk=match_id, origin=Match.Origin.TOURNAMENT, placings=None)
    if (match := own.visible_to(user).without_secrets().first()) is None:
        return None
    found = Tournament.objects.listed_for(user).filter(began_at__lte=match.created_at)
    for player_id in match.seats.exclude(user=None).values_list("user", flat=True):
        found = found.filter(entries__user=player_id)
    return found.order_by("-began_at").first()


@never_cache
@require_safe
def spreadsheet(request: HttpRequest, tournament_id: str) -> HttpResponse:
    text = files.spreadsheet(overview.of(find(request, tournament_id)))
    return attachment(text.encode(), "text/csv", "standings.csv")


@never_cache
@require_safe
def calendar(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = find(request, tournament_id)
    if tournament.starts_at is None and tournament.series is None:
        raise Http404
    if weekly := tournament.series:  # The file tells of the coming week.
        get_object_or_404(
            Tournament.objects.letting_in(reader(request)), pk=series.latest(weekly).pk
        )
    path = reverse("invitation", args=[weekly.code]) if weekly else tournament.get_absolute_url()
    link = links.absolute(path, request)
    return attachment(calendars.written(tournament, link), "text/calendar", "tournament.ics")
