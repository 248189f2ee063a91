from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models import Notice, Season
from games.models.club import MAX_NAME_LENGTH
from games.models.season import LONGEST_SEASON, MAX_BEST
from games.moderation import notices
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

    def clean_name(self) -> str:
        """It is the club's owner whom a moderator tells."""
        name: str = self.cleaned_data["name"]
        for owner in User.objects.filter(pk__in=self.instance.club.members.owners().values("user")):
            if notices.was_removed(owner, Notice.Kind.REMOVE_TITLE, name):
                raise forms.ValidationError(_("A moderator removed this title. Choose another."))
        return name

    def clean(self) -> dict[str, Any] | None:
        first, last = self.cleaned_data.get("first_day"), self.cleaned_data.get("last_day")
        if first and last and last < first:
            self.add_error("last_day", _("The last day cannot come before the first."))
        elif first and last and last - first >= LONGEST_SEASON:
            self.add_error("last_day", _("A season can last a year at most."))
        return super().clean()
