"""What a socket is told of a table. Everything here has passed the gate for secrets."""

from dataclasses import dataclass

from pydantic import TypeAdapter

from games.engine import Sighting
from games.referee import Scene


@dataclass(frozen=True, slots=True)
class Update:
    scene: Scene
    sightings: tuple[Sighting, ...]  # the events that led up to the scene, oldest first

    @property
    def follows(self) -> int:
        """The sequence that a viewer must be at for nothing to be missing."""
        return self.scene.view.sequence - len(self.sightings)


UPDATE = TypeAdapter(Update)
