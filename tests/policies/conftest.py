from tests.views.conftest import ada, browser_of  # noqa: F401
