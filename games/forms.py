"""The form that opens a table."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from .engine import ClaimMode, Deck, Victory
from .engine.cards import NUMBERS
from .engine.deck import HAND_SIZE
from .engine.rules import ALLOWED_FIGURES, PRINTED_FIGURES, SEAT_COUNTS
from .models import Match, Seat, choices

TURN_SECONDS = (15, 30, 60, 120)
RACE_SECONDS = (1, 2, 3, 4, 5)
SEALED_SECONDS = (5, 10, 15, 20, 30)

_FIGURE_FIELDS = {
    Victory.FIRST_TO: "wins",
    Victory.LOWEST_SCORE: "games",
    Victory.RACE_TO: "target",
}
_WINDOW_FIELDS = {ClaimMode.RACE: "race_seconds", ClaimMode.SEALED: "sealed_seconds"}


def _one_of(
    label: StrOrPromise,
    values: Iterable[int],
    initial: int,
    unit: StrOrPromise = "{seconds}",
    widget: type[forms.Widget] = forms.RadioSelect,
) -> forms.TypedChoiceField:
    options = [(value, format_lazy(unit, seconds=value)) for value in values]
    return forms.TypedChoiceField(
        label=label, choices=options, coerce=int, initial=initial, widget=widget
    )


def _figure(label: StrOrPromise, victory: Victory) -> forms.IntegerField:
    allowed = ALLOWED_FIGURES[victory]
    return forms.IntegerField(
        label=label, min_value=allowed[0], max_value=allowed[-1], initial=PRINTED_FIGURES[victory]
    )


class TableForm(forms.Form):
    seats = _one_of(_("Seats"), SEAT_COUNTS, 4)
    victory = forms.ChoiceField(
        label=_("Victory"),
        choices=choices.VICTORIES,
        initial=Victory.FIRST_TO.value,
        widget=forms.RadioSelect,
    )
    wins = _figure(_("Wins needed"), Victory.FIRST_TO)
    games = _figure(_("Games to play"), Victory.LOWEST_SCORE)
    target = _figure(_("Points needed"), Victory.RACE_TO)
    turn_seconds = _one_of(_("Turn clock"), TURN_SECONDS, 30, _("{seconds} s"))
    claims = forms.ChoiceField(
        label=_("Claims"),
        choices=choices.CLAIM_MODES,
        initial=ClaimMode.RACE.value,
        widget=forms.RadioSelect,
    )
    race_seconds = _one_of(_("Claim window"), RACE_SECONDS, 2, _("{seconds} s"))
    sealed_seconds = _one_of(_("Claim window"), SEALED_SECONDS, 10, _("{seconds} s"))
    deck_lowest = _one_of(_("Lowest number"), NUMBERS, NUMBERS[0], widget=forms.Select)
    deck_highest = _one_of(_("Highest number"), NUMBERS, NUMBERS[-1], widget=forms.Select)
    deck_copies = _one_of(_("Copies of each race card"), (1, 2), 1)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""

    def clean(self) -> None:
        data = self.cleaned_data
        # A field that the page is hiding must not hold the form up.
        for choice, fields in (("victory", _FIGURE_FIELDS), ("claims", _WINDOW_FIELDS)):
            for option, name in fields.items():
                if data.get(choice) != option:
                    self.errors.pop(name, None)
        if self.errors:
            return
        if data["deck_highest"] - data["deck_lowest"] + 1 < HAND_SIZE:
            self.add_error("deck_highest", _("A deck spans at least five numbers."))
            return
        most = Deck(data["deck_lowest"], data["deck_highest"], data["deck_copies"]).most_seats
        if data["seats"] > most:
            text = _("This deck has cards for at most {n} seats. Add numbers or copies.")
            self.add_error("deck_highest", text.format(n=most))

    def match(self) -> Match:
        """An unsaved match with these options."""
        data = self.cleaned_data
        return Match(
            seat_count=data["seats"],
            victory=data["victory"],
            victory_figure=data[_FIGURE_FIELDS[data["victory"]]],
            turn_seconds=data["turn_seconds"],
            claims=data["claims"],
            window_seconds=data[_WINDOW_FIELDS[data["claims"]]],
            deck_lowest=data["deck_lowest"],
            deck_highest=data["deck_highest"],
            deck_copies=data["deck_copies"],
        )


class BoastForm(forms.Form):
    ear_hair = forms.TypedChoiceField(choices=Seat.EarHair.choices, coerce=int)
