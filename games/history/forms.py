"""The filters of a player's history."""

from collections.abc import Mapping

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from accounts import names
from accounts.models import User
from accounts.reserved import ALL_BOT_NAMES, spellings
from games.models import Match, choices
from games.models.table_options import MAX_TITLE_LENGTH
from games.pages.fields import DayField, LineField

from .listing import Outcome, Search

OUTCOMES = {
    Outcome.WON.value: _("Won"),
    Outcome.LOST.value: _("Lost"),
    Outcome.PLAYING.value: _("Playing"),
    Outcome.VOID.value: _("No result"),
}


def _any_or(label: StrOrPromise, options: Mapping[str, StrOrPromise]) -> forms.ChoiceField:
    any_ = {"": pgettext_lazy("filter", "Any")}
    return forms.ChoiceField(label=label, choices={**any_, **options}, required=False)


class SearchForm(forms.Form):
    opponent = forms.CharField(
        label=_("Opponent"),
        required=False,
        max_length=10 * names.MAX_LENGTH,  # room for stray spaces
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )
    title = LineField(label=_("Title"), required=False, max_length=MAX_TITLE_LENGTH)
    result = _any_or(_("Result"), OUTCOMES)
    pace = _any_or(_("Pace"), dict(Match.Pace.choices))
    victory = _any_or(_("Victory"), choices.VICTORIES)
    since = DayField(label=pgettext_lazy("a date", "From"), required=False)
    until = DayField(label=pgettext_lazy("a date", "To"), required=False)

    def clean_opponent(self) -> User | str | None:
        if not (typed := self.cleaned_data["opponent"]):
            return None
        bot = (
            name
            for name in ALL_BOT_NAMES
            if names.plain(typed) in map(names.plain, spellings(name))
        )
        if found := User.objects.named(typed).first() or next(bot, None):
            return found
        raise forms.ValidationError(_("No player has that name."))

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and since > until:
            self.add_error("until", _("The To date is before the From date."))

    def search(self) -> Search:
        return Search(**self.cleaned_data)
