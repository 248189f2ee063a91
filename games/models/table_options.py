"""A table's options, each declared once, and the rules between them.

The form, presets, lobby, rematch, data download and API all follow from `OPTIONS`.
To add one, see docs/contributors/recipes/table-option.md.
"""

import json
from dataclasses import asdict, fields
from hashlib import sha256
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine import (
    STANDARD_DECK,
    ArmyKind,
    ClaimMode,
    Deck,
    Goal,
    House,
    Prize,
    Prizes,
    Rules,
    Specials,
    Victory,
)
from games.engine.cards import NUMBERS
from games.engine.deck import ATTACK_COPIES, HAND_SIZE, POTIONS, PRINTED_SPECIALS
from games.engine.houses import PRINTED
from games.engine.prizes import PRINTED_PRIZES, TIMES, WINS
from games.engine.rules import FIRST_TO_FIVE, SEAT_COUNTS

from .choices import CLAIM_MODES, VICTORIES, numbers, seconds
from .option import Kind, Option

MAX_TITLE_LENGTH = 40

OPTIONS: list[Option] = []  # in the order in which they are declared

AnyField = TypeVar("AnyField", bound="models.Field[Any, Any]")


def option(
    field: AnyField,
    kind: Kind,
    *,
    pace: str | None = None,
    tag: StrOrPromise | None = None,
    by_hand: bool = False,
) -> AnyField:
    """Make a model field an option. Its label, help, choices and validators go to the form.

    `pace` is the only one at which it applies. At the other, the form hides and ignores it.
    `tag` is listed with the table's terms while the option is not at its default. In it,
    `{choice}` stands for the label of what was chosen.
    `by_hand` says that the form's template places it, instead of putting it with its kind.
    """
    OPTIONS.append(Option(field, kind, pace, tag, by_hand))
    return field


def house_number(label: StrOrPromise, allowed: range, printed: int) -> "models.Field[int, int]":
    field: models.Field[int, int] = models.PositiveSmallIntegerField(
        label, choices=numbers(allowed), default=printed, db_default=printed
    )
    return option(field, Kind.HOUSE_RULE, by_hand=True)


def house_switch(label: StrOrPromise, help_text: StrOrPromise) -> "models.Field[bool, bool]":
    field: models.Field[bool, bool] = models.BooleanField(
        label, default=False, db_default=False, help_text=help_text
    )
    return option(field, Kind.HOUSE_RULE)


def options_of(house: House) -> dict[str, Any]:
    """As `TableOptions.house`, the other way round."""
    deck, prizes = house.deck, asdict(house.deck.prizes)
    return {
        **{f"deck_{name}": getattr(deck, name) for name in ("lowest", "highest", "copies")},
        **{f"{name}_copies": count for name, count in asdict(deck.specials).items()},
        **{f"{kind}_{part}": n for kind, prize in prizes.items() for part, n in prize.items()},
        "throw_back": house.throw_back,
        "no_hogging": house.no_hogging,
    }


