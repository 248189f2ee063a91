"""Keeps the admin for sessions that have shown a code, where the account or the owner asks it."""

from collections.abc import Callable
from typing import Any

from allauth.mfa import signals
from allauth.mfa.utils import is_mfa_enabled
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from accounts.models import SiteSettings, User

_SHOWN_BY = "two_factor_shown_by"
# Or a session from before it was turned on could turn it off with the password alone.
_ITS_OWN_PAGES = {"mfa_deactivate_totp", "mfa_view_recovery_codes", "mfa_generate_recovery_codes"}


@receiver([signals.authenticator_used, signals.authenticator_added])
def _code_shown(request: HttpRequest, user: User, **_: Any) -> None:
    request.session[_SHOWN_BY] = user.pk


class TwoFactorMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *arguments: Any
    ) -> HttpResponse | None:
        assert request.resolver_match
        route, user = request.resolver_match.view_name, request.user
        if not user.is_authenticated:
            return None
        if route == "mfa_activate_totp" and not user.is_staff:
            raise PermissionDenied
        in_admin = user.is_staff and route.startswith("admin:") and route != "admin:logout"
        if not (in_admin or route in _ITS_OWN_PAGES):
            return None
        if is_mfa_enabled(user):
            if request.session.get(_SHOWN_BY) == user.pk:
                return None
            return redirect(reverse("mfa_reauthenticate", query={"next": request.get_full_path()}))
        if in_admin and SiteSettings.current().staff_two_factor:
            messages.info(request, _("This site’s staff need two-factor log-in to open the admin."))
            return redirect("mfa_index")
        return None
