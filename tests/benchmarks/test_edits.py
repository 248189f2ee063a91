"""Benchmarks and the drill edit a copy of the code, so a change to the code can strand them."""

import pytest

from benchmarks.drill.__main__ import OWN_CLOCK
from benchmarks.drill.guards import GUARDS
from benchmarks.fairness.__main__ import NO_COMPENSATION
from benchmarks.parts.plain import IN_PLAY, IN_THE_SERVER
from benchmarks.rig import Edit
from benchmarks.thinking.__main__ import WAYS
from tests.processes import CHECKOUT

EDITS = [
    *(edit for guard in GUARDS.values() for edit in guard.edits),
    *(edit for edits in WAYS.values() for edit in edits),
    *IN_PLAY.values(),
    *IN_THE_SERVER.values(),
    *OWN_CLOCK,
    NO_COMPENSATION,
]


@pytest.mark.parametrize("edit", EDITS, ids=lambda edit: edit.path)
def test_each_edit_still_finds_its_place(edit):
    source = (CHECKOUT / edit.path).read_text()
    edited = edit.applied_to(source)
    assert edited != source
    compile(edited, edit.path, "exec")


@pytest.mark.parametrize("source", ["b = 1", "a = 1; a = 1"])
def test_an_edit_needs_exactly_one_target(source):
    with pytest.raises(SystemExit, match=r"Cannot edit x\.py"):
        Edit("x.py", "a = 1", "a = 0").applied_to(source)
