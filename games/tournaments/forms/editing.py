"""The form of a new tournament, filled in with one that exists."""

from typing import cast
from urllib.parse import parse_qsl, urlencode

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models import Tournament

from .planning import TournamentForm


class EditForm(TournamentForm):
    """It carries the values that it was opened with, so that a stale tab undoes nothing."""

    present: Tournament

    def __init__(self, data: QueryDict | None, user: User, present: Tournament) -> None:
        super().__init__(data, user, present)
        if present.series_id:
            self.fields["weekly"].label = _("Later weeks too")
            self.fields["weekly"].help_text = _("Otherwise only this week changes.")
            self.fields["starts_at"].help_text = ""
        elif user.pk not in present.organisers():
            del self.fields["weekly"]
        self.opened_with = urlencode(self.initial)
        self.was_overtaken = False
        if data is not None:
            self._keep_changes_of_others(cast(QueryDict, self.data))

    def _keep_changes_of_others(self, sent: QueryDict) -> None:
        opened = dict(parse_qsl(sent.get("opened_with", ""), keep_blank_values=True))
        merged = sent.copy()
        for name, now in self.initial.items():
            then, own = opened.get(name, now), sent.get(name, "")
            if name in sent or name in opened:
                self.was_overtaken |= then != now and own != now
                merged[name] = now if own == then else own
            elif not isinstance(self.fields.get(name), forms.BooleanField):
                merged[name] = now  # The page had no such field, as when they were muted.
        self.data = merged

    @property
    def repeats(self) -> bool:
        return bool(self.cleaned_data.get("weekly"))

    @property
    def needs_a_time(self) -> bool:
        return self.repeats or self.present.series_id is not None

    def clean(self) -> None:
        if self.data["starts_at"] == self.initial["starts_at"]:
            # A time that is left alone stands, even if it has passed or the clocks show it twice.
            self.errors.pop("starts_at", None)
            self.cleaned_data["starts_at"] = self.present.starts_at
        super().clean()
        if self._opens_a_private_series():
            self.add_error(
                "visibility",
                _("All weeks share one link. To make them public, tick “Later weeks too”."),
            )
        if self.was_overtaken:
            self.add_error(
                None,
                _(
                    "It was changed while this page was open. The form now has those changes and "
                    "yours. Check it, and save again."
                ),
            )

    def _opens_a_private_series(self) -> bool:
        """One public week would give strangers the way into all the others."""
        weekly, is_public = self.present.series, self.cleaned_data.get("visibility") == "public"
        return bool(weekly and not weekly.public and is_public and not self.repeats)
