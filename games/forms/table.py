"""The form of a table's options, for opening it or changing them."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from games.models import Match
from games.models.option import Kind, Option
from games.models.table_options import OPTIONS
from games.rooms.presets import OVER_DAYS, PRESETS, USUAL, USUAL_OVER_DAYS, Preset

from .option_inputs import INPUTS

CUSTOM = "custom"


def _preset(presets: Mapping[str, Preset], usual: str) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("Match"),
        choices={key: preset.name for key, preset in presets.items()} | {CUSTOM: _("Custom")},
        initial=usual,
        required=False,
        widget=forms.RadioSelect,
    )


class TableForm(forms.Form):
    """A pace and one of its presets. The options' own fields are added below the class."""

    pace = forms.ChoiceField(
        label=_("Pace"),
        choices=Match.Pace.choices,
        initial=Match.Pace.LIVE,
        required=False,
        widget=forms.RadioSelect,
    )
    preset = _preset(PRESETS, USUAL)
    days_preset = _preset(OVER_DAYS, USUAL_OVER_DAYS)

    def __init__(
        self, data: Any = None, match: Match | None = None, titled: bool = True, **kwargs: Any
    ) -> None:
        """`match` gives the starting values. A muted host's table is not `titled`."""
        super().__init__(data, initial=_initial(match) if match else {}, **kwargs)
        self.label_suffix = ""
        if not titled:
            del self.fields["title"]

    def clean(self) -> None:
        """A field that the page is hiding must neither count nor hold the form up."""
        data = self.cleaned_data
        pace = data.get("pace") or Match.Pace.LIVE
        if pace == Match.Pace.LIVE:
            usual, preset = PRESETS[USUAL], PRESETS.get(data.get("preset", ""))
            self.errors.pop("days_preset", None)
        else:
            usual = OVER_DAYS[USUAL_OVER_DAYS]
            preset = OVER_DAYS.get(data.get("days_preset") or USUAL_OVER_DAYS)
            self.errors.pop("preset", None)
        self._overrule(usual, (option for option in OPTIONS if not option.applies_at(pace)))
        if preset:
            self._overrule(preset, _preset_terms(pace))
        for asked in INPUTS.values():
            for unused in asked.fields.keys() - {asked.in_use(data)}:
                self.errors.pop(unused, None)
        if not self.errors:
            self._check_together()

    def _overrule(self, preset: Preset, options: Iterable[Option]) -> None:
        values = _as_fields(preset.match(), options)
        self.cleaned_data |= values
        for name in values:
            self.errors.pop(name, None)

    def _check_together(self) -> None:
        try:
            self.match().clean()
        except ValidationError as error:
            for name, faults in error.message_dict.items():
                self.add_error(INPUTS[name].in_use(self.cleaned_data), ValidationError(faults))

    def options(self) -> dict[str, Any]:
        """As fields of a match."""
        data = self.cleaned_data
        return {
            name: asked.from_form(data[field])
            for name, asked in INPUTS.items()
            if (field := asked.in_use(data)) in self.fields
        }

    def match(self) -> Match:
        """An unsaved match with these options."""
        return Match(**self.options())

    def by_kind(self) -> dict[str, list[tuple[forms.BoundField, Option]]]:
        """For the page: the fields that it does not place by hand, under their kind's name."""
        return {kind.name: self._fields_of(kind) for kind in Kind}

    def has_other_options(self) -> bool:
        """Whether any that the page folds away is not at its default."""
        folded = (bound for bound, _option in self._fields_of(Kind.OTHER))
        return any(each.field.has_changed(each.field.initial, each.value()) for each in folded)

    def _fields_of(self, kind: Kind) -> list[tuple[forms.BoundField, Option]]:
        return [
            (self[name], option)
            for option in OPTIONS
            if option.kind is kind and not option.by_hand
            for name in INPUTS[option.name].fields
            if name in self.fields
        ]


for _asked in INPUTS.values():
    TableForm.base_fields.update(_asked.fields)


def _preset_terms(pace: str) -> list[Option]:
    return [each for each in OPTIONS if each.kind is Kind.PRESET_TERM and each.applies_at(pace)]


def _as_fields(match: Match, options: Iterable[Option]) -> dict[str, Any]:
    values = match.options
    inputs = {option.name: INPUTS[option.name] for option in options}
    return {asked.in_use(values): asked.to_form(values[name]) for name, asked in inputs.items()}


def _initial(match: Match) -> dict[str, Any]:
    field, presets = ("days_preset", OVER_DAYS) if match.turn_hours else ("preset", PRESETS)
    terms = {option.name: getattr(match, option.name) for option in _preset_terms(match.pace)}
    alike = (key for key, preset in presets.items() if terms.items() <= preset.terms.items())
    # A live table has no clock for days to show, so those fields start as they do on a new table.
    shown = (option for option in OPTIONS if match.turn_hours or option.applies_at(match.pace))
    return {"pace": match.pace, field: next(alike, CUSTOM)} | _as_fields(match, shown)
