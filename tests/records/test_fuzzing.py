"""Whatever the file, the answer is a verdict in one safe line, and never a crash."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from games.records.faults import Fault, printable
from tests.records.golden import NAMES, check, load, path
from tests.records.mutations import mutated, spliced

SHORT = [name for name in NAMES if name != "v1_void_games"]  # which takes long to replay
TRUE_STANDINGS = [check(load(name)).standings for name in SHORT]
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def judge(data):
    try:
        standings = check(data).standings
    except Fault as fault:
        said = str(fault)
    else:
        assert standings in TRUE_STANDINGS  # only names, times and the like were changed
        return
    assert said == printable(said) and 0 < len(said.encode()) < 1000


@seeded
@given(st.binary() | st.one_of([spliced(path(name).read_bytes()) for name in SHORT]))
def test_any_bytes(data):
    judge(data)


@seeded
@given(mutated(st.sampled_from(SHORT).map(load)))
def test_any_change_to_a_records_structure(document):
    judge(json.dumps(document).encode())
