"""Keeps a guest for their browser, and keeps them to playing.

A new page is closed to guests until it is listed here.
"""

from collections.abc import Callable
from typing import Any

from django.contrib import auth, messages
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect

from accounts import guest_keys
from accounts.models import User
from games.matches.refusals import RoomRefusal
from games.wording.refusals import reason

from . import arrivals

_NOT_PAGES = {
    *("announcement", "socket_trouble", "not_a_socket"),
    *("service_worker", "offline", "favicon", "robots"),
    *("spare_pad", "add_up_pad"),
}
# allauth would send a logged-in guest away from these, or log them out for opening one.
_LOGGING_IN = {
    *("account_login", "admin:login", "mfa_authenticate", "account_reset_password_from_key"),
    "become_owner",
}
_OPEN_TO_GUESTS = {
    *("front", "lobby", "rules", "learn", "lesson", "privacy", "terms"),
    *("together", "me"),
    *("play_as_guest", "join_as_guest", "play_bots", "play_bots_instead", "rematch"),
    *("play_friends", "adjust"),
    *("invitation", "enter_code", "decline", "table", "gone", "join", "leave", "boast", "ready"),
    *("add_bot", "remove_bot", "change_bot", "kick", "start", "spectators"),  # for one who hosts
    *("solo", "daily_archive", "play_on"),
    *("daily", "daily_move", "rush", "rush_answers", "campaign", "fight", "company"),
    *("tournament", "enter_tournament", "leave_tournament", "tournament_say", "tournament_watch"),
    *("tournaments", "tournament_weeks"),
    *("tournament_csv", "tournament_calendar", "to_tournament", "big_screen", "table_screen"),
    *("undealt_table", "real_table"),
    *("club_nights", "answer_night", "open_club_table", "club_table"),
    *("share_club", "shared_podium"),
    *("clubs", "club", "club_now", "club_door", "leave_club", "club_poster", "club_members"),
    *("seasons", "season", "season_member", "season_csv"),
    *("scorepad", "table_pad"),
    *("club_records", "tournament_records", "report_club"),
    *("bot_speed", "say"),
    *("orders", "inbox", "next_match"),  # for one whose match has been adjourned
    *("matches", "player_matches", "matches_csv", "result", "turn_log", "replay", "review"),
    *("retry", "record", "share", "unshare", "shared_result", "shared_replay"),
    *("profile", "block", "unblock", "report_player", "report_message", "account_status", "appeal"),
    *("settings", "save_setting", "set_language", "download_data", "delete_account"),
    *("keep_account", "rename_guest", "move_guest", "account_signup", "account_logout"),
    *("leave_phone", "new_phone"),
    *("account_inactive", "account_reset_password", "account_reset_password_done", "unsubscribe"),
    *_NOT_PAGES,
}
_SHOWN_BEFORE_ASKING = {"move_guest", "account_logout", "rules", "privacy", "terms", *_NOT_PAGES}
_LOGIN_KEYS = (auth.SESSION_KEY, auth.BACKEND_SESSION_KEY, auth.HASH_SESSION_KEY)


class GuestMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        user = request.user
        if isinstance(user, User):
            if user.is_guest:
                arrivals.note_visit(request, user)
        # Never for a form, which may be the second tap on an account's Log out or Delete.
        elif request.method == "GET" and (guest := guest_keys.guest_of(request)):
            arrivals.come_back(request, guest)

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *arguments: Any
    ) -> HttpResponse | None:
        assert request.resolver_match
        route, user = request.resolver_match.view_name, request.user
        if not isinstance(user, User):
            return None
        if not user.is_guest:
            return None if route in _SHOWN_BEFORE_ASKING else _ask_about_the_guest(request)
        logs_out = route == "account_logout" and request.method == "POST"
        if route in _LOGGING_IN or (logs_out and "cancel_login" in request.POST):
            _hide_guest_login(request, user)
        elif logs_out and "end_guest" not in request.POST:
            # That page says what they would lose, and asks first.
            return redirect("account_logout")
        elif route not in _OPEN_TO_GUESTS:
            return ask_to_register(request)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        user, login = getattr(request, "hidden_guest", (request.user, {}))
        # The log-in has not finished, so they are still the guest.
        if login and not request.user.is_authenticated:
            request.session.update(login)
        if isinstance(user, User) and user.is_guest:
            guest_keys.renew(request, response, user)
        else:
            guest_keys.forget_if_spent(request, response)
        return response


def _hide_guest_login(request: HttpRequest, guest: User) -> None:
    """Hide the guest's login for this request, or Django would empty the session at log-in."""
    login = {key: request.session.pop(key) for key in _LOGIN_KEYS}
    request.hidden_guest = (guest, login)  # type: ignore[attr-defined]
    request.user = AnonymousUser()


def _ask_about_the_guest(request: HttpRequest) -> HttpResponse | None:
    """Redirect each page to the question of whether the guest is theirs, until they answer."""
    if request.method != "GET" or request.headers.get("HX-Request"):
        return None
    guest = guest_keys.guest_of(request)
    if guest is None or guest.set_aside:
        return None
    if request.is_barred:  # type: ignore[attr-defined]  # so they could not open the question
        return None
    return redirect(reverse("move_guest", query={"next": request.get_full_path()}))


def ask_to_register(request: HttpRequest) -> HttpResponse:
    messages.info(request, reason(RoomRefusal.NO_GUESTS))
    query = {"next": request.get_full_path()} if request.method == "GET" else None
    address = reverse("keep_account", query=query)
    return (
        HttpResponseClientRedirect(address)
        if request.headers.get("HX-Request")
        else redirect(address)
    )
