"""A table's options, for opening it or changing them."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games import typed
from games.engine import ClaimMode, Deck, Victory
from games.engine.cards import NUMBERS
from games.engine.deck import HAND_SIZE
from games.engine.rules import ALLOWED_FIGURES, PRINTED_FIGURES, SEAT_COUNTS
from games.matches.presets import PRESETS, USUAL
from games.models import Match, Seat, choices
from games.models.match import MAX_TITLE_LENGTH

CUSTOM = "custom"
TURN_SECONDS = (15, 30, 60, 120)
RACE_SECONDS = (1, 2, 3, 4, 5)
SEALED_SECONDS = (5, 10, 15, 20, 30)

_FIGURE_FIELDS = {
    Victory.FIRST_TO: "wins",
    Victory.LOWEST_SCORE: "games",
    Victory.RACE_TO: "target",
}
_WINDOW_FIELDS = {ClaimMode.RACE: "race_seconds", ClaimMode.SEALED: "sealed_seconds"}
_SAME_NAME = ("victory", "turn_seconds", "claims", "deck_lowest", "deck_highest", "deck_copies")
_TERM_FIELDS = (*_SAME_NAME, *_FIGURE_FIELDS.values(), *_WINDOW_FIELDS.values())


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


class LineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return typed.one_line(value or "")


class TableForm(forms.Form):
    """With a preset, the fields from `victory` on are ignored."""

    preset = forms.ChoiceField(
        label=_("Match"),
        choices={key: preset.name for key, preset in PRESETS.items()} | {CUSTOM: _("Custom")},
        initial=USUAL,
        required=False,
        widget=forms.RadioSelect,
    )
    seats = _one_of(_("Seats"), SEAT_COUNTS, 4)
    visibility = forms.ChoiceField(
        label=_("Who can join"),
        choices={
            Match.Visibility.PUBLIC: _("Anyone"),
            Match.Visibility.PRIVATE: _("By invitation"),
        },
        initial=Match.Visibility.PUBLIC,
        required=False,
        widget=forms.RadioSelect,
    )
    title = LineField(label=_("Title (optional)"), max_length=MAX_TITLE_LENGTH, required=False)
    no_spectators = forms.BooleanField(label=_("No spectators"), required=False)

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

    def __init__(
        self, data: Any = None, match: Match | None = None, titled: bool = True, **kwargs: Any
    ) -> None:
        """`match` gives the starting values. A muted host's table is not `titled`."""
        super().__init__(data, initial=_initial(match) if match else {}, **kwargs)
        self.label_suffix = ""
        if not titled:
            del self.fields["title"]

    def clean(self) -> None:
        data = self.cleaned_data
        # A field that the page is hiding must not hold the form up.
        if preset := PRESETS.get(data.get("preset", "")):
            for name in _TERM_FIELDS:
                self.errors.pop(name, None)
            data |= _terms_as_fields(preset.match())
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

    def options(self) -> dict[str, Any]:
        """As fields of a match."""
        data = self.cleaned_data
        return {name: data[name] for name in (*_SAME_NAME, "title") if name in data} | {
            "seat_count": data["seats"],
            "visibility": data["visibility"] or Match.Visibility.PUBLIC,
            "spectators": not data["no_spectators"],
            "victory_figure": data[_FIGURE_FIELDS[data["victory"]]],
            "window_seconds": data[_WINDOW_FIELDS[data["claims"]]],
        }

    def match(self) -> Match:
        """An unsaved match with these options."""
        return Match(**self.options())


def _terms_as_fields(match: Match) -> dict[str, Any]:
    return {name: getattr(match, name) for name in _SAME_NAME} | {
        _FIGURE_FIELDS[Victory(match.victory)]: match.victory_figure,
        _WINDOW_FIELDS[ClaimMode(match.claims)]: match.window_seconds,
    }


def _initial(match: Match) -> dict[str, Any]:
    alike = (key for key, preset in PRESETS.items() if preset.terms == match.terms)
    return _terms_as_fields(match) | {
        "preset": next(alike, CUSTOM),
        "seats": match.seat_count,
        "visibility": match.visibility,
        "title": match.title,
        "no_spectators": not match.spectators,
    }


class BoastForm(forms.Form):
    ear_hair = forms.TypedChoiceField(choices=Seat.EarHair.choices, coerce=int)
