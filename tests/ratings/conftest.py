from tests.people.conftest import _stopped_database  # noqa: F401
from tests.views.conftest import ada, browser_of  # noqa: F401
