import pytest

from tests.commands.servers import Server
from tests.processes import FRENETIC, run


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
        assert "Traceback" not in running.output


@pytest.fixture
def frenetic(tmp_path):
    """Runs the command to its end, away from the checkout."""

    def call(*arguments, **settings):
        settings.setdefault("FRENETIC_DATA_DIR", tmp_path / "data")
        return run(FRENETIC, *arguments, cwd=tmp_path, **settings)

    return call
