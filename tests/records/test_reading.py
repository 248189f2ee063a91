"""A record saved again still verifies, and any other file gets one clear line."""

import json
from random import Random

import pytest

from games.records import reading
from games.records.faults import Fault
from tests.records import golden
from tests.records.golden import changed, check, fault, places

TEXT = golden.path("v1_victory").read_text("utf-8")
SMALL = golden.path("v1_rated").read_bytes()

RESAVED = {
    "BOM": TEXT.encode("utf-8-sig"),
    "two BOMs": f"\ufeff{TEXT}".encode("utf-8-sig"),
    "UTF-16": TEXT.encode("utf-16"),
    "UTF-16 with no BOM": TEXT.encode("utf-16-be"),
    "UTF-32": TEXT.encode("utf-32"),
    "Windows-1252": TEXT.encode("cp1252", "replace"),
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "blank lines": f"\n\n{TEXT}\n\n".encode(),
    "tabs and sorted keys": json.dumps(json.loads(TEXT), indent="\t", sort_keys=True).encode(),
    "one line, escaped": json.dumps(json.loads(TEXT), separators=(",", ":")).encode(),
    "fractions": json.dumps(json.loads(TEXT, parse_int=float)).encode(),
}


def edited(old, new):
    assert old in SMALL
    return SMALL.replace(old, new, 1)


REFUSED = {
    "empty": (b"", "is empty"),
    "blank": (b"\xef\xbb\xbf \r\n", "is empty"),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0", "not a Frenetic Village match record"),
    "login page": (b"<!doctype html><title>Log in</title>", "web page"),
    "list": (b"[1, 2]", "does not start with {"),
    "foreign": (b'{"name": "left-pad", "version": 1}', "not a Frenetic Village match record"),
    "own data": (b'{"format": 1, "account": {}, "matches": []}', "an account's data"),
    "twice": (SMALL * 2, "must hold one record"),
    "typo": (edited(b'"seed":', b'"seed"'), "not valid JSON at line 7"),
    "newer": (b'{"format": "frenetic-village-record", "version": 3}', "its version is 3"),
    "newer rules": (edited(b'"edition": 1', b'"edition": 2'), "Upgrade frenetic"),
    "no version": (edited(b'"version": 1,', b""), "version is missing"),
    "odd version": (edited(b'"version": 1', b'"version": true'), "from 1, not true"),
    "no seed": (edited(b'"seed":', b'"sead":'), "seed is missing"),
    "long seed": (edited(b'"seed": "', b'"seed": "0'), "seed must be 64 hex digits"),
    "long name": (edited(b"Ada", b"a" * 10**5), "players[0].name is too long"),
    "nested": (b'{"a":' + b"[" * 30 + b"]" * 30 + b"}", "nested more than 20 deep"),
    "bottomless": (b'{"a":' * 200_000, "nested more than 20 deep"),
    "many values": (b'{"a":[' + b"0," * reading.MAX_VALUES + b"0]}", "3,000,000 values"),
    "many events": (edited(b'"events": [', b'"events": [' + b"{}," * 200_000), "200,000 events"),
    "long list": (edited(b'"deck": [', b'"deck": [' + b"0," * 10**5), "over 200 items"),
    "same key": (edited(b'"seed":', b'"seed": 1, "seed":'), '"seed" appears twice'),
    "NaN": (edited(b'"wins": 1', b'"wins": NaN'), "holds NaN"),
    "infinity": (edited(b'"wins": 1', b'"wins": -Infinity'), "holds -Infinity"),
    "giant": (edited(b'"wins": 1', b'"wins": ' + b"9" * 10**5), "more than 20 digits"),
    "giant power": (edited(b'"wins": 1', b'"wins": 1e999999'), "more than 20 digits"),
    "nearly": (edited(b'"wins": 1', b'"wins": 1.00000000000000000001'), "but should be 1"),
}


@pytest.mark.parametrize("form", RESAVED)
def test_a_record_saved_again_verifies(form):
    assert check(RESAVED[form]) == check(TEXT.encode())


@pytest.mark.parametrize("kind", REFUSED)
def test_another_file_is_explained(kind):
    data, complaint = REFUSED[kind]
    assert complaint in fault(data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_off_anywhere_says_so(encoding):
    data = SMALL.decode().replace("Ada", "서}연").rstrip().encode(encoding)
    assert {fault(data[:end])[:19] for end in range(4, len(data))} == {"The file is cut off"}


ODD_VALUES = [
    *(None, True, -1, 0, 1, 2, 9, 10**19, 1.5, "", "1", "H3", "SKULL", "SWAP_CARD", "\ud800"),
    *("\x1b[2J\n", "x" * 5000, [], [[]], [None], ["H3"], {}, {"type": []}, {"\x1b\ud800": 1}),
    *("dealt", "reshuffled", "claimed", "stood_in", "readied", "timed_out", "returned", "sealed"),
]


def verdict(document):
    """Anything but a `Fault` escapes, and fails the test."""
    try:
        check(document)
    except Fault as raised:
        message = str(raised)
    else:
        return "verified"
    assert message.isprintable() and len(message) < 300
    return "refused"


@pytest.mark.parametrize("name", ["v1_rated", "v1_aborted"])
def test_any_value_anywhere_gets_a_verdict(name):
    rng, record = Random(1), golden.load(name)
    spots, verdicts = list(places(record)), []
    for _ in range(500):
        container, key = rng.choice(spots)
        donor, its_key = rng.choice(spots)
        value = rng.choice([rng.choice(ODD_VALUES), json.loads(json.dumps(donor[its_key]))])
        with changed(container, key, value):
            verdicts.append(verdict(record))
    assert verdicts.count("refused") > 450


def test_any_damage_to_the_bytes_gets_a_verdict():
    rng, verdicts = Random(2), []
    for _ in range(1000):
        data, at = bytearray(SMALL), rng.randrange(len(SMALL))
        data[at : at + rng.randrange(4)] = rng.choice([rng.randbytes(2), b"", b"1", b"-", b"e9"])
        verdicts.append(verdict(bytes(data)))
    assert verdicts.count("refused") > 750
