"""The subcommands of `frenetic` that are its own."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable

from games.engine import HOUSES


def number_in(allowed: range) -> Callable[[str], int]:
    """An argparse type whose error names the limits."""

    def parse(text: str) -> int:
        if not text.strip().isdecimal() or int(text) not in allowed:
            raise ArgumentTypeError(f"must be a whole number from {allowed[0]} to {allowed[-1]}")
        return int(text)

    return parse


def add_house(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--house",
        type=lambda name: name.strip().lower(),
        choices=HOUSES,
        default="printed",
        metavar="NAME",
        help=f"the rules: {', '.join(HOUSES)} (default: printed)",
    )
