import json

import pytest

from frenetic.commands import simulate
from games.engine import ArmyKind


def test_it_prints_one_json_object_that_the_seed_repeats(frenetic, tmp_path):
    def output(seed, hash_seed):
        arguments = ("--players", 3, "--games", 8, "--seed", seed, "--json")
        return frenetic("simulate", *arguments, PYTHONHASHSEED=hash_seed).stdout

    summary = json.loads(output(7, hash_seed=1))
    assert (summary["players"], summary["games"]) == (3, 8)
    assert summary["median_turns"] > 0
    assert set(summary["wins_by_kind"]) == set(ArmyKind)
    assert sum(summary["wins_by_kind"].values()) + summary["void_games"] == 8
    assert json.loads(output(7, hash_seed=2)) == summary
    assert json.loads(output(8, hash_seed=1)) | {"seed": 7} != summary
    assert not (tmp_path / "data").exists()


def test_a_run_with_no_seed_says_how_to_repeat_it(capsys):
    simulate.run(["--games", "2"])
    first = capsys.readouterr().out
    simulate.run(["--games", "2", "--seed", first.splitlines()[0].split()[-1]])
    assert capsys.readouterr().out == first


@pytest.mark.parametrize(
    ("argument", "complaint"),
    [
        ("--players=1", "from 2 to 8"),
        ("--players=9", "from 2 to 8"),
        ("--games=0", "from 1 to 1000000"),
        ("--games=1.5", "a whole number"),
        ("--seed=lucky", "invalid int"),
    ],
)
def test_a_bad_argument_is_explained(argument, complaint, capsys):
    with pytest.raises(SystemExit, match="2"):
        simulate.run([argument])
    assert complaint in capsys.readouterr().err
