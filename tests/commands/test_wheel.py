import re
import sys

from tests.commands.servers import Server
from tests.processes import CHECKOUT, run


def test_an_installed_wheel_serves_its_own_pages_and_static_files(tmp_path):
    def python(*arguments, cwd=tmp_path, **settings):
        finished = run(sys.executable, *arguments, cwd=cwd, **settings)
        assert finished.returncode == 0, finished.stderr
        return finished.stdout

    python("-m", "hatchling", "build", "--target=wheel", f"--directory={tmp_path}", cwd=CHECKOUT)
    (wheel,) = tmp_path.glob("*.whl")
    site = tmp_path / "site"
    python("-m", "pip", "install", "--no-index", "--no-deps", f"--target={site}", wheel)

    # The checkout is installed too, and must not cover for anything that the wheel lacks.
    script = "import accounts, games, frenetic.paths as p; print(accounts, games, p.ASSETS)"
    assert python("-c", script, PYTHONPATH=site).count(str(site)) == 3

    with Server(tmp_path, site / "bin" / "frenetic", first_run=True, PYTHONPATH=site) as server:
        ada, bo = server.visitor().sign_up("Ada"), server.visitor().sign_up("Bo")
        table = ada.get(f"/tables/{ada.start_match_with(bo)}/")
        assert table.status == 200
        linked = set(re.findall(r'"(/static/[^"#?]+)', table.body.decode()))
        assert any("htmx" in path for path in linked)
        own = (path for path in (CHECKOUT / "static").rglob("[!.]*") if path.is_file())
        for path in linked | {f"/{path.relative_to(CHECKOUT)}" for path in own}:
            assert ada.get(path).status == 200, path
