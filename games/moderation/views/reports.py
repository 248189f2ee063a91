"""Reporting a player, a message or a club. Once it is reported, its address thanks them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.core.signing import Signer
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import ChatMessage, Club, Match, Report
from games.moderation import reports
from games.moderation.forms import ReportForm
from games.pages.requests import PlayerRequest, player_form
from games.people import profiles


@player_form
def report_player(request: PlayerRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(profiles.known_to(request.user), pk=pk)
    match = reports.shared_table(request.user, player, request.GET.get("match", ""))
    if report := reports.of_player(request.user, player, match):
        return _thanks(request, report)
    send = partial(reports.report_player, request.user, player, match)
    return _ask(request, player, match.id if match else "", send)


@player_form
def report_message(request: PlayerRequest, pk: int) -> HttpResponse:
    if report := reports.of_message(request.user, pk):
        return _thanks(request, report)
    message = get_object_or_404(ChatMessage.objects.select_related("author"), pk=pk)
    # The form proves that they could read it, even if they are kicked while filling it in.
    ticket = Signer(salt="report").signature(f"{request.user.pk}:{pk}")
    has_ticket = constant_time_compare(request.POST.get("ticket", ""), ticket)
    if not (has_ticket or reports.could_read(request.user, message)):
        raise Http404
    send = partial(reports.report_message, request.user, message)
    return _ask(request, message.author, message.match_id or "", send, line=message, ticket=ticket)


@player_form
def report_club(request: PlayerRequest, club_id: str) -> HttpResponse:
    """A block with its owner is no obstacle, so this page shows nothing of the club."""
    club, user = get_object_or_404(Club, pk=club_id), request.user
    back = club.get_absolute_url() if Club.objects.open_to(user).contains(club) else ""
    if report := reports.of_club(user, club):
        return render(request, "moderation/thanks.html", {"report": report, "club_address": back})
    own = user if user.memberships.owners().filter(club=club).exists() else None
    return _ask(request, own, "", partial(reports.report_club, user, club), club_address=back)


def _ask(
    request: PlayerRequest,
    player: User | None,
    match_id: str,
    send: Callable[..., None],
    **context: Any,
) -> HttpResponse:
    if player == request.user:
        messages.error(request, _("You cannot report yourself."))
        return redirect("front")
    form, status = ReportForm(request.POST if request.method == "POST" else None), 200
    if form.is_valid():
        try:
            send(**form.cleaned_data)
            return redirect(request.get_full_path())
        except reports.TooManyReports:
            form.add_error(None, _("You have sent a lot of reports. Try again later."))
            status = 429
    context |= {"form": form, "player": player, "table": _table(request, match_id)}
    return render(request, "moderation/report.html", context, status=status)


def _thanks(request: PlayerRequest, report: Report) -> HttpResponse:
    context = {"report": report, "table": _table(request, report.match_id)}
    return render(request, "moderation/thanks.html", context)


def _table(request: PlayerRequest, match_id: str) -> Match | None:
    """The table to link back to, if they may still see it."""
    return Match.objects.visible_to(request.user).without_secrets().filter(pk=match_id).first()
