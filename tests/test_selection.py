"""No test falls between the targets that CI runs."""

import re
import sys
from itertools import product
from types import SimpleNamespace

import pytest

from tests import selection
from tests.processes import CHECKOUT, run


def imagined(folder, marks, fixtures):
    return SimpleNamespace(
        path=selection.TESTS / folder / "test_it.py",
        fixturenames=fixtures,
        get_closest_marker=marks.__contains__,
    )


def test_ci_runs_every_kind_of_test_on_one_database_or_the_other():
    script = (CHECKOUT / ".ci/run").read_text()
    steps = re.findall(r'(?m)step (test(?:-slow|-stack)?) ARGS="?--once', script)
    assert steps == ["test", "test-slow", "test-stack"]

    folders = [path.name for path in selection.TESTS.iterdir() if path.is_dir()]
    marks = [(), ("slow",), ("smoke",), ("stack",), ("slow", "migrates"), ("slow", "stack")]
    for kind in product(folders, marks, [(), ("db",), ("transactional_db",)]):
        test = imagined(*kind)
        runs = selection.runs_on_sqlite(test, True) + selection.runs_on_the_stack(test, True)
        assert runs == 1 or (runs == 2 and kind[0] in selection.DIFFER_BY_DATABASE), kind


def test_every_place_that_selects_tests_exists():
    places = (*selection.HARNESSES, *selection.SURVEYS)
    places += (*selection.ABOUT_WHO_SEES, *selection.DIFFER_BY_DATABASE, *selection.LEFT_TO_SQLITE)
    quick = re.findall(r"tests/([\w/.]+)", (selection.TESTS / "quick.txt").read_text())
    assert [place for place in (*places, *quick) if not (selection.TESTS / place).exists()] == []


def test_a_test_that_starts_a_program_must_be_marked(tmp_path):
    with pytest.raises(AssertionError, match=r"mark\.slow"):
        run(sys.executable, "--version", cwd=tmp_path)
