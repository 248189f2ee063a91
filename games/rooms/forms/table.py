"""The form of a table's options, for opening it or changing them."""

from collections.abc import Iterable, Mapping
from typing import Any, cast

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.models import Match
from games.models.option import Kind, Option
from games.models.saved_house import MAX_NAME_LENGTH
from games.models.table_options import OPTIONS
from games.pages.fields import LineField
from games.rooms.houses import NAMED
from games.rooms.presets import OVER_DAYS, PRESETS, USUAL, USUAL_OVER_DAYS, Preset

from .option_inputs import INPUTS

CUSTOM = "custom"
MEMBERS = "members"  # a choice of who can come, for a club's table or night

_MATCH = _("Match")
_HOUSE_RULES = [option for option in OPTIONS if option.kind is Kind.HOUSE_RULE]
_BEYOND_THE_DECK = [option for option in _HOUSE_RULES if not option.name.startswith("deck_")]


def _preset(
    presets: Mapping[str, Preset], usual: str, label: StrOrPromise = _MATCH
) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label,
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
    save_as = LineField(
        label=_("Save these rules as (optional)"), max_length=MAX_NAME_LENGTH, required=False
    )

    def __init__(
        self,
        data: Any = None,
        match: Match | None = None,
        titled: bool = True,
        saved: Mapping[str, Preset] | None = None,
        **kwargs: Any,
    ) -> None:
        """`match` gives the starting values. A muted host's table is not `titled`."""
        self.houses = {**NAMED, **(saved or {})}
        super().__init__(data, initial=_initial(match, self.houses) if match else {}, **kwargs)
        self.fields["house"] = _preset(self.houses, "printed", _("House rules"))
        if not titled:
            del self.fields["title"]
        self.is_for_club = bool(match and match.club_id)
        if match and self.is_for_club:
            cast(forms.ChoiceField, self.fields["visibility"]).choices = {
                MEMBERS: _("Members only"),
                Match.Visibility.PRIVATE: _("Anyone with the link"),
                Match.Visibility.PUBLIC: _("Anyone"),
            }
            self.fields["visibility"].required = True
            self.initial["visibility"] = MEMBERS if match.members_only else match.visibility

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
        house = data.get("house")
        if house in self.houses:
            self._overrule(self.houses[house], _HOUSE_RULES)
        elif house != CUSTOM:  # a program's form may have no such field, and a custom deck
            self._overrule(NAMED["printed"], _HOUSE_RULES if preset else _BEYOND_THE_DECK)
        if house != CUSTOM:
            self.errors.pop("save_as", None)
            self.cleaned_data["save_as"] = ""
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
        chosen = {
            name: asked.from_form(data[field])
            for name, asked in INPUTS.items()
            if (field := asked.in_use(data)) in self.fields
        }
        if chosen["visibility"] == MEMBERS:
            return chosen | {"members_only": True, "visibility": Match.Visibility.PRIVATE}
        return chosen | ({"members_only": False} if self.is_for_club else {})

    def match(self) -> Match:
        """An unsaved match with these options."""
        return Match(**self.options())

    def starting_points(self) -> dict[str, dict[str, dict[str, Any]]]:
        """For the page: by field and choice, the values that Custom starts from after it."""
        groups = {
            "preset": (PRESETS, _preset_terms(Match.Pace.LIVE)),
            "days_preset": (OVER_DAYS, _preset_terms(Match.Pace.CORRESPONDENCE)),
            "house": (self.houses, _HOUSE_RULES),
        }
        return {
            field: {key: _as_fields(preset.match(), options) for key, preset in presets.items()}
            for field, (presets, options) in groups.items()
        }

    def house_numbers(self, ending: str) -> list[forms.BoundField]:
        """For the page: the house rules whose names end so."""
        return [self[each.name] for each in _BEYOND_THE_DECK if each.name.endswith(ending)]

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


def _initial(match: Match, houses: Mapping[str, Preset]) -> dict[str, Any]:
    field, presets = ("days_preset", OVER_DAYS) if match.turn_hours else ("preset", PRESETS)
    terms = {option.name: getattr(match, option.name) for option in _preset_terms(match.pace)}
    alike = (key for key, preset in presets.items() if terms.items() <= preset.terms.items())
    # A live table has no clock for days to show, so those fields start as they do on a new table.
    shown = (option for option in OPTIONS if match.turn_hours or option.applies_at(match.pace))
    house = next((key for key, each in houses.items() if each.match().house == match.house), CUSTOM)
    chosen = {"pace": match.pace, field: next(alike, CUSTOM), "house": house}
    return chosen | _as_fields(match, shown)
