from dataclasses import dataclass, field

import pytest

from games import background


@dataclass
class Outbox:
    """What the services handed on, instead of sending it."""

    published: list = field(default_factory=list)
    jobs: list = field(default_factory=list)
    timers: list = field(default_factory=list)

    def clear(self):
        for sent in (self.published, self.jobs, self.timers):
            sent.clear()

    def groups(self):
        return [group for group, _ in self.published]

    def table_messages(self):
        return [message for group, message in self.published if group.startswith("table.")]


@pytest.fixture
def outbox(transactional_db, monkeypatch):
    """It brings real commits, which the other tests do without for speed."""
    box = Outbox()
    monkeypatch.setattr(background, "publish", lambda *sent: box.published.append(sent))
    monkeypatch.setattr(background, "enqueue", lambda *sent: box.jobs.append(sent))
    monkeypatch.setattr(background, "wake", lambda *sent: box.timers.append(sent))
    return box


@pytest.fixture(autouse=True)
def _stopped_database(db, clock):
    pass
