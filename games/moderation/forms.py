from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from games.models import Report
from games.models.report import MAX_NOTE_LENGTH


class ProseField(forms.CharField):
    """Browsers count a line break as one character, and then send two."""

    widget = forms.Textarea(attrs={"rows": 3, "dir": "auto"})

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class ReportForm(forms.Form):
    category = forms.ChoiceField(
        label=_("What is wrong?"), choices=Report.Category.choices, widget=forms.RadioSelect
    )
    note = ProseField(
        label=_("Anything to add?"),
        label_suffix="",
        help_text=format_lazy(_("Optional. Up to {limit} characters."), limit=MAX_NOTE_LENGTH),
        max_length=MAX_NOTE_LENGTH,
        required=False,
    )
