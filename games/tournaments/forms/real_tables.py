"""A real table's finishing order, and the people whom an organiser adds."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from accounts import typed_text
from games.models import Placing
from games.models.series import EVERY_TABLE
from games.tournaments import entering, name_lists
from games.tournaments.by_name import Person

LEFT = "left"


def real_table_count_field() -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=_("Tables with real cards"),
        choices={0: "0", 1: "1", 2: "2", 3: "3", EVERY_TABLE: _("All")},
        coerce=int,
        initial=0,
        empty_value=0,  # type: ignore[arg-type]
        required=False,  # Earlier releases' forms do not send it.
        widget=forms.RadioSelect,
    )


class CountForm(forms.Form):
    real_table_count = real_table_count_field()


class OrderForm(forms.Form):
    """Its fields name entries, so that a page from before a change of seats places nobody."""

    def __init__(self, data: Any, seats: Sequence[Placing]) -> None:
        super().__init__(data)
        self.seats = seats
        places = {str(n): str(n) for n in range(1, len(seats) + 1)}
        for seat in seats:
            self.fields[f"place_{seat.entry_id}"] = forms.ChoiceField(
                label=seat.entry.label,
                choices=places | {LEFT: pgettext("a player, before the end", "Left")},
                required="no_result" not in self.data,
                error_messages={"required": _("Choose a place.")},
                widget=forms.RadioSelect,
            )

    def rows(self) -> list[tuple[Placing, forms.BoundField]]:
        return list(zip(self.seats, self, strict=True))

    def places(self) -> list[int | None]:
        """As `real_tables.send_in` takes them."""
        chosen = (LEFT if "no_result" in self.data else self.cleaned_data[n] for n in self.fields)
        return [None if each == LEFT else int(each) for each in chosen]


class NamesForm(forms.Form):
    names = forms.CharField(
        label=_("Names"),
        help_text=_("Type them, or paste a list from a chat or a spreadsheet."),
        max_length=name_lists.MAX_LENGTH,
        required=False,
        strip=False,  # A row may begin with an empty cell.
        widget=forms.Textarea({"rows": 6, "autocomplete": "off", "spellcheck": "false"}),
    )
    checked = forms.BooleanField(required=False)  # Each line is then taken as one name.
    members = forms.TypedMultipleChoiceField(coerce=int, required=False)

    def __init__(self, data: Any, offered: Sequence[Person]) -> None:
        super().__init__(data)
        del self.fields["names"].widget.attrs["maxlength"]  # It would cut a pasted list unseen.
        field = self.fields["members"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(each.member.pk, each.name) for each in offered if each.member]

    def clean(self) -> None:
        if self.errors:
            return
        text = self.cleaned_data["names"]
        self.lines = list(filter(None, map(typed_text.one_line, text.splitlines())))
        is_read = not self.cleaned_data["checked"] and len(self.lines) <= name_lists.MAX_LINES
        self.typed = name_lists.read(text) if is_read else self.lines
        if len(self.typed) + len(self.cleaned_data["members"]) > entering.MOST:
            self.add_error("names", _("A tournament holds at most 200 players."))
        elif not self.typed and (self.lines or not self.cleaned_data["members"]):
            self.add_error("names", _("No names were found. Put one on each line."))
