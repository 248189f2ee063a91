"""The bounds on a path, on the fields of a form or a query, and on JSON."""

import re
import unicodedata
from itertools import chain, groupby

from django.http import QueryDict

from accounts.models.site_settings import POLICIES

# These are well above each form's own limit, so a person who types too much hears it from the
# form, which keeps their text.
MAX_LENGTH = 5000
# This applies to a policy, to a pasted list of names, and to a password, which no form limits.
MAX_LONG_LENGTH = 30_000

# `unicodedata.normalize` takes time by the square of a run of combining marks, and stops every
# other thread meanwhile. A short text is quick whatever it holds. The longest run that is allowed
# in any other is that of Unicode's stream-safe format (UAX #15).
SHORT_LENGTH = 1000
MAX_MARKS_IN_A_ROW = 30

MAX_JSON_BYTES = 4096
MAX_JSON_DEPTH = 10

# PostgreSQL cannot hold a NUL, and half a surrogate pair cannot be encoded at all.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_TOO_BIG_FOR_AN_ID = re.compile(r"/\d{19,}(/|$)")


class OutOfBounds(Exception):
    pass


def is_possible_path(path: str) -> bool:
    """False if no page could have it."""
    return len(path) <= SHORT_LENGTH and not (
        _UNSTORABLE.search(path) or _TOO_BIG_FOR_AN_ID.search(path)
    )


def max_length_of(field: str) -> int:
    return MAX_LONG_LENGTH if field in (*POLICIES, "names") or "password" in field else MAX_LENGTH


def bounded(fields: QueryDict) -> QueryDict:
    """Raises `OutOfBounds`. What cannot be stored becomes U+FFFD, as broken UTF-8 already has."""
    for name, values in fields.lists():
        _check_text(name, MAX_LENGTH)
        for value in values:
            _check_text(value, max_length_of(name))
    if not _UNSTORABLE.search("".join(chain(fields, *(each for _, each in fields.lists())))):
        return fields
    mended = QueryDict(mutable=True)
    for name, values in fields.lists():
        mended.setlist(_storable(name), [_storable(value) for value in values])
    return mended


def check_json(value: object, depth: int = 0) -> None:
    """Raises `OutOfBounds`. Programs write JSON, so nothing in it is mended."""
    if depth > MAX_JSON_DEPTH:
        raise OutOfBounds
    if isinstance(value, str):
        _check_text(value, MAX_LENGTH)
        if _UNSTORABLE.search(value):
            raise OutOfBounds
    elif isinstance(value, list | dict):
        for part in chain(value, value.values() if isinstance(value, dict) else ()):
            check_json(part, depth + 1)


def _storable(text: str) -> str:
    return _UNSTORABLE.sub("\ufffd", text)


def _check_text(text: str, max_length: int) -> None:
    if len(text) > max_length or (len(text) > SHORT_LENGTH and _has_a_pile_of_marks(text)):
        raise OutOfBounds


def _has_a_pile_of_marks(text: str) -> bool:
    marks = set(filter(_is_part_of_a_pile, set(text)))
    runs = (run for is_mark, run in groupby(text, marks.__contains__) if is_mark)
    return bool(marks) and any(len(list(run)) > MAX_MARKS_IN_A_ROW for run in runs)


def _is_part_of_a_pile(character: str) -> bool:
    # Tidying a name drops joiners and variation selectors, which joins the runs on either side.
    if unicodedata.category(character) in ("Mn", "Cf"):
        return True
    # A few letters, such as the half-width voicing marks of Japanese, decompose into marks.
    return unicodedata.combining(unicodedata.normalize("NFKD", character)[0]) > 0
