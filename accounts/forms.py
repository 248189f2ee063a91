from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from django import forms
from django.contrib.admin.forms import AdminAuthenticationForm
from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext_lazy as _

from . import names

_MAX_EMAIL_LENGTH = 254  # the column's, which allauth does not check


class NameField(forms.CharField):
    """Tidies the name before anything measures or compares it."""

    def __init__(self, **kwargs: Any) -> None:
        attrs = {"autocomplete": "username", "autocapitalize": "none", "autofocus": True}
        errors = {"max_length": _("A name has at most %(limit_value)d characters.")}
        widget = forms.TextInput(attrs)
        super().__init__(label=_("Name"), widget=widget, error_messages=errors, **kwargs)

    def to_python(self, value: Any) -> str:
        return names.tidy(super().to_python(value) or "")


def _plain(form: forms.BaseForm) -> None:
    form.label_suffix = ""
    for field in form.fields.values():
        field.widget.attrs.pop("placeholder", None)  # allauth repeats each label there


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = NameField(
            max_length=names.MAX_LENGTH, help_text=_("What other players will call you.")
        )
        self.fields["password1"].help_text = _("At least 8 characters.")
        self.fields["email"].validators.append(MaxLengthValidator(_MAX_EMAIL_LENGTH))
        self.fields["password1"].widget.render_value = True  # a taken name should not cost it
        _plain(self)


class LoginForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = NameField(max_length=3 * names.MAX_LENGTH)
        _plain(self)

    def clean_login(self) -> str:
        # Failed attempts are counted by this value, so every spelling of a name must share it.
        return names.fold(self.cleaned_data["login"])


class AdminLoginForm(AdminAuthenticationForm):
    """Django's own would let anyone's password be guessed without limit."""

    def clean(self) -> dict[str, Any]:
        name, password = self.cleaned_data.get("username"), self.cleaned_data.get("password")
        if name and password:
            self.user_cache = get_adapter().authenticate(
                self.request, username=names.fold(name), password=password
            )
            if self.user_cache is None:
                raise self.get_invalid_login_error()
            self.confirm_login_allowed(self.user_cache)
        return self.cleaned_data
