"""Keeps suspended and banned players to the few pages that explain it."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin

from . import clock

_OPEN_TO_THE_BARRED = {"standing", "account_logout", "set_language", "rules", "healthz"}


class BarredMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *arguments: Any
    ) -> HttpResponse | None:
        assert request.resolver_match
        if request.resolver_match.view_name in _OPEN_TO_THE_BARRED:
            return None
        user = request.user
        if user.is_authenticated and user.sanctions.barring(clock.now()).exists():
            return redirect("standing")
        return None
