import pytest

from tests.moderation.conftest import ada, browser_of, mod  # noqa: F401
from tests.tables import user


@pytest.fixture
def staff(client, db, clock):
    client.force_login(user("Keeper", is_staff=True, is_superuser=True))
    return client
