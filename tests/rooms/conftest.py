from tests.matches.conftest import _stopped_database, outbox  # noqa: F401
