from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from . import addresses


class SecretInput(forms.TextInput):
    """It is never filled in again. A password's field would be offered to a password manager."""

    def format_value(self, value: object) -> None:
        return None


class WebhookForm(forms.Form):
    address = forms.CharField(
        label=_("Webhook address"),
        widget=SecretInput({"autocomplete": "off", "spellcheck": "false", "inputmode": "url"}),
    )
    language = forms.ChoiceField(
        label=_("Language"), choices=settings.LANGUAGES, widget=forms.RadioSelect
    )

    def __init__(self, *args: Any, has_address: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if has_address:
            self.fields["address"].required = False
            self.fields["address"].help_text = gettext("Leave it empty to keep the present one.")

    def clean_address(self) -> str:
        if not (pasted := self.cleaned_data["address"]):
            return ""
        if address := addresses.tidy(pasted, settings.WEBHOOK_SERVICES):
            return address
        hosts = ", ".join(origin.partition("://")[2] for origin in settings.WEBHOOK_SERVICES)
        words = gettext("Paste the whole of a webhook’s address. This site allows: {hosts}")
        raise forms.ValidationError(words.format(hosts=hosts))
