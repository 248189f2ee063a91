"""Computer players: a view in, a move out. They know nothing that their seat could not."""

from .sensible import answer, choose, reaction_ms
from .timeout import forced_move

__all__ = ["answer", "choose", "forced_move", "reaction_ms"]
