from typing import Any

from django import forms
from django.forms.models import model_to_dict
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from accounts import time_zones
from accounts.models import User
from games.models import Club, Notice
from games.models.club import MAX_ABOUT_LENGTH, MAX_NAME_LENGTH
from games.moderation import notices
from games.moderation.forms import ProseField
from games.pages.fields import LineField

from .founding import CHOICES


class ClubForm(forms.Form):
    name = LineField(label=_("Name"), max_length=MAX_NAME_LENGTH)
    about = ProseField(
        label=_("About"),
        max_length=MAX_ABOUT_LENGTH,
        required=False,
        help_text=_("Such as where and when you meet."),
    )
    joining = forms.ChoiceField(
        label=_("Joining"),
        choices=Club.Joining.choices,
        initial=Club.Joining.CODE,
        widget=forms.RadioSelect,
        show_hidden_initial=True,  # so that saving an old tab cannot open a club made private since
    )
    time_zone = forms.CharField(label=_("Time zone"), required=False)

    def __init__(self, data: Any, user: User, club: Club | None = None) -> None:
        super().__init__(data, initial=model_to_dict(club, CHOICES) if club else None)
        self.user = user
        if club:
            zones = time_zones.choices(club.time_zone)
            self.fields["time_zone"].widget = forms.Select(choices=zones)

    def rule_shown(self) -> SafeString:
        return self["joining"].as_hidden(only_initial=True)

    def clean_time_zone(self) -> str:
        """A new club takes its owner's, or else their device's."""
        sent = time_zones.as_stored(self.cleaned_data["time_zone"])
        return sent if self.initial else time_zones.as_stored(self.user.time_zone) or sent

    def clean(self) -> None:
        for name in {"name", "about"}.intersection(self.changed_data, self.cleaned_data):
            words = self.cleaned_data[name]
            if words and notices.was_removed(self.user, Notice.Kind(f"remove_{name}"), words):
                self.add_error(name, _("A moderator removed this title. Choose another."))


class SearchForm(forms.Form):
    q = LineField(max_length=MAX_NAME_LENGTH, required=False)

    @property
    def words(self) -> str:
        return self.cleaned_data["q"] if self.is_valid() else ""
