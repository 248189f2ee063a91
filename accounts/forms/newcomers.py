"""The sign-up code and the robot trap, which anyone who joins must pass."""

from typing import Any

from allauth.core import context, ratelimit
from django import forms
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import SiteSettings


class RobotTrap(forms.Form):
    """People never see this field, and a robot fills in every one."""

    homepage = forms.CharField(label=_("Leave this empty"), required=False)

    def clean_homepage(self) -> None:
        if self.cleaned_data["homepage"]:
            # The field is drawn empty again, so a person whose browser filled it in can retry.
            self.add_error(None, _("That looked like a robot’s doing. Please press again."))


class SignUpCodeField(forms.CharField):
    def __init__(self, code: str) -> None:
        self.code = code
        super().__init__(
            label=_("Sign-up code"),
            help_text=_("Ask whoever invited you to this site."),
            max_length=100,
            widget=forms.TextInput(
                {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}
            ),
        )

    def validate(self, value: Any) -> None:
        super().validate(value)
        # Over the limit even the right code is refused, or guessing could go on.
        if not ratelimit.consume(context.request, action="sign_up_code", dry_run=True):
            raise forms.ValidationError(_("Too many wrong codes. Try again in a few minutes."))
        if not constant_time_compare(bare_code(value), bare_code(self.code)):
            ratelimit.consume(context.request, action="sign_up_code")
            raise forms.ValidationError(_("That is not the sign-up code."))


def bare_code(typed: str) -> str:
    return names.plain(typed).replace(" ", "").replace("-", "")


def ask_for_sign_up_code(form: forms.BaseForm) -> None:
    site = SiteSettings.current()
    if site.sign_ups == SiteSettings.SignUps.CODE:
        form.fields["sign_up_code"] = SignUpCodeField(site.sign_up_code)
