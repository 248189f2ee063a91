"""What each player has open on this server, and how much they have asked of it lately."""

from games.background import Listener

from . import limits

_PRUNE_EVERY = 1000  # arrivals

_visitors: dict[int, "Visitor"] = {}


class Visitor:
    __slots__ = ("effort", "openings", "sockets")

    def __init__(self) -> None:
        self.sockets: dict[Listener, None] = {}  # oldest first
        self.openings = limits.Allowance(limits.OPENINGS_A_SECOND, limits.OPENINGS_BURST)
        self.effort = limits.Allowance(limits.EFFORT_A_SECOND, limits.EFFORT_BURST)

    @property
    def forgettable(self) -> bool:
        return not self.sockets and self.openings.untouched and self.effort.untouched


def enter(user_id: int, socket: Listener) -> Visitor | None:
    """None if they come too fast. With too many open, the oldest goes: it is likeliest dead."""
    if user_id not in _visitors:
        if len(_visitors) % _PRUNE_EVERY == 0:
            for gone in [user for user, visitor in _visitors.items() if visitor.forgettable]:
                del _visitors[gone]
        _visitors[user_id] = Visitor()
    visitor = _visitors[user_id]
    if not visitor.openings.afford():
        return None
    visitor.sockets[socket] = None
    if len(visitor.sockets) > limits.MAX_SOCKETS:
        oldest = next(iter(visitor.sockets))
        del visitor.sockets[oldest]
        oldest({"type": "socket.replaced"})
    return visitor
