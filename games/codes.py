"""Invitation codes: short enough to read aloud, with no two characters that look alike."""

import re

from django.utils.crypto import get_random_string

from accounts import typed_text

LENGTH = 6
ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"


def new_code() -> str:
    return get_random_string(LENGTH, ALPHABET)


def spaced(code: str) -> str:
    return f"{code[: LENGTH // 2]}-{code[LENGTH // 2 :]}"


def read(typed: str) -> str:
    """The code in what someone typed or pasted, which may be the whole link. Empty if none."""
    text = re.split(r"/JOIN/|/DOOR/\?CODE=", typed_text.plain(typed).upper())[-1]
    code = "".join(filter(str.isalnum, re.split("[?&]", text)[0]))
    return code if len(code) == LENGTH and set(code) <= set(ALPHABET) else ""
