"""Values that forms do not expect. FUZZ_SEED and FUZZ_ROUNDS make another or a longer run."""

import os

from frenetic.inputs.bounds import MAX_LENGTH, SHORT_LENGTH

SEED = int(os.environ.get("FUZZ_SEED", 1))
ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 1))


def accents(count):
    """In the order that is slowest to normalise."""
    return "\u0301" * (count // 2) + "\u0316" * (count - count // 2)


NUMBERS = ["0", "-1", "1", "2", "1.5", "1e400", "nan", "inf", "²", "٣", "+1", "1_0", "0x1"]
NUMBERS += [str(sign * 2**bits) for bits in (15, 31, 63, 64) for sign in (1, -1)]
NUMBERS += ["9" * digits for digits in (9, 18, 40, 400, 4400)]
DATES = ["0001-01-01", "9999-12-31", "9999-12-31T23:59", "0001-01-01T00:00", "2030-02-30"]
DATES += ["2030-03-31T02:30", "2030-01-01T00:00+23:59", "24:00"]
ADDRESSES = ["http://[", "//[::1", "//", "/\\x", "/a\r\nb: c", "https://a:b/", "http://\u2100/"]
ADDRESSES += ["javascript:x", "../..", "/%00", "/é", "a@b", "a@\u2100.example", '"\n"@a.example']
SYNTAX = ["%s", "%(a)s", "{0}", "{{ a }}", "<b>", "'", '"', "\\", "[", "(", "(a*)*b", "a:b", "a,b"]
SYNTAX += ["null", "true", "on", "[]", "{}", '{"type": 1}', "[" * 2000, "a.b-c", "=1+1", "_", "-"]
TEXTS = ["", " ", "\0", "\t\r\n", "\x1b\x7f\x85", "\u200d", "\u202e", "\ufeff", "\uffff", "\u2028"]
TEXTS += ["İıß", "민준", "😀", "\U0010ffff", "\ufdfa" * 20, "\u0f73" * SHORT_LENGTH, accents(19)]
TEXTS += ["x" * length for length in (17, 41, 65, 255, 501, MAX_LENGTH, MAX_LENGTH + 1)]
TEXTS += ["\ufdfa" * 300, "é " * 400, "a" + accents(MAX_LENGTH - 1), "a" + accents(20_000)]

KINDS = (NUMBERS, DATES, ADDRESSES, SYNTAX, TEXTS, TEXTS)


def value(rng, usual=""):
    """An awkward one, or else the usual one with something awkward in it."""
    odd = rng.choice(rng.choice(KINDS))
    if usual and rng.random() < 0.3:
        at = rng.randrange(len(usual) + 1)
        return usual[:at] + odd + rng.choice(["", usual[at:]])
    return odd


def json_value(rng):
    others = [None, True, -1, 0, 2**31, 2**63, 10**200, 0.5, "\ud800", [], {}, [[[]]], {"a": {}}]
    return rng.choice(others) if rng.random() < 0.6 else value(rng)[:500]
