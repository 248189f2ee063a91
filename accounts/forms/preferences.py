from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts import time_zones
from accounts.avatars import AVATARS
from accounts.models import User


class PreferencesForm(forms.Form):
    avatar = forms.ChoiceField(choices=[(each, each) for each in AVATARS], required=False)
    language = forms.ChoiceField(
        label=_("Language"),
        choices=[("", _("Same as the browser")), *settings.LANGUAGES],
        required=False,
    )
    time_zone = forms.CharField(label=_("Time zone"), required=False)
    sound = forms.BooleanField(label=_("Sound and vibration"), required=False)
    hints = forms.BooleanField(label=_("Hints"), required=False)

    def __init__(self, user: User, data: Any = None) -> None:
        initial = {name: getattr(user, name) for name in self.base_fields}
        super().__init__(data, initial=initial, label_suffix="")
        self.user = user
        self.fields["time_zone"].widget = forms.Select(choices=time_zones.choices(user.time_zone))

    def clean_avatar(self) -> str:
        return self.cleaned_data["avatar"] or self.user.avatar  # only its own button sends one

    def clean_time_zone(self) -> str:
        name: str = self.cleaned_data["time_zone"]
        if name and not time_zones.find(name):
            raise forms.ValidationError(_("Choose a time zone from the list."), code="unknown")
        return name

    def save(self) -> None:
        for name, value in self.cleaned_data.items():
            setattr(self.user, name, value)
        self.user.save(update_fields=list(self.cleaned_data))
