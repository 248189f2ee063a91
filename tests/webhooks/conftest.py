import logging

import pytest

from games import tasks
from games.webhooks import addresses, connecting, sending
from tests.clubs.founding import founded
from tests.tables import user

from .messenger import TOKEN, messenger


@pytest.fixture(autouse=True)
def _nothing_breaks_unseen_and_no_address_is_logged(caplog):
    yield
    records = caplog.get_records("call")
    assert not [r for r in records if r.levelno >= logging.ERROR or TOKEN in r.getMessage()]


@pytest.fixture
def service(settings):
    with messenger() as service:
        settings.WEBHOOK_SERVICES, settings.SITE_URL = [service.origin], "http://testserver"
        yield service


@pytest.fixture
def club(db, clock):
    """It is Tuesday 1 January 2030, at one in the morning in its zone."""
    return founded("Bo", "Cy", "Di", time_zone="Europe/Madrid")


@pytest.fixture
def heard(service, club, clock):
    """Connect the club. Calling this lets time pass, and gives what is posted, less its link."""
    address = addresses.tidy(service.discord, [service.origin])
    connecting.connect(club.id, address, "en", user("Ada"))
    tasks.tell_channels()

    def after(**span):
        start = len(service.posts)
        clock.advance(**span or {"minutes": 1})
        for _ in range(10):
            if not sending.has_work():
                break
            tasks.tell_channels()
            clock.advance(seconds=2)
        assert all(len(post.links) == 1 and not post.live for post in service.posts)
        return [post.text.rpartition("\n")[0] for post in service.posts[start:]]

    return after
