"""The subcommands of `frenetic` that are its own."""

from argparse import ArgumentTypeError
from collections.abc import Callable


def number_in(allowed: range) -> Callable[[str], int]:
    """An argparse type whose error names the limits."""

    def parse(text: str) -> int:
        if not text.strip().isdecimal() or int(text) not in allowed:
            raise ArgumentTypeError(f"must be a whole number from {allowed[0]} to {allowed[-1]}")
        return int(text)

    return parse
