import pytest
from django.test import Client

from tests.tables import user


@pytest.fixture
def browser_of(db, clock):
    def log_in(name):
        client = Client(raise_request_exception=False)
        client.force_login(user(name))
        return client

    return log_in


@pytest.fixture
def ada(browser_of):
    return browser_of("Ada")
