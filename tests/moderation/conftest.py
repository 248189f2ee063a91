import pytest

from tests.moderation.cases import moderator
from tests.people.conftest import told  # noqa: F401
from tests.views.conftest import ada, browser_of  # noqa: F401


@pytest.fixture(autouse=True)
def _stopped_database(db, clock):
    pass


@pytest.fixture
def mod(browser_of):  # noqa: F811
    """A member of the Moderators group, with no other rights."""
    return browser_of(moderator().username)
