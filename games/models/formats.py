"""The engine's types as stored JSON.

What a release stored must open in every later one. If a change would break `tests/golden/`,
raise `FORMAT` and upgrade older data here as it is read.
"""

from typing import Annotated, Any, Generic, TypeVar

from pydantic import ConfigDict, Field, TypeAdapter

from games.engine import State
from games.engine.events import Event

FORMAT = 1

T = TypeVar("T")


class UnknownFormat(Exception):
    pass


class Codec(Generic[T]):
    def __init__(self, shape: Any) -> None:
        # The one-item tuple carries the config, which pydantic refuses on a bare dataclass.
        # Errors end up in logs, and the data holds hidden cards.
        config = ConfigDict(hide_input_in_errors=True)
        self._adapter: TypeAdapter[tuple[T]] = TypeAdapter(tuple[shape], config=config)

    def dump(self, value: T) -> Any:
        return self._adapter.dump_python((value,), mode="json", by_alias=True)[0]

    def load(self, data: Any, version: int = FORMAT) -> T:
        if version != FORMAT:
            raise UnknownFormat(f"Stored in format {version}; this release reads {FORMAT}.")
        return self._adapter.validate_python((data,))[0]

    def dump_json(self, value: T) -> bytes:
        return self._adapter.serializer.to_json((value,), by_alias=True)[1:-1]

    def load_json(self, data: bytes) -> T:
        return self._adapter.validate_json(b"[%s]" % data)[0]


EVENT = Codec[Event](Annotated[Event, Field(discriminator="type")])
STATE = Codec[State](State)
