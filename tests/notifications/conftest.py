import logging

import pytest

from games import tasks
from tests.notifications.push_service import Device, push_service
from tests.notifications.tables import awaited, confirm_address, slow_table


@pytest.fixture(autouse=True)
def _nothing_breaks_unseen(caplog):
    """The job logs an exception and carries on, which would pass for having sent nothing."""
    yield
    assert not [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]


@pytest.fixture
def service(settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with push_service() as service:
        settings.PUSH_SERVICES = [service.origin]
        yield service


@pytest.fixture
def table(db, clock):
    """Three days a turn, dealt at midnight UTC on Tuesday 1 January 2030."""
    return slow_table()


@pytest.fixture
def reader(table):
    """Whose turn it is."""
    return confirm_address(awaited(table))


@pytest.fixture
def phone(service, reader):
    return Device(service).subscribe(reader)


@pytest.fixture
def after(clock):
    def run_the_job(**span):
        clock.advance(**span)
        tasks.post()

    return run_the_job
