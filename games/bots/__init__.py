"""Computer players: a view in, a move out. They know nothing that their seat could not."""

from .levels import BOTS, Bot, Level
from .sensible import answer, choose, reaction_ms
from .timeout import forced_move

__all__ = ["BOTS", "Bot", "Level", "answer", "choose", "forced_move", "reaction_ms"]
