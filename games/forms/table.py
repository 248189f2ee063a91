"""A table's options, for opening it or changing them."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.functional import lazy
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts import typed_text
from games.bots import Level
from games.engine import STANDARD_DECK, ClaimMode, Deck, Victory
from games.engine.cards import NUMBERS
from games.engine.deck import HAND_SIZE
from games.engine.rules import ALLOWED_FIGURES, PRINTED_FIGURES, SEAT_COUNTS
from games.models import Match, Seat, choices
from games.models.match import MAX_TITLE_LENGTH
from games.referee import TURN_HOURS, BotSpeed
from games.rooms.presets import OVER_DAYS, PRESETS, USUAL, USUAL_OVER_DAYS, Preset
from games.screens.wording.options import hours_text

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
_LIVE_FIELDS = ("turn_seconds", "claims", *_WINDOW_FIELDS.values())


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


def _preset(presets: Mapping[str, Preset], usual: str) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("Match"),
        choices={key: preset.name for key, preset in presets.items()} | {CUSTOM: _("Custom")},
        initial=usual,
        required=False,
        widget=forms.RadioSelect,
    )


class LineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return typed_text.one_line(value or "")


class TableForm(forms.Form):
    """Each pace has its own presets. With one, the fields from `victory` on are ignored."""

    pace = forms.ChoiceField(
        label=_("Pace"),
        choices=Match.Pace.choices,
        initial=Match.Pace.LIVE,
        required=False,
        widget=forms.RadioSelect,
    )
    preset = _preset(PRESETS, USUAL)
    days_preset = _preset(OVER_DAYS, USUAL_OVER_DAYS)
    turn_hours = forms.TypedChoiceField(
        label=_("Turn clock"),
        choices=[(hours, lazy(hours_text, str)(hours)) for hours in TURN_HOURS],
        coerce=int,
        initial=OVER_DAYS[USUAL_OVER_DAYS].turn_hours,
        widget=forms.RadioSelect,
    )
    allows_leave = forms.BooleanField(label=_("Allow holidays"), initial=True, required=False)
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
    rated = forms.BooleanField(label=_("Rated"), required=False)
    allows_programs = forms.BooleanField(label=_("Allow bot accounts"), required=False)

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
        if data.get("pace") == Match.Pace.CORRESPONDENCE:
            preset = OVER_DAYS.get(data.get("days_preset") or USUAL_OVER_DAYS)
            usual = _terms_as_fields(OVER_DAYS[USUAL_OVER_DAYS].match())
            self._overrule(("preset", *_LIVE_FIELDS), usual)
        else:
            preset = PRESETS.get(data.get("preset", ""))
            live = {"turn_hours": 0, "allows_leave": True}
            self._overrule(("days_preset", *live), live)
        if preset:
            self._overrule(_TERM_FIELDS, _terms_as_fields(preset.match()))
        for choice, fields in (("victory", _FIGURE_FIELDS), ("claims", _WINDOW_FIELDS)):
            for option, name in fields.items():
                if data.get(choice) != option:
                    self.errors.pop(name, None)
        if self.errors:
            return
        if data["deck_highest"] - data["deck_lowest"] + 1 < HAND_SIZE:
            self.add_error("deck_highest", _("A deck spans at least five numbers."))
            return
        deck = Deck(data["deck_lowest"], data["deck_highest"], data["deck_copies"])
        if data["rated"] and deck != STANDARD_DECK:
            self.add_error("rated", _("A rated table uses the standard deck."))
        elif data["rated"] and data["allows_programs"]:
            self.add_error("rated", _("A rated table cannot allow bot accounts."))
        most = deck.most_seats
        if data["seats"] > most:
            text = _("This deck has cards for at most {n} seats. Add numbers or copies.")
            self.add_error("deck_highest", text.format(n=most))

    def _overrule(self, hidden: Iterable[str], values: Mapping[str, Any]) -> None:
        """A field that the page is hiding must neither count nor hold the form up."""
        for name in hidden:
            self.errors.pop(name, None)
            self.cleaned_data[name] = values.get(name)

    def options(self) -> dict[str, Any]:
        """As fields of a match."""
        data = self.cleaned_data
        same = (*_SAME_NAME, "turn_hours", "allows_leave", "title", "rated", "allows_programs")
        return {name: data[name] for name in same if name in data} | {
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
    if match.turn_hours:
        seats, rules = match.seat_count, match.rules
        alike = (key for key, p in OVER_DAYS.items() if p.match(seat_count=seats).rules == rules)
        paced = {
            "days_preset": next(alike, CUSTOM),
            "turn_hours": match.turn_hours,
            "allows_leave": match.allows_leave,
        }
    else:
        alike = (key for key, preset in PRESETS.items() if preset.terms == match.terms)
        paced = {"preset": next(alike, CUSTOM)}
    return (
        _terms_as_fields(match)
        | paced
        | {
            "pace": match.pace,
            "seats": match.seat_count,
            "visibility": match.visibility,
            "title": match.title,
            "no_spectators": not match.spectators,
            "rated": match.rated,
            "allows_programs": match.allows_programs,
        }
    )


class BoastForm(forms.Form):
    ear_hair = forms.TypedChoiceField(choices=Seat.EarHair.choices, coerce=int)


class LevelForm(forms.Form):
    level = forms.TypedChoiceField(
        choices=[(level.value, level.name) for level in Level], coerce=int
    )


class BotSpeedForm(forms.Form):
    value = forms.TypedChoiceField(choices=[(speed, speed) for speed in BotSpeed], coerce=BotSpeed)
