"""The sheet that ends a game or a match."""

from collections.abc import Sequence

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.engine import Victory, View

from .status import outcome


def is_scored(view: View) -> bool:
    return view.rules.goal.victory is not Victory.FIRST_TO


def result(view: View, names: Sequence[str], guided: bool) -> SafeString:
    if view.awaited is not None:
        return render_to_string("table/result.html")
    game = view.last_game
    context = {
        "rows": [
            {
                "standing": standing,
                "name": names[standing.seat],
                "mine": standing.seat == view.seat,
                "ready": view.players[standing.seat].ready,
                "winner": bool(game and game.winner == standing.seat),
                "hand": game.hands[standing.seat] if game else (),
                "points": game.points[standing.seat] if game else 0,
            }
            for standing in view.standings
        ],
        "game": game,
        "winner": game and names[game.winner],
        "won": bool(game and game.winner == view.seat),
        "outcome": view.ending and outcome(view, names),
        "scored": is_scored(view),
        "guided": guided,
    }
    return render_to_string("table/result.html", context)
