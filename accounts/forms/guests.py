from typing import Any

from allauth.account.fields import SetPasswordField
from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import guests
from accounts.models import User

from .fields import PASSWORD_HELP, drop_placeholders, new_name_field, optional_email_field
from .newcomers import RobotTrap, ask_for_sign_up_code


class GuestForm(RobotTrap):
    """The form on an invitation. `offered` is the name that the page suggested."""

    username = new_name_field()
    offered = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The name is already filled in, and a phone's keyboard would cover the button.
        self.fields["username"].widget.attrs |= {"autofocus": False, "autocomplete": "nickname"}

    @property
    def name_is_taken(self) -> bool:
        return self.has_error("username", "unique")


class RenameForm(forms.Form):
    username = new_name_field()

    def __init__(self, guest: User, data: Any = None) -> None:
        super().__init__(data, initial={"username": guest.username})
        self.fields["username"].widget.attrs["autocomplete"] = "nickname"


class KeepForm(RobotTrap):
    """Signing up, for a guest. Its fields are named as in `SignupForm`."""

    username = new_name_field()
    password1 = SetPasswordField(label=_("Password"), help_text=PASSWORD_HELP)

    def __init__(self, guest: User, data: Any = None) -> None:
        super().__init__(data, initial={"username": guest.username})
        self.guest = guest
        self.fields["username"].widget.attrs["autofocus"] = False
        self.fields["password1"].widget.render_value = True
        self.fields["email"] = optional_email_field()
        ask_for_sign_up_code(self)
        drop_placeholders(self)

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        guests.validate_new_name(self.guest, name)
        return name
