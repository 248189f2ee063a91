"""A place for each player at a table, and the reason."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models import Notice
from games.models.correction import MAX_REASON_LENGTH
from games.moderation import notices
from games.pages.fields import LineField
from games.tournaments.correcting import Line, Sheet

NO_POINTS = "none"


class CorrectionForm(forms.Form):
    reason = LineField(
        label=_("Reason"),
        help_text=_("Everyone sees it, with your name."),
        max_length=MAX_REASON_LENGTH,
        error_messages={"required": _("Give a reason.")},
    )
    seen = forms.IntegerField(min_value=0)  # corrections
    restore = forms.BooleanField(required=False)

    def __init__(self, data: Any, sheet: Sheet, author: User) -> None:
        super().__init__(data)
        self.sheet, self.author = sheet, author
        for seat, line in enumerate(sheet.lines):
            places = range(1, len(sheet.lines) + 1) if line.may_be_placed else ()
            is_void = line.result.outcome == line.placing.Outcome.VOID and line.may_be_placed
            self.fields[f"place_{seat}"] = forms.ChoiceField(
                label=line.placing.entry.label,
                choices={str(n): str(n) for n in places} | {NO_POINTS: _("No points")},
                initial=str(line.result.counted_place or (1 if is_void else NO_POINTS)),
            )

    def clean_reason(self) -> str:
        reason: str = self.cleaned_data["reason"]
        if notices.was_removed(self.author, Notice.Kind.REMOVE_REASON, reason):
            raise forms.ValidationError(_("A moderator removed this reason. Give another."))
        return reason

    def rows(self) -> list[tuple[Line, forms.BoundField]]:
        return [(line, self[f"place_{seat}"]) for seat, line in enumerate(self.sheet.lines)]

    def places(self) -> list[int | None] | None:
        """As `correcting.correct` takes them."""
        if self.cleaned_data["restore"]:
            return None
        chosen = (self.cleaned_data[field.name] for _line, field in self.rows())
        return [None if each == NO_POINTS else int(each) for each in chosen]
