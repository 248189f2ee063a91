from tests.sockets.conftest import heartbeat, visit  # noqa: F401
