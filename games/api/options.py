"""A request for a new table, put through the same form as a person's."""

from games.forms.table import CUSTOM, TableForm
from games.models import Match
from games.rooms.presets import PRESETS

from .errors import Invalid
from .schemas.requests import NewTable

# The form has a field for each choice, and heeds only the one that was chosen.
_FORM_FIELDS = {
    "victory_figure": ("wins", "games", "target"),
    "window_seconds": ("race_seconds", "sealed_seconds"),
}
_OWN_NAMES = {field: name for name, fields in _FORM_FIELDS.items() for field in fields}


def match_for(asked: NewTable) -> Match:
    """Unsaved, casual, and open to programs."""
    data = {field.name: field.initial for field in TableForm(match=PRESETS[asked.preset].match())}
    for name, value in asked.model_dump(exclude_none=True).items():
        data |= dict.fromkeys(_FORM_FIELDS.get(name, [name]), value)
    form = TableForm(
        data
        | {
            "preset": CUSTOM,
            "days_preset": CUSTOM,
            "pace": Match.Pace.CORRESPONDENCE if asked.turn_hours else Match.Pace.LIVE,
            "no_spectators": not asked.spectators,
            "rated": False,
            "allows_programs": True,
        }
    )
    if not form.is_valid():
        raise Invalid({_OWN_NAMES.get(name, name): str(e[0]) for name, e in form.errors.items()})
    return form.match()
