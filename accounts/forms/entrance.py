from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib.admin.forms import AdminAuthenticationForm
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import names, time_zones
from accounts.models import User

from .fields import MAX_EMAIL_LENGTH, PASSWORD_HELP, EmailField, NameField, plain


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = NameField(
            label=_("Name"),
            help_text=_("What other players will call you."),
            max_length=names.MAX_LENGTH,
            error_messages={"max_length": _("A name has at most %(limit_value)d characters.")},
        )
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password1"].widget.render_value = True  # a taken name should not cost it
        self.fields["email"] = EmailField(
            label=_("Email (optional)"),
            required=False,
            help_text=_("In case you forget your password. Other players never see it.")
            if settings.SENDS_MAIL
            else _("This site sends no mail, so it is only another way to log in."),
        )
        plain(self)

    def signup(self, request: HttpRequest, user: User) -> None:
        """Start from the device's time zone, and the language if one was picked in the footer."""
        language = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
        user.time_zone = time_zones.as_stored(request.POST.get("time_zone", ""))
        user.language = language if language in dict(settings.LANGUAGES) else ""
        user.save(update_fields=["time_zone", "language"])


class LoginForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = NameField(label=_("Name or email"), max_length=MAX_EMAIL_LENGTH)
        self.fields["password"].help_text = ""  # allauth's link would drop `next`
        plain(self)


class AdminLoginForm(AdminAuthenticationForm):
    """Django's own would let anyone's password be guessed without limit."""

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
        return self.cleaned_data
