import io
import json
import sys

import pytest

from frenetic.commands import verify
from games.records.reading import MAX_BYTES
from tests.processes import FRENETIC, run
from tests.records import golden

VICTORY = golden.path("v1_victory")
HASH = golden.load("v1_victory")["seed_hash"]


def saved(folder, record):
    file = folder / "record.json"
    file.write_text(json.dumps(record))
    return str(file)


def complaint(*arguments):
    with pytest.raises(SystemExit) as stopped:
        verify.run([str(argument) for argument in arguments])
    return stopped.value.code


@pytest.mark.slow
def test_it_needs_no_settings_and_stores_nothing(tmp_path):
    """Even where the terminal cannot show a name, and the site's settings are nonsense."""
    settings = {"FRENETIC_DATA_DIR": tmp_path / "data", "HOME": tmp_path, "DATABASE_URL": "no"}
    done = run(FRENETIC, "verify", VICTORY, cwd=tmp_path, PYTHONIOENCODING="ascii", **settings)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("Verified") and r"\uc11c\uc5f0" in done.stdout
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_a_fault_is_one_line_and_exit_1(tmp_path):
    record = golden.load("v1_rated")
    record["standings"][0]["wins"] = 2
    done = run(FRENETIC, "verify", saved(tmp_path, record), cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == "Not verified. standings[0].wins is 2, but should be 1.\n"


def test_it_prints_what_it_checked_and_the_standings(capsys):
    verify.run([str(VICTORY)])
    assert capsys.readouterr().out.splitlines() == [
        "Verified match 9ay2an7vfy: all 228 events follow the rules.",
        "The seed gives its 1 deal, 3 reshuffles and 20 random steals.",
        "It was played to the end.",
        "",
        "Place  Wins  Points  Player",
        "    1     1      75  Grub (bot)",
        "    2     0       0  Ada",
        "    2     0       0  서연",
        "    2     0       0  Íñigo",
        "    2     0       0  Thistle (bot)",
        "Names, times and who chose each move are the site's word, and cannot be verified.",
        "",
        "Hash of the seed: 630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd",
        "Compare it with the one shown during play, or give that one with --hash.",
    ]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("v1_resignation", "Former player (resigned)"),
        ("v1_aborted", "It was stopped, so nobody won. It was annulled."),
        ("v1_abandoned", "abandoned, so nobody won"),
        ("v1_void_games", "void games"),
    ],
)
def test_it_says_how_a_match_ended(name, words, capsys):
    verify.run([str(golden.path(name))])
    assert words in capsys.readouterr().out


def test_the_noted_hash_is_compared_however_it_is_typed(capsys):
    verify.run([str(VICTORY), "--hash", f" {HASH[:32].upper()}\n{HASH[32:]} "])
    assert "It is the one that you gave." in capsys.readouterr().out
    assert "does not match the hash that you gave" in complaint(VICTORY, "--hash", HASH[::-1])
    for partial in (HASH[:8], ""):
        assert complaint(VICTORY, "--hash", partial) == 2
        assert "all 64 hex digits" in capsys.readouterr().err


def test_it_reads_standard_input(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(VICTORY.read_bytes())))
    verify.run(["-"])
    assert capsys.readouterr().out.startswith("Verified")


def test_names_are_shown_in_any_script_but_cannot_work_the_terminal(tmp_path, capsys):
    record = golden.load("v1_victory")
    record["match"]["id"] = "\x1b]0;x\x07"
    record["players"][0]["name"] = "\x1b[2J\r\n\x9b\u202e\u2028"
    record["players"][2]["name"] = "علی\u200cرضا"
    verify.run([saved(tmp_path, record)])
    out = capsys.readouterr().out
    assert "서연" in out and "علی\u200cرضا" in out and r"\x1b[2J\r\n\x9b\u202e\u2028" in out
    assert not set(out) & set("\x1b\x07\r\x9b\u202e\u2028")


def test_a_path_that_is_no_record_is_explained(tmp_path):
    huge = tmp_path / "huge.json"
    with huge.open("wb") as file:
        file.truncate(10 * MAX_BYTES)  # sparse
    assert "the limit is 100 MB" in complaint(huge)
    assert "is a folder" in complaint(tmp_path)
    assert r"\x1b.json: No such file" in complaint(tmp_path / "\x1b.json")
