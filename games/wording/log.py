"""The turn log: what a viewer saw, as sentences."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.utils.formats import number_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from games.engine import Ending, Sighting
from games.engine.claims import DEAD_HEAT_MS

from .cards import ARMIES, chip_in
from .options import hours_text

# These change nothing that the next line does not say better.
_SILENT = {"began", "window_closed", "turn_passed", "readied", "swap_proposed"}


@dataclass(frozen=True, slots=True)
class Line:
    type: str
    brief: SafeString
    rest: SafeString | None  # left out where room is short

    @property
    def html(self) -> SafeString:
        return format_html("{} {}", self.brief, self.rest) if self.rest else self.brief


@lru_cache(maxsize=4096)
def player(name: str) -> SafeString:
    """Isolated, so that a right-to-left name cannot reorder the sentence round it."""
    return format_html("<bdi>{}</bdi>", name)


def lines(sightings: Iterable[Sighting], names: Sequence[str]) -> list[Line]:
    language, named = get_language(), tuple(names)
    return [line_in(language, seen, named) for seen in worth_telling(sightings)]


def worth_telling(sightings: Iterable[Sighting], away: Iterable[int] = ()) -> list[Sighting]:
    """`away` are the seats that stand-ins held before the first of these.

    A move after one timeout is recorded as a return too, though its player never left.
    """
    gone: set[int | None] = {*away}
    told = []
    for seen in sightings:
        if seen.type == "stood_in":
            gone.add(seen.seat)
        elif seen.type == "returned":
            if seen.seat not in gone:
                continue
            gone.remove(seen.seat)
        if seen.type not in _SILENT:
            told.append(seen)
    return told


def skipped(seen: Sighting, seats: int) -> list[int]:
    """The seats between a discard and its claim, which lose their turn (rule 15)."""
    if seen.type != "claimed" or seen.seat is None or seen.rival is None:
        return []
    return [(seen.rival + n) % seats for n in range(1, (seen.seat - seen.rival) % seats)]


@lru_cache(maxsize=1024)  # most of a table sees an event alike
def line_in(language: str, seen: Sighting, names: tuple[str, ...]) -> Line:
    """`language` is the active one."""
    return Line(seen.type, _line(language, seen, names), _skips(seen, names))


def _line(language: str, seen: Sighting, names: Sequence[str]) -> SafeString:
    chips = [chip_in(language, card) for card in seen.cards]
    text = _sentence(seen).format(
        player="" if seen.seat is None else player(names[seen.seat]),
        rival="" if seen.rival is None else player(names[seen.rival]),
        cards=" ".join(chips),
        given=chips[0] if chips else "",
        received=chips[-1] if chips else "",
        army=ARMIES[seen.result.army.kind] if seen.result else "",
        n=seen.game or seen.count,
        time=hours_text(seen.turn_hours) if seen.turn_hours else "",
    )
    sentence = SafeString(text)  # names are all that a player wrote, and `player` escapes them
    race = _race(seen, names)
    return format_html("{} {}", sentence, race) if race else sentence


def _sentence(seen: Sighting) -> str:
    match seen.type, bool(seen.cards):
        case "dealt", _:
            return _("Game {n} is dealt. {player} starts.")
        case "drew", True:
            return _("{player} draws {cards}.")
        case "drew", False:
            return _("{player} draws a card.")
        case "reshuffled", _:
            return _("The discard piles are shuffled into the deck.")
        case "discarded", _:
            return _("{player} discards {cards}.")
        case "claimed", _:
            return _("Guar! {player} claims {cards}.")
        case "attacked", _:
            return _("{player} attacks {rival} with {cards}.")
        case "buried", True:
            return _("{player} loses {cards}.")
        case "buried", False:
            return ngettext("{player} loses {n} card.", "{player} loses {n} cards.", seen.count)
        case "refilled", True:
            return _("{player} draws {cards}.")
        case "refilled", False:
            return ngettext(
                "{player} draws {n} new card.", "{player} draws {n} new cards.", seen.count
            )
        case "stole", True:
            return _("{player} steals {cards} from {rival}.")
        case "stole", False:
            return _("{player} steals a card from {rival}.")
        case "cards_swapped", True:
            return _("{player} gives {rival} {given} for {received}.")
        case "cards_swapped", False:
            return _("{player} and {rival} swap a card.")
        case "hands_swapped", _:
            return _("{player} and {rival} swap hands.")
        case "game_won", _:
            return _("{player} wins the game: {army}!")
        case "game_voided", _:
            return _("Nobody won in 200 turns, so the game is void.")
        case "time_called", _:
            return _("Time is up: no new game will be dealt.")
        case "timed_out", _:
            return _("{player} runs out of time.")
        case "stood_in", _:
            return _("A bot stands in for {player}.")
        case "returned", _:
            return _("{player} is back.")
        case "resigned", _:
            return _("{player} resigns.")
        case "voted", _ if not seen.agrees:
            return _("{player} would rather keep this pace.")
        case "voted", _ if seen.turn_hours:
            return _("{player} would like to adjourn, with {time} a turn.")
        case "voted", _:
            return _("{player} would like to play live.")
        case "pace_changed", _ if seen.turn_hours:
            return _("All agree: the match goes on by correspondence, with {time} a turn.")
        case "pace_changed", _:
            return _("All agree: the match goes on live.")
        case "ended", _ if seen.ending is Ending.ABANDONED:
            return _("The match was abandoned.")
        case "ended", _ if seen.ending is Ending.OUT_OF_TIME:
            return _("The round has run out of time, so the match ends as it stands.")
        case "ended", _ if seen.ending is Ending.ABORTED:
            return _("The match was stopped.")
        case "ended", _:
            return _("The match is over.")
    raise ValueError(f"No sentence for {seen.type}.")


def _race(seen: Sighting, names: Sequence[str]) -> SafeString | None:
    if not seen.reactions:
        return None
    winner, *losers = seen.reactions
    if not losers:
        return format_html(_("Reaction: {time}."), time=seconds(winner.ms))
    dead_heat = losers[0].ms - winner.ms <= DEAD_HEAT_MS
    return format_html(
        _("Dead heat: {time} against {others}.") if dead_heat else _("{time} beat {others}."),
        time=seconds(winner.ms),
        others=format_html_join(
            ", ",
            '<span class="whole">{} ({})</span>',
            ((seconds(r.ms), player(names[r.seat])) for r in losers),
        ),
    )


def _skips(seen: Sighting, names: Sequence[str]) -> SafeString | None:
    seats = skipped(seen, len(names))
    if not seats:
        return None
    players = format_html_join(", ", "{}", ((player(names[seat]),) for seat in seats))
    return format_html(_("Skipped: {players}."), players=players)


def seconds(ms: int) -> str:
    return _("{seconds} s").format(seconds=number_format(round(ms / 1000, 2), decimal_pos=2))
