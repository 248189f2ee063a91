"""The table, as fragments. The page and its socket both draw it from here."""

from collections.abc import Sequence
from typing import Any

from games.engine import Card, Race, Sighting, Stage, Victory, View
from games.engine import commands as c
from games.engine.cards import without
from games.matches.updates import Update
from games.models import Match
from games.referee import Scene

from . import controls, log, pace
from .cards import ATTACKS
from .coach import lesson
from .fragments import Fragment
from .hints import hint
from .options import goal_text
from .status import champions, outcome, status

# Where rivals sit, clockwise from the viewer's left, by how many there are.
_PLACES = {
    1: ["top"],
    2: ["top-left", "top-right"],
    3: ["left", "top", "right"],
    4: ["left", "top-left", "top-right", "right"],
    5: ["left", "top-left", "top", "top-right", "right"],
    6: ["low-left", "left", "top-left", "top-right", "right", "low-right"],
    7: ["low-left", "left", "top-left", "top", "top-right", "right", "low-right"],
}
_EMBLEMS = tuple(Race)
LOG_LINES = 80


class TableScreen:
    """One viewer's table. It remembers what it has drawn, so as to send only what changes."""

    def __init__(self, match: Match) -> None:
        self.match_id = match.id
        self.guided = match.guided
        self.names: tuple[str, ...] = ()
        self.portraits: tuple[str, ...] = ()
        self.programs = {s.position for s in match.seats.all() if s.user and s.user.is_program}
        self._drawn: dict[str, Fragment] = {}
        self.introduce(match)

    def introduce(self, match: Match) -> bool:
        """Learn the players' names and faces. Whether any has changed."""
        known = self.names, self.portraits
        self.names = tuple(match.names)
        self.portraits = tuple(seat.portrait for seat in match.seats.all())
        return known != (self.names, self.portraits)

    def whole(self, update: Update) -> dict[str, Fragment]:
        """Every fragment by name, for a page that knows nothing."""
        lines = log.lines(update.sightings, self.names)
        self._drawn = self._fragments(update)
        return {
            **self._drawn,
            "news": _part("news", line=_latest_news(lines, update.scene)),
            "log": _part("log", lines=lines[::-1], limit=LOG_LINES),
            "frame": self._frame(
                update, cues=[s for s in update.sightings[-1:] if s.type == "dealt"]
            ),
        }

    def changes(self, update: Update) -> list[Fragment]:
        before, self._drawn = self._drawn, self._fragments(update)
        changed = [part for name, part in self._drawn.items() if before.get(name) != part]
        if lines := log.lines(update.sightings, self.names):
            changed.append(_part("log", lines=lines[::-1], adding=True))
        timeout = next((line for line in lines if line.type == "timed_out"), None)
        if news := timeout or _latest_news(lines, update.scene):
            changed.append(_part("news", line=news))
        return [*changed, self._frame(update, cues=update.sightings)]

    def _fragments(self, update: Update) -> dict[str, Fragment]:
        scene, view = update.scene, update.scene.view
        moves = controls.open_moves(view)
        side, main = controls.buttons(scene, moves, rematch=not self.guided)
        playing = view.stage not in (Stage.INTERMISSION, Stage.OVER)
        nearest = hint(view.hand, view.rules.deck) if playing else None
        ballot = pace.ballot(scene, self.names)
        taught = lesson(view) if self.guided else None
        return {
            **({"lesson": _part("lesson", lesson=taught)} if taught else {}),
            "heading": _part("heading", game=view.game, goal=goal_text(view.rules.goal)),
            **{f"seat_{seat}": self._seat(scene, seat) for seat in range(view.rules.seats)},
            "deck": _part("deck", size=view.deck_size),
            "offer": _part("offer", card=view.offer and view.offer.card),
            "status": _part("status", text=status(scene, moves, self.names)),
            "hint": _part("hint", hint=nearest),
            "hand": _part(
                "hand",
                cards=controls.hand(view, moves),
                held=nearest and nearest.held,
                advised=taught and taught.card,
                watching=view.seat is None,
            ),
            "side": _part("button", id="side", button=side, match_id=self.match_id),
            "main": _part("button", id="main", button=main, match_id=self.match_id),
            "attacks": self._attacks(view, moves),
            "result": self._result(view),
            "orders": _part("orders", orders=scene.orders, match_id=self.match_id),
            "ballot": _part("ballot", **ballot),
            "motion": _part("motion", **ballot),
            "resign": _part("resign", move=_resignation(view)),
        }

    def _frame(self, update: Update, cues: Sequence[Sighting]) -> Fragment:
        """What the page's scripts need to know: sent with every change."""
        scene, view = update.scene, update.scene.view
        brief_window = view.window_open and not scene.turn_hours
        return _part(
            "frame",
            scene=scene,
            my_move=controls.in_control(view) and scene.waits_for_me and not brief_window,
            champion=view.seat in champions(view),
            cues=[(seen, log.skipped(seen, view.rules.seats)) for seen in cues],
        )

    def _seat(self, scene: Scene, seat: int) -> Fragment:
        view = scene.view
        nearest = view.seat or 0
        rivals = view.rules.rivals_of(nearest)
        player = view.players[seat]
        return _part(
            "seat",
            seat=seat,
            place="bottom" if seat == nearest else _PLACES[len(rivals)][rivals.index(seat)],
            name=self.names[seat],
            portrait=self.portraits[seat],
            player=player,
            backs=range(player.cards),
            mine=seat == view.seat,
            program=seat in self.programs,
            on_leave=seat in scene.on_leave,
            awaited=seat == view.awaited and not view.window_open,
            emblem=_EMBLEMS[seat % len(_EMBLEMS)],
            offering=bool(view.offer and view.offer.seat == seat),
            scored=_scored(view),
        )

    def _attacks(self, view: View, moves: tuple[c.Move, ...]) -> Fragment:
        attacks = [move for move in moves if isinstance(move, c.Attack)]
        sheets = [
            {
                "card": card,
                "effect": str(ATTACKS[card]),
                "gifts": without(view.hand, card) if card is Card.SWAP_CARD else (),
                "victims": [
                    (*self._tally(view, seat), controls.as_json(c.Attack(card, seat)))
                    for seat in dict.fromkeys(move.victim for move in attacks)
                ],
                "discard": controls.as_json(c.Discard(card)) if c.Discard(card) in moves else "",
            }
            for card in dict.fromkeys(move.card for move in attacks)
        ]
        if not sheets:
            return _part("attacks")
        return _part("attacks", sheets=sheets, warns=c.Declare() in moves, scored=_scored(view))

    def _tally(self, view: View, seat: int) -> tuple[str, int, int]:
        """Only what a turn cannot change, since redrawing an open sheet would close it."""
        return self.names[seat], view.players[seat].wins, view.players[seat].score

    def _result(self, view: View) -> Fragment:
        if view.stage not in (Stage.INTERMISSION, Stage.OVER):
            return _part("result")
        game = view.last_game
        return _part(
            "result",
            rows=[
                {
                    "standing": standing,
                    "name": self.names[standing.seat],
                    "mine": standing.seat == view.seat,
                    "ready": view.players[standing.seat].ready,
                    "winner": bool(game and game.winner == standing.seat),
                    "hand": game.hands[standing.seat] if game else (),
                    "points": game.points[standing.seat] if game else 0,
                }
                for standing in view.standings
            ],
            game=game,
            winner=game and self.names[game.winner],
            won=bool(game and game.winner == view.seat),
            outcome=view.ending and outcome(view, self.names),
            scored=_scored(view),
            guided=self.guided,
        )


def _part(name: str, /, **context: Any) -> Fragment:
    return Fragment(f"table/{name}.html", context)


def _scored(view: View) -> bool:
    return view.rules.goal.victory is not Victory.FIRST_TO


def _resignation(view: View) -> str:
    able = view.seat is not None and not view.players[view.seat].resigned and not view.ending
    return controls.as_json(c.Resign()) if able else ""


def _latest_news(lines: list[log.Line], scene: Scene) -> log.Line | None:
    """Over days even a discard is news, and a claim may be long past."""
    return next((line for line in reversed(lines) if line.is_news or scene.turn_hours), None)
