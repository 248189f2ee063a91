from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.utils.translation import gettext_lazy as _

from . import names


class NameField(forms.CharField):
    """Tidies the name before anything measures or compares it."""

    def __init__(self, **kwargs: Any) -> None:
        attrs = {"autocomplete": "username", "autocapitalize": "none", "autofocus": True}
        super().__init__(label=_("Name"), widget=forms.TextInput(attrs), **kwargs)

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
        self.order_fields(["username", "password1", "email"])
        _plain(self)


class LoginForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = NameField(max_length=3 * names.MAX_LENGTH)
        _plain(self)

    def clean_login(self) -> str:
        # Failed attempts are counted by this value, so every spelling of a name must share it.
        return names.fold(self.cleaned_data["login"])