class TableOptions(models.Model):
    """The columns of a `Match` that its host chooses."""

    class Pace(models.TextChoices):
        LIVE = "live", _("Live")
        CORRESPONDENCE = "correspondence", _("Over days")

    class Visibility(models.TextChoices):
        PUBLIC = "public", _("Public")
        PRIVATE = "private", _("Private")

    seat_count = option(
        models.PositiveSmallIntegerField(_("Seats"), choices=numbers(SEAT_COUNTS), default=4),
        Kind.OTHER,
        by_hand=True,
    )
    visibility = option(
        models.CharField(max_length=16, choices=Visibility, default=Visibility.PUBLIC),
        Kind.OTHER,
        by_hand=True,
    )
    title = option(models.CharField(max_length=MAX_TITLE_LENGTH, blank=True), Kind.OTHER)
    spectators = option(models.BooleanField(default=True), Kind.OTHER)

    victory = option(
        models.CharField(
            _("Victory"), max_length=16, choices=VICTORIES, default=FIRST_TO_FIVE.victory.value
        ),
        Kind.PRESET_TERM,
        by_hand=True,
    )
    victory_figure = option(
        models.PositiveSmallIntegerField(default=FIRST_TO_FIVE.figure),
        Kind.PRESET_TERM,
        by_hand=True,
    )
    # 0 at a live table. With hours it is correspondence, and the live options wait unused.
    turn_hours = option(
        models.PositiveSmallIntegerField(default=0),
        Kind.TERM,
        pace=Pace.CORRESPONDENCE,
        by_hand=True,
    )
    turn_seconds = option(
        models.PositiveIntegerField(_("Turn clock"), choices=seconds(15, 30, 60, 120), default=30),
        Kind.PRESET_TERM,
        pace=Pace.LIVE,
        by_hand=True,
    )
    claims = option(
        models.CharField(
            _("Claims"), max_length=16, choices=CLAIM_MODES, default=ClaimMode.RACE.value
        ),
        Kind.PRESET_TERM,
        pace=Pace.LIVE,
        by_hand=True,
    )
    window_seconds = option(
        models.PositiveIntegerField(default=2), Kind.PRESET_TERM, pace=Pace.LIVE, by_hand=True
    )
    allows_leave = option(  # holidays; the API has it by this name
        models.BooleanField(
            _("Allow holidays"),
            default=True,
            help_text=_("Players can stop their clocks for up to 14 days a year."),
        ),
        Kind.TERM,
        pace=Pace.CORRESPONDENCE,
        tag=_("No holidays"),
    )
    deck_lowest = option(
        models.PositiveSmallIntegerField(
            _("Lowest number"), choices=numbers(NUMBERS), default=STANDARD_DECK.lowest
        ),
        Kind.HOUSE_RULE,
        by_hand=True,
    )
    deck_highest = option(
        models.PositiveSmallIntegerField(
            _("Highest number"), choices=numbers(NUMBERS), default=STANDARD_DECK.highest
        ),
        Kind.HOUSE_RULE,
        by_hand=True,
    )
    deck_copies = option(
        models.PositiveSmallIntegerField(
            _("Copies of each race card"), choices=numbers([1, 2]), default=STANDARD_DECK.copies
        ),
        Kind.HOUSE_RULE,
        by_hand=True,
    )
    potion_copies = house_number(_("Potion"), POTIONS, PRINTED_SPECIALS.potion)
    skull_copies = house_number(_("Skull"), ATTACK_COPIES, PRINTED_SPECIALS.skull)
    swap_card_copies = house_number(_("Swap a card"), ATTACK_COPIES, PRINTED_SPECIALS.swap_card)
    swap_hands_copies = house_number(_("Swap hands"), ATTACK_COPIES, PRINTED_SPECIALS.swap_hands)
    steal_1_copies = house_number(_("Steal 1"), ATTACK_COPIES, PRINTED_SPECIALS.steal_1)
    steal_2_copies = house_number(_("Steal 2"), ATTACK_COPIES, PRINTED_SPECIALS.steal_2)
    steal_3_copies = house_number(_("Steal 3"), ATTACK_COPIES, PRINTED_SPECIALS.steal_3)
    five_of_a_kind_wins = house_number(
        _("Five of a kind"), WINS, PRINTED_PRIZES.five_of_a_kind.wins
    )
    run_wins = house_number(_("Run"), WINS, PRINTED_PRIZES.run.wins)
    unbeatable_run_wins = house_number(
        _("Unbeatable Run"), WINS, PRINTED_PRIZES.unbeatable_run.wins
    )
    five_of_a_kind_times = house_number(
        _("Five of a kind"), TIMES, PRINTED_PRIZES.five_of_a_kind.times
    )
    run_times = house_number(_("Run"), TIMES, PRINTED_PRIZES.run.times)
    unbeatable_run_times = house_number(
        _("Unbeatable Run"), TIMES, PRINTED_PRIZES.unbeatable_run.times
    )
    throw_back = house_switch(
        _("Throwing back"), _("You may discard the card that you have just claimed.")
    )
    no_hogging = house_switch(
        _("No hogging"),
        _("After a claim you must draw before you claim again, unless the card wins you the game."),
    )

    rated = option(
        models.BooleanField(_("Rated"), default=False), Kind.OTHER, tag=_("Rated"), by_hand=True
    )
    allows_programs = option(  # accounts that play through the API
        models.BooleanField(
            _("Allow bot accounts"),
            default=False,
            help_text=_("Other people’s programs may take a seat."),
        ),
        Kind.OTHER,
        tag=_("Bot accounts allowed"),
    )
    bars_guests = option(
        models.BooleanField(
            _("No guests"),
            default=False,
            db_default=False,
            help_text=_("Only registered players may sit or watch."),
        ),
        Kind.OTHER,
        pace=Pace.LIVE,
        tag=_("No guests"),
    )
    guests_may_type = option(
        models.BooleanField(
            _("Let guests type in chat"),
            default=False,
            db_default=False,
            help_text=_("Otherwise they have only the quick phrases."),
        ),
        Kind.OTHER,
        pace=Pace.LIVE,
    )

    class Meta:
        abstract = True

    def clean(self) -> None:
        """The rules between options, for the form and the API. Each names the option to change."""
        if self.deck_highest - self.deck_lowest + 1 < HAND_SIZE:
            raise ValidationError({"deck_highest": _("A deck spans at least five numbers.")})
        if not any(getattr(self, f"{kind}_wins") for kind in ArmyKind):
            raise ValidationError({"run_wins": _("No army counts, so nobody could win.")})
        faults: dict[str, StrOrPromise] = {}
        if self.victory == Victory.TIMED and self.turn_hours:
            faults["victory"] = _("A timed match is played live.")
        if self.rated and self.deck.cards != STANDARD_DECK.cards:
            faults["rated"] = _("A rated table uses the standard deck.")
        elif self.rated and not self.is_standard:
            faults["rated"] = _("A table with house rules is casual.")
        elif self.rated and self.allows_programs:
            faults["rated"] = _("A rated table cannot allow bot accounts.")
        if self.seat_count > (most := self.deck.most_seats):
            text = _("This deck has cards for at most {n} seats. Add numbers or copies.")
            faults["deck_highest"] = text.format(n=most)
        if faults:
            raise ValidationError(faults)

    @property
    def options(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in OPTIONS}

    @property
    def terms(self) -> dict[str, Any]:
        """The options that change how it is played."""
        return {each.name: getattr(self, each.name) for each in OPTIONS if each.is_term}

    @property
    def agreement(self) -> dict[str, Any]:
        """What a player accepts by sitting down."""
        return self.terms | {"rated": self.rated}

    @property
    def agreement_mark(self) -> str:
        """A button carries it, to say which terms were on the page."""
        return sha256(json.dumps(self.agreement).encode()).hexdigest()[:8]

    @property
    def pace(self) -> Pace:
        return self.Pace.CORRESPONDENCE if self.turn_hours else self.Pace.LIVE

    @property
    def goal(self) -> Goal:
        return Goal(Victory(self.victory), self.victory_figure)

    @property
    def deck(self) -> Deck:
        specials = (getattr(self, f"{each.name}_copies") for each in fields(Specials))
        prizes = (Prize(getattr(self, f"{k}_wins"), getattr(self, f"{k}_times")) for k in ArmyKind)
        numbers = (self.deck_lowest, self.deck_highest, self.deck_copies)
        return Deck(*numbers, Specials(*specials), Prizes(*prizes))

    @property
    def house(self) -> House:
        return House(self.deck, self.throw_back, self.no_hogging)

    @property
    def is_standard(self) -> bool:
        """The printed rules, with our usual deck. Only such a match is rated."""
        return self.house == PRINTED and self.victory != Victory.TIMED

    @property
    def rules(self) -> Rules:
        """All that the engine is told of the options."""
        claims = ClaimMode.SEALED if self.turn_hours else ClaimMode(self.claims)
        return self.house.rules(self.seat_count, self.goal, claims)

    @property
    def welcomes_programs(self) -> bool:
        return self.allows_programs and not self.rated

    @property
    def welcomes_guests(self) -> bool:
        return not (self.bars_guests or self.rated or self.turn_hours)
