"""Counting each player's sockets on this server, and how fast they open them."""

from games.background import Listener

from . import limits

_PRUNE_EVERY = 1000  # players

_sockets: dict[int, dict[Listener, None]] = {}
_openings: dict[int, limits.Allowance] = {}


def enter(user_id: int, socket: Listener) -> bool:
    """False if they come too fast. With too many open, the oldest goes: it is likeliest dead."""
    if user_id not in _openings:
        if len(_openings) % _PRUNE_EVERY == 0:
            for idle in [user for user, allowance in _openings.items() if allowance.untouched]:
                del _openings[idle]
        _openings[user_id] = limits.Allowance(limits.OPENINGS_A_SECOND, limits.OPENINGS_BURST)
    if not _openings[user_id].afford():
        return False
    sockets = _sockets.setdefault(user_id, {})
    sockets[socket] = None
    if len(sockets) > limits.MAX_SOCKETS:
        oldest = next(iter(sockets))
        del sockets[oldest]
        oldest({"type": "socket.replaced"})
    return True


def leave(user_id: int, socket: Listener) -> None:
    sockets = _sockets.get(user_id, {})
    sockets.pop(socket, None)
    if not sockets:
        _sockets.pop(user_id, None)
