"""Records that the site once gave out. Never edit or remove one: it must verify for good."""

import json
from contextlib import contextmanager
from pathlib import Path

import pytest

from games.records.faults import Fault
from games.records.reading import read
from games.records.verifying import verify

FOLDER = Path(__file__).parent.parent / "golden" / "records"
NAMES = sorted(path.stem for path in FOLDER.glob("*.json"))


def path(name):
    return FOLDER / f"{name}.json"


def load(name):
    return json.loads(path(name).read_bytes())


def check(document, noted_hash=None):
    data = document if isinstance(document, bytes) else json.dumps(document).encode()
    return verify(read(data), noted_hash)


def fault(document, noted_hash=None):
    with pytest.raises(Fault) as raised:
        check(document, noted_hash)
    return str(raised.value)


def first(document, kind):
    return next(event for event in document["events"] if event["type"] == kind)


def places(part):
    """Every (container, key) at any depth."""
    for key in part if isinstance(part, dict) else range(len(part)):
        yield part, key
        if isinstance(part[key], dict | list):
            yield from places(part[key])


@contextmanager
def changed(container, key, value):
    original, container[key] = container[key], value
    yield
    container[key] = original
