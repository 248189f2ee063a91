import re
import socket
import sys

import pytest
from websockets.exceptions import ConnectionClosed

from frenetic.server import FRAMES_BURST
from tests.commands.servers import migrated
from tests.development.checkouts import DevelopmentServer, copy_checkout
from tests.processes import CHECKOUT, run


@pytest.mark.slow
@pytest.mark.extra
def test_on_a_fresh_checkout_it_plays_over_sockets_and_shows_each_edit(tmp_path):
    with DevelopmentServer(copy_checkout(tmp_path), "data", "runserver", "{port}") as server:
        server.until_it_answers()
        ada = server.visitor().sign_up("Ada")
        match_id = ada.start_match_with(server.visitor().sign_up("Bo"))
        dealt = len(server.event_types(match_id))
        server.age_match(match_id, 120)
        assert server.until(lambda: server.event_types(match_id)[dealt:])[0] == "timed_out"

        def table():
            with ada.socket(f"/ws/tables/{match_id}/") as opened:
                return opened.until('id="frame"')

        def styles():
            names = re.findall(r'href="([^"]+\.css)"', ada.get("/").body.decode())
            return b"".join(ada.get(name).body for name in names)

        assert "edited" not in table() and b"--edited" not in styles()
        with ada.socket("/ws/lobby/") as flooder:
            flooder.ping(times=2 * FRAMES_BURST)  # which Daphne's own server would put up with
            with pytest.raises(ConnectionClosed):
                flooder.until("the end")

        server.edit_and_await_restart(
            "templates/table/frame.html", 'id="frame"', 'id="frame" edited'
        )
        server.until_it_answers()
        assert 'id="frame" edited' in table()

        server.edit_and_await_restart("static/css/cards.css", "{", "{ --edited: 1;")
        server.until_it_answers()
        assert b"--edited" in styles()
        assert "Traceback" not in server.output


@pytest.mark.slow
def test_it_stops_if_the_port_is_taken(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = (sys.executable, CHECKOUT / "manage.py", "runserver", taken.getsockname()[1])
        finished = run(*command, cwd=tmp_path, FRENETIC_DATA_DIR=migrated(tmp_path / "data"))
    assert finished.returncode == 1 and "Cannot listen on 127.0.0.1" in finished.stderr
