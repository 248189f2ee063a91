import pytest

from tests.tables import user


@pytest.fixture
def staff(client, db, clock):
    client.force_login(user("Keeper", is_staff=True, is_superuser=True))
    return client
