"""Files that a restore must refuse, in one line and with no crash."""

import gzip
from contextlib import suppress
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from frenetic.backups.archive import MAX_LINE_BYTES, BackupError, Reader
from tests.records.golden import path
from tests.records.mutations import mutated, spliced
from tests.upkeep.sites import check, lines_of, packed, start_of
from tests.upkeep.test_backup import GOLDEN

WHOLE = GOLDEN.read_bytes()
TEXT = gzip.decompress(WHOLE)
LINES = lines_of(WHOLE)
PULSE = start_of("games_pulse", LINES)


def with_manifest(**fields):
    return packed([LINES[0] | fields, *LINES[1:]])


def with_pulse(*lines):
    return packed([*LINES[:PULSE], *lines, *LINES[PULSE + 2 :]])


REFUSED = [
    ("is empty", lambda: b""),
    ("not a Frenetic Village backup", lambda: path("v1_rated").read_bytes()),
    ("not a Frenetic Village backup", lambda: gzip.compress(b"-- PostgreSQL database dump\n")),
    ("cut off", lambda: WHOLE[:-1]),
    ("cut off", lambda: WHOLE[: len(WHOLE) // 2]),
    ("cut off", lambda: gzip.compress(TEXT[: TEXT.rindex(b"{")])),  # as a failed backup ends
    ("cannot be unpacked", lambda: WHOLE[:-8] + bytes(8)),
    ("checksum is wrong", lambda: gzip.compress(TEXT.replace(b"Warden", b"Wardan"))),
    ("goes on after", lambda: WHOLE * 2),
    ("damaged at line 2", lambda: packed([LINES[0], ["x" * MAX_LINE_BYTES]])),
    ("damaged at line", lambda: with_pulse(LINES[PULSE], [1, "2030-01-01T00:00:00"])),
    ("damaged at line", lambda: with_pulse(LINES[PULSE], [2**63, None])),
    ("newer release made", lambda: with_manifest(version=2, release=[])),
    ("newer release.*games.9999_x", lambda: with_manifest(migrations=[["games", "9999_x"]])),
    ("lacks the table games_pulse", with_pulse),
    ("lacks the table", lambda: packed([LINES[0] | {"migrations": []}])),
    ("games_pulse does not fit", lambda: with_pulse(LINES[PULSE], LINES[PULSE])),
    ("games_pulse does not fit", lambda: with_pulse(LINES[PULSE] | {"columns": {}})),
]


@pytest.mark.parametrize(("why", "file"), REFUSED)
def test_a_bad_file_is_refused_with_the_reason(why, file):
    with pytest.raises(BackupError, match=why):
        check(file())


def read_through(data):
    reader = Reader(BytesIO(data))
    return reader.manifest, [(heading, list(rows)) for heading, rows in reader.tables()]


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(spliced(WHOLE) | spliced(TEXT).map(lambda text: gzip.compress(text, 1)))
def test_no_damage_to_the_bytes_changes_what_is_restored(data):
    with suppress(BackupError):
        assert read_through(data) == read_through(WHOLE)


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(mutated(st.just([LINES[0], *LINES[start_of("games_presence", LINES) :]])))
def test_no_lines_crash_the_reader_even_with_a_true_checksum(lines):
    try:
        read_through(packed(lines))
    except BackupError as error:
        said = str(error)
    else:
        said = "Read."
    assert said.isprintable() and len(said) < 100
