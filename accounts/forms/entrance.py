from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.utils import get_next_redirect_url, perform_login
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.mfa.utils import is_mfa_enabled
from django.conf import settings
from django.contrib.admin.forms import AdminAuthenticationForm
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import time_zones
from accounts.models import User

from .fields import (
    MAX_EMAIL_LENGTH,
    PASSWORD_HELP,
    NameField,
    drop_placeholders,
    new_name_field,
    optional_email_field,
)
from .newcomers import RobotTrap, ask_for_sign_up_code


class SignupForm(RobotTrap, allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = new_name_field()
        self.fields["password1"].help_text = PASSWORD_HELP
        # If the name is taken, the player need not type the password again.
        self.fields["password1"].widget.render_value = True
        self.fields["email"] = optional_email_field()
        ask_for_sign_up_code(self)
        drop_placeholders(self)

    def signup(self, request: HttpRequest, user: User) -> None:
        adopt_device_settings(request, user)


def adopt_device_settings(request: HttpRequest, user: User) -> None:
    """Give a new user their device's time zone, and any language picked in the footer."""
    language = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    user.time_zone = time_zones.as_stored(request.POST.get("time_zone", ""))
    user.language = language if language in dict(settings.LANGUAGES) else ""
    user.save(update_fields=["time_zone", "language"])


class LoginForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = NameField(label=_("Name or email"), max_length=MAX_EMAIL_LENGTH)
        self.fields["password"].help_text = ""  # allauth's link would lose the `next` address.
        drop_placeholders(self)


class AdminLoginForm(AdminAuthenticationForm):
    """Django's own form allows unlimited guesses, and asks for no two-factor code."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = NameField(label=_("Name or email"), max_length=MAX_EMAIL_LENGTH)

    def clean(self) -> dict[str, Any]:
        name, password = self.cleaned_data.get("username"), self.cleaned_data.get("password")
        if name and password:
            adapter = get_adapter()
            self.user_cache = adapter.authenticate(self.request, username=name, password=password)
            if self.user_cache is None:
                raise self.get_invalid_login_error()
            self.confirm_login_allowed(self.user_cache)
            if is_mfa_enabled(self.user_cache):
                onward = get_next_redirect_url(self.request) or reverse("admin:index")
                asking = perform_login(self.request, self.user_cache, redirect_url=onward)
                raise ImmediateHttpResponse(asking)
        return self.cleaned_data
