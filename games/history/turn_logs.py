"""A match's games and their turn logs."""

from dataclasses import dataclass

from games.engine import SPECTATOR, GameResult, Sighting
from games.models import Match


@dataclass(slots=True)
class PlayedGame:
    deal: int
    number: int
    result: GameResult | None = None
    void: bool = False


def games(match: Match) -> list[PlayedGame]:
    played: list[PlayedGame] = []
    landmarks = match.events.filter(type__in=["dealt", "game_won", "game_voided"])
    for row in landmarks.order_by("sequence"):
        seen = row.seen_by(SPECTATOR)
        if seen.type == "dealt":
            played.append(PlayedGame(row.deal, seen.game))
        else:
            played[-1].result, played[-1].void = seen.result, seen.result is None
    return played


def turn_log(match: Match, deal: int, seat: int | None) -> list[Sighting]:
    return [row.seen_by(seat) for row in match.events.filter(deal=deal).order_by("sequence")]
