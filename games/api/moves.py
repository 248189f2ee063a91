"""The engine's legal moves, corrected for what only the referee knows."""

from games.engine import Controller, legal_moves
from games.engine import commands as c
from games.referee import Scene


def open_moves(scene: Scene) -> list[c.Move]:
    """Those that the referee would take from this seat, false starts apart."""
    view = scene.view
    if view.seat is None or view.ending or view.players[view.seat].resigned:
        return []
    if view.players[view.seat].controller is not Controller.PERSON:
        return [c.Resign(), c.Return()]
    moves = list(legal_moves(view))
    if scene.answer:
        moves = [move for move in moves if not isinstance(move, c.Claim | c.Pass)]
    if view.window_open and view.awaited == view.seat and scene.answer in (None, "pass"):
        moves.insert(0, c.Draw())
    return moves
