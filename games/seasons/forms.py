from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models import Season
from games.models.club import MAX_NAME_LENGTH
from games.models.season import LONGEST_SEASON, MAX_BEST
from games.pages.fields import DayField, LineField

from .organising import CHOICES


class SeasonForm(forms.ModelForm):  # type: ignore[type-arg]
    name = LineField(label=_("Name"), max_length=MAX_NAME_LENGTH)
    first_day = DayField(label=_("First day"))
    last_day = DayField(label=_("Last day"))
    best = forms.IntegerField(
        label=_("Nights that count"),
        help_text=_("Each player’s best nights are added up, so a missed week need not matter."),
        min_value=1,
        max_value=MAX_BEST,
    )

    class Meta:
        model = Season
        fields = CHOICES

    def clean(self) -> dict[str, Any] | None:
        first, last = self.cleaned_data.get("first_day"), self.cleaned_data.get("last_day")
        if first and last and last < first:
            self.add_error("last_day", _("The last day cannot come before the first."))
        elif first and last and last - first >= LONGEST_SEASON:
            self.add_error("last_day", _("A season can last a year at most."))
        return super().clean()
