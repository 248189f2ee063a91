"""All that an organiser chooses, for a new tournament or one that has yet to start."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple, cast

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts import time_zones
from accounts.models import User
from games import clock
from games.engine.rules import SEAT_COUNTS
from games.models import Club, Match, Notice, Tournament
from games.models.option import Kind
from games.models.table_options import MAX_TITLE_LENGTH, OPTIONS
from games.moderation import notices
from games.pages.fields import LineField
from games.people import chat
from games.rooms.forms.table import MEMBERS
from games.rooms.houses import NAMED, saved_by
from games.rooms.presets import OVER_DAYS, PRESETS, USUAL, USUAL_OVER_DAYS, Preset

from .real_tables import real_table_count_field

FURTHEST = timedelta(days=90)

# The fields that the page folds away, under each fold's name.
FOLDS = {
    "match": ("preset", "days_preset", "house", "no_hogging", "rated"),
    "rounds": (
        "round_count",
        "has_final",
        "table_size",
        "round_minutes",
        "round_days",
        "seating",
        "real_table_count",
    ),
    "entry": ("visibility", "pace"),
}
AS_IT_IS = "as_it_is"  # a choice for terms that no preset or house of this user's gives

_AS_TYPED = "%Y-%m-%dT%H:%M"
_PLAY = [each.name for each in OPTIONS if each.kind is Kind.PRESET_TERM] + ["turn_hours"]
_HOUSE = [o.name for o in OPTIONS if o.kind is Kind.HOUSE_RULE and o.name != "no_hogging"]


class Fold(NamedTuple):
    summary: str
    is_open: bool


def _number(label: StrOrPromise, allowed: Any, usual: int) -> forms.TypedChoiceField:
    choices = {each: str(each) for each in allowed}
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=int, initial=usual, widget=forms.RadioSelect
    )


def _choice(label: StrOrPromise, choices: Any, usual: str) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, initial=usual, widget=forms.RadioSelect)


def _names(presets: Mapping[str, Preset]) -> dict[str, StrOrPromise]:
    return {key: preset.name for key, preset in presets.items()}


class TournamentForm(forms.Form):
    title = LineField(label=_("Title"), max_length=MAX_TITLE_LENGTH, required=False)
    visibility = _choice(
        _("Who can enter"), {"private": _("Anyone with the link"), "public": _("Public")}, "private"
    )
    pace = _choice(_("Pace"), Match.Pace.choices, Match.Pace.LIVE)
    starts_at = forms.DateTimeField(
        label=_("Start time"),
        help_text=_("Leave it empty to start when you say."),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}),
    )
    weekly = forms.BooleanField(label=_("Repeat every week"), required=False)
    table_size = _number(_("Players at a table"), SEAT_COUNTS, 4)
    real_table_count = real_table_count_field()
    round_count = _number(_("Rounds"), range(1, 9), 4)
    has_final = forms.BooleanField(
        label=_("The best meet in a final"), required=False, initial=True
    )
    preset = _choice(_("Match"), _names(PRESETS), USUAL)
    days_preset = _choice(_("Match"), _names(OVER_DAYS), USUAL_OVER_DAYS)
    round_minutes = _number(_("Minutes for a round, at most"), (5, 10, 15, 20, 30, 60), 15)
    round_days = _number(_("Days for a round, at most"), (7, 14, 21, 28), 14)
    seating = _choice(_("Seating"), Tournament.Seating.choices, Tournament.Seating.MIXED)
    no_hogging = forms.BooleanField(
        label=_("No hogging"),
        help_text=_(
            "After a claim you must draw before you claim again, unless the card wins you the game."
        ),
        required=False,
        initial=True,
    )
    rated = forms.BooleanField(
        label=_("Rated"),
        help_text=_("It is then played by the printed rules, with no guests."),
        required=False,
    )

    def __init__(
        self, data: Any, user: User, present: Tournament | None = None, club: Club | None = None
    ) -> None:
        """`present` is the tournament to change, which gives the starting values."""
        super().__init__(data)
        self.user, self.present = user, present
        self.club = present.club if present else club
        if self.club:
            self._offer_for(self.club)
        self.device_zone = "" if user.time_zone else time_zones.as_stored(self.data.get("zone", ""))
        if self.device_zone:
            self._read_start_in(self.device_zone)
        self.presets = {"preset": dict(PRESETS), "days_preset": dict(OVER_DAYS)}
        self.houses = {**NAMED, **saved_by(user)}
        # A title is its organiser speaking, so it is not for a helper to write.
        if chat.is_muted(user) or (present and user.pk not in present.organisers()):
            del self.fields["title"]
        self.fields["house"] = forms.ChoiceField(label=_("House rules"), initial="printed")
        if present:
            self.initial = self._choices_of(present)
        for name, presets in (self.presets | {"house": self.houses}).items():
            self._choice_field(name).choices = _names(presets)
        self.fields["starts_at"].label = _("Start time ({zone})").format(
            zone=time_zones.city(timezone.get_current_timezone_name())
        )

    def _offer_for(self, club: Club) -> None:
        who = {MEMBERS: _("Members only"), "private": _("Anyone with the link")}
        self._choice_field("visibility").choices = (
            who if club.is_private else who | {"public": _("Public")}
        )
        self.fields["visibility"].initial = MEMBERS if club.is_private else "private"
        self.fields["weekly"].initial = self.present is None
        self.fields["starts_at"].help_text = ""

    def _read_start_in(self, zone: str) -> None:
        """The page of someone with no zone takes a time in their device's. The form is in UTC."""
        with suppress(ValueError, OverflowError):  # The field then says what is wrong with it.
            typed = datetime.fromisoformat(self.data.get("starts_at", ""))
            start = typed.replace(tzinfo=time_zones.find(zone)).astimezone(UTC)
            self.data = cast(QueryDict, self.data).copy()
            self.data["starts_at"] = f"{start:{_AS_TYPED}}"

    def _choice_field(self, name: str) -> forms.ChoiceField:
        return cast(forms.ChoiceField, self.fields[name])

    def _choices_of(self, tournament: Tournament) -> dict[str, str]:
        """As a browser would send them. Any that the form lacks is added to it."""
        table, start = tournament.table, tournament.starts_at
        preset = "preset" if tournament.is_live else "days_preset"
        cap = {"round_minutes": tournament.round_minutes}
        numbers = {"table_size": table.seat_count, "round_count": tournament.round_count}
        numbers |= cap if tournament.is_live else {"round_days": tournament.cap.days}
        for name, number in numbers.items():
            offered = {number, *(each for each, _label in self.fields[name].widget.choices)}
            self._choice_field(name).choices = {each: str(each) for each in sorted(offered)}
        others = "public" if tournament.public else "private"
        chosen = numbers | {
            "title": tournament.title,
            "starts_at": start and f"{timezone.localtime(start):{_AS_TYPED}}",
            "visibility": MEMBERS if tournament.members_only else others,
            "pace": table.pace,
            "has_final": tournament.has_final,
            "seating": tournament.seating,
            "real_table_count": str(tournament.real_table_count),
            "no_hogging": table.no_hogging,
            "rated": table.rated,
            preset: _key_for(table, self.presets[preset], _PLAY),
            "house": _key_for(table, self.houses, _HOUSE),
        }
        return {
            name: _as_sent(chosen.get(name, field.initial)) for name, field in self.fields.items()
        }

    def clean_title(self) -> str:
        title: str = self.cleaned_data["title"]
        is_new = title != self.initial.get("title")
        if is_new and notices.was_removed(self.user, Notice.Kind.REMOVE_TITLE, title):
            raise ValidationError(_("A moderator removed this title. Choose another."))
        return title

    def clean_starts_at(self) -> datetime | None:
        start: datetime | None = self.cleaned_data["starts_at"]
        if start and not clock.now() < start < clock.now() + FURTHEST:
            raise ValidationError(_("Choose a time within the next 90 days."))
        return start

    @property
    def needs_a_time(self) -> bool:
        return bool(self.cleaned_data.get("weekly"))

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        if self.needs_a_time and not data["starts_at"]:
            self.add_error("starts_at", _("A weekly tournament needs a start time."))
        elif data["rated"] and data["house"] != "printed":
            self.add_error("house", _("A table with house rules is casual."))
        else:
            try:
                self._table().clean()
            except ValidationError as error:
                self.add_error("house", error.messages)

    def tournament(self) -> Tournament:
        """It has not been saved."""
        data, table = self.cleaned_data, self._table()
        kept = ("starts_at", "round_count", "has_final", "seating", "real_table_count")
        minutes = data["round_days"] * 24 * 60 if table.turn_hours else data["round_minutes"]
        return Tournament(
            **{name: data[name] for name in kept},
            title=data.get("title", self.present.title if self.present else ""),
            club=self.club,
            public=data["visibility"] == "public",
            members_only=data["visibility"] == MEMBERS,
            round_minutes=minutes,
            options=table.agreement | {"seat_count": table.seat_count},
        )

    def _table(self) -> Match:
        data = self.cleaned_data
        field = "preset" if data["pace"] == Match.Pace.LIVE else "days_preset"
        table = self.presets[field][data[field]].match(**self.houses[data["house"]].changes)
        table.seat_count, table.rated = data["table_size"], data["rated"]
        table.no_hogging = (table.no_hogging or data["no_hogging"]) and not table.rated
        table.allows_leave = False  # a round ends by its date
        return table

    def folds(self) -> dict[str, Fold]:
        """For the page. A fold is open if it holds an error."""
        is_live = self["pace"].value() != Match.Pace.CORRESPONDENCE
        switch = "rated" if self["rated"].value() else "no_hogging"
        rounds, size = self._chosen("round_count"), self._chosen("table_size")
        has_final = self["has_final"].value()
        said = {
            "match": (
                self._chosen("preset" if is_live else "days_preset"),
                self._chosen("house"),
                self[switch].value() and self[switch].label,
            ),
            "rounds": (
                rounds and Tournament(round_count=int(rounds), has_final=has_final).rounds_text,
                size and _("Tables of {n}").format(n=size),
                self._chosen("real_table_count") not in ("", "0") and _("Real cards"),
            ),
            "entry": (self._chosen("visibility"), self._chosen("pace")),
        }
        return {
            name: Fold(
                " · ".join(str(each) for each in said[name] if each),
                any(field in self.errors for field in fields),
            )
            for name, fields in FOLDS.items()
        }

    def _chosen(self, name: str) -> str:
        labels = {str(value): str(label) for value, label in self.fields[name].widget.choices}
        return labels.get(str(self[name].value()), "")


def _key_for(table: Match, presets: dict[str, Preset], options: list[str]) -> str:
    """Of the preset that gives the table these options. If there is none, one is added."""
    wanted = {name: getattr(table, name) for name in options}
    for key, preset in presets.items():
        # The form has its own switch, which can forbid hogging but cannot allow it.
        if wanted.items() <= preset.terms.items() and table.no_hogging >= preset.match().no_hogging:
            return key
    presets[AS_IT_IS] = Preset(_("As it is"), wanted)
    return AS_IT_IS


def _as_sent(value: object) -> str:
    return "on" if value is True else str(value or "")
