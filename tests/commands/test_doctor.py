"""`frenetic doctor` as a host runs it, beside a real server and a real nginx."""

import re
import shlex
import shutil

import pytest

from tests.accounts.post_office import smtp_server
from tests.commands.servers import Server
from tests.processes import FRENETIC, free_port, run
from tests.production.nginx import nginx


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site"), TRUSTED_PROXIES="127.0.0.1") as running:
        assert running.port
        yield running


def doctor(data, *arguments, **settings):
    """The faults that it names, each with its remedy, and all that it printed."""
    done = run(FRENETIC, "doctor", "--data-dir", data, *arguments, cwd=data.parent, **settings)
    faults = re.findall(r"^FAULT (\w+) +(.*(?:\n {18}.*)?)", done.stdout, re.MULTILINE)
    assert (done.returncode, done.stderr) == (1 if faults else 0, ""), done.stdout
    return [f"{subject}: {' '.join(text.split())}" for subject, text in faults], done.stdout


def trusting(folder):
    return dict.fromkeys(("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"), folder / "cert")


@pytest.mark.parametrize(
    ("mistake", "expected"),
    [
        (None, []),
        ("no port", [r"Proxy: It turns the Host .* Host \$http_host;", "WebSocket: .* 403"]),
        ("no websockets", [r"WebSocket: The proxy does not pass it.* Upgrade \$http_upgrade"]),
        ("no scheme", [r"Proxy: .* use https.* X-Forwarded-Proto \$scheme"]),
        ("no visitor", [r"Proxy: .* own address.* X-Forwarded-For \$remote_addr"]),
        ("no files", [r"Pages: /static/\S+ answers 404. Others fail too. Have the proxy pass"]),
    ],
)
def test_it_passes_our_nginx_example_and_names_each_mistake(server, tmp_path, mistake, expected):
    with nginx(tmp_path, server.port, mistake) as url:
        faults, report = doctor(server.data, "--url", url, **trusting(tmp_path))
    assert len(faults) == len(expected), report
    assert all(map(re.match, expected, faults)), report
    assert mistake or re.search("ok +Proxy +Its headers are right.\nok +WebSocket", report)


@pytest.mark.slow
def test_it_names_a_proxy_that_is_not_trusted_and_links_that_lead_elsewhere(tmp_path):
    with (
        Server(tmp_path, SITE_URL="https://cards.example") as site,
        nginx(tmp_path, site.port, tls=False) as url,
    ):
        links, trust = doctor(site.data, "--url", url)[0]
    assert "lead to https://cards.example" in links and "127.0.0.1 to TRUSTED_PROXIES" in trust


def test_it_names_a_bad_certificate_a_dead_site_and_no_site(server, tmp_path):
    with nginx(tmp_path, free_port()) as url:
        assert "HTTPS fails" in doctor(server.data, "--url", url)[0][0]
        assert (
            "cannot reach the site" in doctor(server.data, "--url", url, **trusting(tmp_path))[0][0]
        )
    assert "Nothing answers" in doctor(server.data, "--url", url)[0][0]


def test_the_line_that_serve_prints_works_when_pasted_anywhere(server, tmp_path):
    line = re.search("Check it: +(.*)", server.output)[1]
    done = run("sh", "-c", line, cwd=tmp_path)
    assert done.returncode == 0 and "There is none." in done.stdout, done.stdout


def test_it_names_every_bad_setting_and_starts_no_site(server, tmp_path):
    faults, _ = doctor(server.data, LOG_LEVEL="LOUD", SITE_URL="cards")
    assert [fault.split()[1] for fault in faults] == ["SITE_URL", "LOG_LEVEL"]
    assert "There is no site" in doctor(tmp_path / "typo")[0][0]
    assert not (tmp_path / "typo").exists()


@pytest.mark.extra
def test_its_remedy_for_missing_migrations_works(server, tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(server.data / "secret-key", tmp_path / "data")
    (fault,), _ = doctor(tmp_path / "data")
    assert run(*shlex.split(fault.partition("run: ")[2]), cwd="/").returncode == 0
    assert doctor(tmp_path / "data")[0] == []


def test_it_tries_the_mail_server_and_sends_nothing(server):
    site = {"SITE_URL": f"http://127.0.0.1:{server.port}"}
    with smtp_server() as inbox:
        faults, report = doctor(server.data, EMAIL_URL=f"smtp://{inbox.address}", **site)
    assert (faults, inbox) == ([], []) and "lets us in" in report
    (fault,), report = doctor(server.data, EMAIL_URL=f"smtp://me:hush-1@{inbox.address}", **site)
    assert fault.startswith("Mail: Cannot use") and "hush" not in report


def test_it_names_a_database_and_a_redis_that_do_not_answer(server):
    faults, report = doctor(
        server.data,
        DATABASE_URL=f"postgres://me:hush-1@127.0.0.1:{free_port()}/cards",
        REDIS_URL=f"redis://:hush-2@127.0.0.1:{free_port()}/0",
    )
    assert [fault.split(":")[0] for fault in faults] == ["Database", "Redis"]
    assert all("Connection refused" in fault for fault in faults)
    assert "hush" not in report
