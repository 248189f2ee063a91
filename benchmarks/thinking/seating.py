"""It runs in `Site.call`'s process."""

from accounts.models import User
from benchmarks.rig import Player, Table
from games.bots import Level
from games.models import Match
from games.rooms import waiting


def start_against_cunning(player: Player, bots: int, seed: int) -> Table:
    host = User.objects.get(pk=player.user_id)
    match = waiting.open_table(host, Match(seat_count=1 + bots))
    waiting.start(match.id, host, bytes([seed]) * 32, with_bots=True, level=Level.CUNNING)
    return Table(match.id, (player,))
