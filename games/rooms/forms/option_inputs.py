"""How the form asks for each option: by its model field, unless it is one of the irregular few."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine import ClaimMode, Victory
from games.engine.rules import ALLOWED_FIGURES, PRINTED_FIGURES
from games.models import Match, choices
from games.models.option import Option
from games.models.table_options import MAX_TITLE_LENGTH, OPTIONS
from games.pages.fields import LineField
from games.referee import TURN_HOURS
from games.rooms.presets import OVER_DAYS, USUAL_OVER_DAYS
from games.wording.options import hours_text

MOST_RADIO_BUTTONS = 7  # that fit across a phone
RACE_SECONDS = (1, 2, 3, 4, 5)
SEALED_SECONDS = (5, 10, 15, 20, 30)


class Input:
    """Carries an option's value to and from its form fields, of which there is usually one."""

    def __init__(self, **fields: forms.Field) -> None:
        self.fields = fields

    def in_use(self, data: Mapping[str, Any]) -> str:
        """The name of the field that counts. `data` is a form's, or a match's options."""
        return next(iter(self.fields))

    def to_form(self, value: Any) -> Any:
        return value

    def from_form(self, value: Any) -> Any:
        return value


class Inverted(Input):
    """A switch that is worded the other way round from its column."""

    def to_form(self, value: bool) -> bool:
        return not value

    def from_form(self, value: bool) -> bool:
        return not value


class OnePerChoice(Input):
    """A field for each choice of another option, so that each has its own label and limits."""

    def __init__(self, chooser: str, by_choice: Mapping[str, tuple[str, forms.Field]]) -> None:
        super().__init__(**dict(by_choice.values()))
        self.chooser = chooser
        self.names = {choice: name for choice, (name, _field) in by_choice.items()}

    def in_use(self, data: Mapping[str, Any]) -> str:
        return self.names.get(data.get(self.chooser, ""), "")  # none, if the choice is invalid


def _model_field(option: Option) -> forms.Field:
    # Its help is left to the page, which puts a switch's inside its label.
    field = option.field.formfield(
        help_text="",
        validators=option.field.validators,
        widget=forms.RadioSelect if 0 < len(option.choices) <= MOST_RADIO_BUTTONS else None,
    )
    assert field
    return field


def _radios(label: StrOrPromise, offered: Mapping[int, StrOrPromise], initial: int) -> forms.Field:
    return forms.TypedChoiceField(
        label=label, choices=offered, coerce=int, initial=initial, widget=forms.RadioSelect
    )


def _figure(victory: Victory) -> forms.Field:
    label, allowed = choices.FIGURES[victory], ALLOWED_FIGURES[victory]
    return forms.IntegerField(
        label=label, min_value=allowed[0], max_value=allowed[-1], initial=PRINTED_FIGURES[victory]
    )


def _window(offered: tuple[int, ...], initial: int) -> forms.Field:
    return _radios(_("Claim window"), choices.seconds(*offered), initial)


_DECLARED = {option.name: option for option in OPTIONS}
_IRREGULAR = {
    "seat_count": Input(seats=_model_field(_DECLARED["seat_count"])),
    "visibility": Input(
        visibility=forms.TypedChoiceField(
            label=_("Who can join"),
            choices={
                Match.Visibility.PUBLIC: _("Anyone"),
                Match.Visibility.PRIVATE: _("By invitation"),
            },
            initial=Match.Visibility.PUBLIC,
            required=False,
            empty_value=Match.Visibility.PUBLIC,
            widget=forms.RadioSelect,
        )
    ),
    "title": Input(
        title=LineField(label=_("Title (optional)"), max_length=MAX_TITLE_LENGTH, required=False)
    ),
    "spectators": Inverted(
        no_spectators=forms.BooleanField(label=_("No spectators"), required=False)
    ),
    "victory_figure": OnePerChoice(
        "victory",
        {
            Victory.FIRST_TO: ("wins", _figure(Victory.FIRST_TO)),
            Victory.LOWEST_SCORE: ("games", _figure(Victory.LOWEST_SCORE)),
            Victory.RACE_TO: ("target", _figure(Victory.RACE_TO)),
            Victory.TIMED: ("minutes", _figure(Victory.TIMED)),
        },
    ),
    # Its 0 is not on offer: the form asks for the pace instead.
    "turn_hours": Input(
        turn_hours=_radios(
            _("Turn clock"),
            {hours: lazy(hours_text, str)(hours) for hours in TURN_HOURS},
            OVER_DAYS[USUAL_OVER_DAYS].terms["turn_hours"],
        )
    ),
    "window_seconds": OnePerChoice(
        "claims",
        {
            ClaimMode.RACE: ("race_seconds", _window(RACE_SECONDS, 2)),
            ClaimMode.SEALED: ("sealed_seconds", _window(SEALED_SECONDS, 10)),
        },
    ),
}
INPUTS = {
    name: _IRREGULAR.get(name) or Input(**{name: _model_field(option)})
    for name, option in _DECLARED.items()
}
