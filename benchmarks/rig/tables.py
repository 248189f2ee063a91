"""What a script needs to know to take a seat."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Player:
    user_id: int
    name: str
    cookie: str  # a real login's, as the Cookie header


@dataclass(frozen=True)
class Table:
    id: str
    players: tuple[Player, ...]  # by seat; any bots sit after them

    @property
    def path(self) -> str:
        return f"/ws/tables/{self.id}/"
