"""`frenetic backup` and `frenetic restore`, as an operator runs them."""

import os
import stat
import subprocess

import pytest

from frenetic.backups import nightly
from frenetic.backups.archive import BackupError
from frenetic.commands.backup import _opened
from tests.processes import FRENETIC, environment
from tests.upkeep.test_backup import GOLDEN
from tests.upkeep.test_releases import BACKUP as TWO_FACTOR_GOLDEN


def test_a_running_site_is_piped_to_a_new_folder_but_never_restored_over(
    server, frenetic, tmp_path
):
    server.visitor().sign_up("Ada")
    copy = tmp_path / "copy"
    command = [FRENETIC, "backup", "-", "--data-dir", server.data]
    with subprocess.Popen(command, env=environment(), stdout=subprocess.PIPE) as source:
        command = [FRENETIC, "restore", "-", "--data-dir", copy]
        subprocess.run(command, env=environment(), stdin=source.stdout, check=True, timeout=90)
    assert source.returncode == 0
    assert (copy / "secret-key").read_text() == (server.data / "secret-key").read_text()
    assert b"Ada" in (copy / "frenetic.sqlite3").read_bytes()

    refused = frenetic("restore", GOLDEN, "--replace", "--data-dir", server.data)
    assert refused.returncode == 1 and "A server is running" in refused.stderr
    assert server.column("SELECT username FROM accounts_user") == ["Ada"]


def test_a_servers_child_backs_up_once_and_its_file_restores_in_a_new_folder(
    server, frenetic, tmp_path, monkeypatch
):
    server.visitor().sign_up("Bodil")
    site = environment(FRENETIC_DATA_DIR=server.data)
    with monkeypatch.context() as patch:
        patch.setattr(os, "environ", site)
        assert nightly._run() == nightly._run() == (0, "")
    (file,) = (server.data / "backups").glob("*.backup")
    assert frenetic("restore", file).returncode == 0
    assert b"Bodil" in (tmp_path / "data" / "frenetic.sqlite3").read_bytes()


def test_a_backup_of_the_wrong_folder_fails_and_spares_the_last_one(frenetic, tmp_path):
    (last := tmp_path / "site.backup").write_bytes(GOLDEN.read_bytes())
    failed = frenetic("backup", last)
    assert failed.returncode == 1 and "There is no site" in failed.stderr
    assert last.read_bytes() == GOLDEN.read_bytes()
    assert {path.name for path in tmp_path.iterdir()} == {last.name}


@pytest.mark.parametrize(
    ("command", "status"),
    [(["backup", "-"], 1), (["checkmatches"], 1), (["restore", GOLDEN, "--check"], 0)],
    ids=["backup", "checkmatches", "restore --check"],
)
def test_a_command_that_only_reads_starts_no_site(frenetic, tmp_path, command, status):
    done = frenetic(*command, "--data-dir", tmp_path / "mistyped")
    assert (done.returncode, done.stderr.count("\n")) == (status, status)
    assert not any(tmp_path.iterdir())


@pytest.mark.extra
def test_a_backup_from_before_the_upgrade_says_that_it_holds_logins(frenetic, tmp_path):
    for migration, warns in ((("accounts", "0005"), True), (("games", "0011"), False)):
        frenetic("migrate", *migration, FRENETIC_BACKUPS=0)
        done = frenetic("backup", tmp_path / "site.backup")
        assert (done.returncode, "let its reader log in" in done.stderr) == (0, warns)


def test_checkmatches_takes_a_data_folder(server, frenetic):
    server.until_it_says("Press Ctrl+C")
    assert "All are rebuilt" in frenetic("checkmatches", "--data-dir", server.data).stdout


def test_a_backup_is_private_and_takes_its_name_only_when_whole(tmp_path):
    (path := tmp_path / "site.backup").write_bytes(GOLDEN.read_bytes())
    with _opened(str(path)) as file:
        file.write(new := TWO_FACTOR_GOLDEN.read_bytes())
        assert path.read_bytes() == GOLDEN.read_bytes()
    assert (path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == (new, 0o600)

    with pytest.raises(BackupError, match="cut off"), _opened(str(path)) as file:
        file.write(GOLDEN.read_bytes()[:-20])
    assert [(each, each.read_bytes()) for each in tmp_path.iterdir()] == [(path, new)]


def test_a_backup_is_written_over_nothing_but_another(tmp_path):
    (database := tmp_path / "frenetic.sqlite3").write_bytes(b"SQLite format 3\0")
    for path in (database, tmp_path):
        with pytest.raises(BackupError, match="is not a backup"):
            _opened(str(path))
