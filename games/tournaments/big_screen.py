"""What a big screen shows of a table: a spectator's view, and nothing more."""

from games.engine import SPECTATOR
from games.history import present
from games.matches.breakdowns import passing_over_if_broken
from games.models import Match
from games.screens.wording import log

from .board import Board


def liveliest(board: Board, followed: str) -> Match | None:
    """Where most has happened. It keeps to the one that it follows until that is over."""
    ids = [table.match_id for table in board.tables if not table.settled]
    playing = Match.objects.listed().filter(pk__in=ids, status=Match.Status.PLAYING)
    return playing.filter(pk__in={followed} & {*ids}).first() or playing.order_by("sequence").last()


def felt(match: Match) -> dict[str, object]:
    with passing_over_if_broken(match.id):
        _, (scene, sightings) = present.table_now(match.id, SPECTATOR)
        view = scene.view
        won = view.last_game
        return {
            "view": view,
            "seats": list(zip(match.seats.all(), view.players, strict=True)),
            "winner": won and match.names[won.winner],
            "lines": log.lines(sightings, match.names)[-1:],
        }
    return {}
