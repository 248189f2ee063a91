"""Keeps guests to playing. A new page is closed to them until it is listed here."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect

from accounts.models import User
from games.matches.refusals import RoomRefusal
from games.people import online
from games.screens.wording.refusals import reason

_OPEN_TO_GUESTS = {
    *("lobby", "rules", "learn", "privacy", "terms", "announcement", "socket_trouble"),
    *("play_as_guest", "join_as_guest", "play_bots", "play_bots_instead", "rematch"),
    *("invitation", "enter_code", "decline", "table", "gone", "join", "leave", "boast", "ready"),
    *("add_bot", "remove_bot", "change_bot", "kick", "start", "spectators"),  # for one who hosts
    *("daily", "daily_move", "rush", "rush_answers", "campaign", "fight", "company"),
    *("tournament", "enter_tournament", "leave_tournament", "tournament_say", "tournament_watch"),
    *("tournament_csv", "tournament_calendar", "to_tournament", "big_screen", "table_screen"),
    "undealt_table",
    *("bot_speed", "orders", "say"),
    *("matches", "player_matches", "matches_csv", "result", "turn_log", "replay", "review"),
    *("record", "share", "unshare", "shared_result", "shared_replay"),
    *("profile", "block", "unblock", "report_player", "report_message", "account_status", "appeal"),
    *("settings", "save_setting", "set_language", "download_data", "delete_account"),
    *("keep_account", "account_signup", "account_login", "account_logout", "account_inactive"),
    *("account_reset_password", "account_reset_password_done", "account_reset_password_from_key"),
    *("unsubscribe", "service_worker", "offline", "favicon", "robots", "not_a_socket"),
}


class GuestMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *arguments: Any
    ) -> HttpResponse | None:
        user = request.user
        if not (isinstance(user, User) and user.is_guest):
            return None
        online.mark(user)  # so that they are not cleared away as idle
        assert request.resolver_match
        if request.resolver_match.view_name in _OPEN_TO_GUESTS:
            return None
        return ask_to_register(request)


def ask_to_register(request: HttpRequest) -> HttpResponse:
    messages.info(request, reason(RoomRefusal.NO_GUESTS))
    query = {"next": request.get_full_path()} if request.method == "GET" else None
    address = reverse("keep_account", query=query)
    return (
        HttpResponseClientRedirect(address)
        if request.headers.get("HX-Request")
        else redirect(address)
    )
