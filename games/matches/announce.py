"""Telling open pages that something was committed."""

from django.db import transaction

from games import background
from games.engine import SPECTATOR, Controller, sighting
from games.referee import Referee, scene

from .updates import UPDATE, Update

LOBBY = "lobby"


def room_group(match_id: str) -> str:
    return f"room.{match_id}"


def table_group(match_id: str) -> str:
    return f"table.{match_id}"


def lobby_changed() -> None:
    background.publish(LOBBY, {"type": "page.changed"})


def room_changed(match_id: str) -> None:
    """Call inside the transaction that changes the waiting room."""
    transaction.on_commit(
        lambda: background.publish(room_group(match_id), {"type": "page.changed"})
    )
    transaction.on_commit(lobby_changed)


def table_changed(match_id: str, revision: int, referee: Referee, mover: int | None) -> None:
    """Carry each viewer's update, so that no socket has to read the database."""
    state = referee.state
    if referee.events:
        owned = (s for s, p in enumerate(state.players) if p.controller is not Controller.BOT)
        viewers = [SPECTATOR, *owned]
    else:
        viewers = [mover]  # a secret answer concerns only its own seat's other tabs

    updates = {
        str(viewer): UPDATE.dump_json(
            Update(
                scene(state, referee.timing, referee.tempo, referee.now, viewer),
                tuple(sighting(event, viewer) for event in referee.events),
            )
        )
        for viewer in viewers
    }
    message = {"type": "table.changed", "revision": revision, "updates": updates}
    background.publish(table_group(match_id), message)
