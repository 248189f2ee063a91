"""Labels for choices: the engine's enums, which know no language, and numbers."""

from collections.abc import Iterable

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine import ClaimMode, Controller, Ending, Victory

VICTORIES = {
    Victory.FIRST_TO.value: _("Most wins"),
    Victory.LOWEST_SCORE.value: _("Lowest score"),
    Victory.RACE_TO.value: _("Race for points"),
    Victory.TIMED.value: _("Timed"),
}
FIGURES = {
    Victory.FIRST_TO: _("Wins needed"),
    Victory.LOWEST_SCORE: _("Games to play"),
    Victory.RACE_TO: _("Points needed"),
    Victory.TIMED: _("Minutes"),
}
CLAIM_MODES = {
    ClaimMode.RACE.value: _("Race"),
    ClaimMode.SEALED.value: _("Sealed"),
}
CONTROLLERS = {
    Controller.PERSON.value: _("Person"),
    Controller.BOT.value: _("Bot"),
    Controller.STAND_IN.value: _("Stand-in"),
}
ENDINGS = {
    Ending.VICTORY.value: _("Played to the end"),
    Ending.RESIGNATION.value: _("Ended by resignation"),
    Ending.VOID_GAMES.value: _("Ended after two void games"),
    Ending.ABANDONED.value: _("Abandoned"),
    Ending.ABORTED.value: _("Stopped with no result"),
    Ending.OUT_OF_TIME.value: _("The round ran out of time"),
}


def numbers(values: Iterable[int]) -> dict[int, str]:
    return {value: str(value) for value in values}


def seconds(*values: int) -> dict[int, StrOrPromise]:
    return {value: format_lazy(_("{seconds} s"), seconds=value) for value in values}
