import pytest

from games import background
from tests.views.conftest import ada, browser_of  # noqa: F401


@pytest.fixture(autouse=True)
def _stopped_database(db, clock):
    pass


@pytest.fixture
def told(monkeypatch, django_capture_on_commit_callbacks):
    """Do something, and return the (group, type) of each message that sockets would get."""

    def run(action, *arguments):
        sent = []
        monkeypatch.setattr(background, "publish", lambda to, it: sent.append((to, it["type"])))
        with django_capture_on_commit_callbacks(execute=True):
            action(*arguments)
        return set(sent)

    return run
