import sys

import pytest

from tests.processes import CHECKOUT, PROGRAMS, run


def test_no_migration_is_missing(frenetic):
    finished = frenetic("makemigrations", "--check", "--dry-run")
    assert (finished.returncode, finished.stdout) == (0, "No changes detected\n")


@pytest.mark.slow
def test_manage_py_runs_management_commands_too(tmp_path):
    command = (sys.executable, CHECKOUT / "manage.py", "check", "--fail-level=WARNING")
    finished = run(*command, cwd=tmp_path, FRENETIC_DATA_DIR=tmp_path)
    assert "no issues" in finished.stdout, finished.stderr


def test_with_no_command_it_lists_them(frenetic):
    listed = [line.split()[0] for line in frenetic().stdout.splitlines()[2:]]
    assert listed == [
        "serve",
        "doctor",
        "simulate",
        "arena",
        "verify",
        "backup",
        "restore",
        "undoupgrade",
        "demo",
        "createsuperuser",
        "resetlink",
        "twofactoroff",
        "checkmatches",
        "--version",
        "help",
    ]


def test_a_misspelt_command_fails(frenetic):
    finished = frenetic("migrat")
    assert finished.returncode == 1 and "Did you mean migrate?" in finished.stderr


@pytest.mark.slow
@pytest.mark.parametrize("role", ["worker", "beat"])
def test_celery_without_redis_says_that_it_is_not_needed(role, tmp_path):
    command = (PROGRAMS / "celery", "-A", "frenetic", role)
    finished = run(*command, cwd=tmp_path, FRENETIC_DATA_DIR=tmp_path)
    assert finished.returncode == 1 and "Celery needs REDIS_URL" in finished.stderr


@pytest.mark.extra
def test_an_admin_can_be_made_before_the_site_has_ever_run(frenetic):
    made = frenetic(
        "createsuperuser", "--no-input", "--username", "Ada", "--email", "a@example.com"
    )
    assert made.returncode == 0, made.stderr
    assert "created" in made.stdout
