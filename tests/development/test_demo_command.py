import sys

import psutil
import pytest

from frenetic.demo.villagers import PASSWORD, YOU
from tests.commands.visitors import shown
from tests.development.checkouts import DevelopmentServer, copy_checkout
from tests.processes import run


@pytest.mark.slow
@pytest.mark.extra
def test_it_serves_a_new_village_on_loopback_and_outlives_a_slip_in_the_code(tmp_path):
    checkout = copy_checkout(tmp_path)
    (checkout / "data-demo").mkdir()
    (checkout / "data-demo" / "frenetic.sqlite3").write_text("what an older branch left")
    real = {"FRENETIC_DATA_DIR": tmp_path / "real", "DATABASE_URL": "postgres://127.0.0.1:1/real"}
    arguments = ("demo", "--afresh", "--port", "{port}")
    with DevelopmentServer(checkout, "data-demo", *arguments, **real) as server:
        server.until_it_answers()
        assert f"Log in as:  {YOU}" in server.output and PASSWORD in server.output
        (child,) = psutil.Process(server.pid).children()
        listening = [each.laddr for each in child.net_connections() if each.status == "LISTEN"]
        assert listening == [("127.0.0.1", server.port)]

        you = server.visitor()
        you.get("/accounts/login/")
        you.post("/accounts/login/", login=YOU, password=PASSWORD)
        playing = "SELECT id FROM games_match WHERE status = 'playing' AND turn_hours = 0"
        (live,) = server.column(playing)
        with you.socket(f"/ws/tables/{live}/") as socket:
            assert int(shown(socket.until("data-my-move"), "left")) > 0
        server.column("UPDATE games_seat SET seen_at = NULL")
        server.until(lambda: server.column("SELECT id FROM games_seat WHERE seen_at"))  # kept open

        server.edit("static/css/cards.css", "{", "{ --edited: 1;")
        assert b"--edited" in you.get("/static/css/cards.css").body

        server.edit_and_await_restart("frenetic/server.py", "import ", "improt ")
        server.until_it_says("SyntaxError")
        (broken,) = psutil.Process(server.pid).children()
        mended = server.edit("frenetic/server.py", "improt ", "import ")
        server.until(lambda: not broken.is_running() or mended.touch())
        server.until_it_answers()
        assert you.get(f"/tables/{live}/").status == 200
        assert "cards.css changed" not in server.output
        assert server.visitor(host="rebound.example").get("/").status == 400
    assert not (tmp_path / "real").exists() and not (checkout / "data").exists()


@pytest.mark.slow
def test_it_is_refused_in_production(tmp_path):
    checkout = copy_checkout(tmp_path)
    finished = run(sys.executable, "manage.py", "demo", cwd=checkout, FRENETIC_PRODUCTION=1)
    assert finished.returncode == 1 and "never runs in production" in finished.stderr
    assert not list(checkout.glob("data*"))
