"""A replay's table: the real one's fragments, with nothing to press."""

from dataclasses import dataclass, replace

from games.engine import SPECTATOR, Sighting, sighting, view
from games.engine.events import Event
from games.history.hindsight import Mark
from games.history.replay import Position
from games.matches.updates import Update
from games.models import Match
from games.referee import Scene

from . import log, remarks
from .fragments import Fragment
from .table import TableScreen

_AS_IN_PLAY = ("heading", "deck", "offer", "hint", "log")


@dataclass(frozen=True, slots=True)
class Vantage:
    seat: int | None  # the one at the bottom
    open_hands: bool = False

    def sight(self, event: Event) -> Sighting:
        # With hands open, each event is told as the player who made it saw it.
        return sighting(event, getattr(event, "seat", self.seat) if self.open_hands else self.seat)


def replayed(
    match: Match, at: Position, vantage: Vantage, mark: Mark | None, animated: bool
) -> dict[str, Fragment]:
    screen, told = TableScreen(match), tuple(map(vantage.sight, at.events))
    fresh = told[-at.fresh :]

    def drawn_for(seat: int | None) -> dict[str, Fragment]:
        return screen.whole(Update(Scene(view(at.state, seat), None, "", None), told))

    def changed(part: Fragment, **context: object) -> Fragment:
        return replace(part, context={**part.context, **context})

    live = drawn_for(vantage.seat)
    parts = {name: live[name] for name in _AS_IN_PLAY}
    for seat, player in enumerate(at.state.players):
        shown = player.hand if vantage.open_hands and seat != vantage.seat else ()
        parts[f"seat_{seat}"] = changed(live[f"seat_{seat}"], open_hand=shown)
    cues = [(seen, log.skipped(seen, len(screen.names))) for seen in fresh if animated]
    return parts | {
        "result": changed(drawn_for(SPECTATOR)["result"], guided=False),  # it names, not "you"
        "frame": changed(live["frame"], cues=cues),
        "hand": replace(live["hand"], template="replay/hand.html"),
        "caption": Fragment(
            "replay/caption.html",
            {
                "lines": log.lines(fresh, screen.names),
                "headline": mark and remarks.headline(mark),
                "advice": mark and remarks.advice(mark, screen.names),
            },
        ),
    }
