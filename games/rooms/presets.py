"""Ready-made rules for a table, so that most people never see the full form."""

from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine import STANDARD_DECK, ClaimMode, Victory
from games.models import Match


@dataclass(frozen=True, slots=True)
class Preset:
    name: StrOrPromise
    wins: int
    turn_seconds: int = 30
    claims: ClaimMode = ClaimMode.RACE
    window_seconds: int = 2
    turn_hours: int = 0

    @property
    def terms(self) -> dict[str, Any]:
        return {
            "victory": Victory.FIRST_TO.value,
            "victory_figure": self.wins,
            "turn_seconds": self.turn_seconds,
            "claims": self.claims.value,
            "window_seconds": self.window_seconds,
            "deck_lowest": STANDARD_DECK.lowest,
            "deck_highest": STANDARD_DECK.highest,
            "deck_copies": STANDARD_DECK.copies,
            "turn_hours": self.turn_hours,
            "allows_leave": True,
        }

    def match(self, **options: Any) -> Match:
        return Match(**self.terms, **options)


PRESETS = {
    "single": Preset(_("One game"), 1),
    "short": Preset(_("Short"), 2),
    "classic": Preset(_("Classic"), 5),
    "calm": Preset(_("No racing"), 2, 60, ClaimMode.SEALED, 10),
}
USUAL = "short"

# The live clocks are those of "No racing", for if the players agree to go on live.
OVER_DAYS = {
    key: replace(PRESETS["calm"], name=PRESETS[key].name, wins=PRESETS[key].wins, turn_hours=24)
    for key in ("single", "short")
}
USUAL_OVER_DAYS = "single"
