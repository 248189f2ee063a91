"""What pages and background work cost as a site's data grows.

`make benchmark` gives it a throwaway PostgreSQL. Run by itself, it uses a throwaway SQLite.
"""

import argparse
import os
import sys
from importlib import import_module
from unittest.mock import patch

import django

# Each is a module here, whose `report(options)` prints its figures and says whether they pass.
MEASURES = ("sweep", "lobby_tournaments", "download", "pages", "clubs")


def main() -> int:
    parser = argparse.ArgumentParser(prog="make benchmark", description=__doc__)
    parser.add_argument("measures", nargs="*", help=f"any of {', '.join(MEASURES)}; or else all")
    parser.add_argument("--sqlite", action="store_true", help="in place of PostgreSQL")
    parser.add_argument(
        "--matches", type=int, nargs="+", default=[2_000, 20_000], help="in each village"
    )
    parser.add_argument("--repeats", type=int, default=5, help="requests for each page")
    parser.add_argument("--only", default="", help="a regular expression for the pages' names")
    options = parser.parse_args()
    if unknown := set(options.measures) - set(MEASURES):
        parser.error(f"There is no measure called {min(unknown)}.")
    if min(options.matches) < 2_000 or options.repeats < 1:
        parser.error("It needs at least 2,000 matches and 1 repeat.")

    if options.sqlite:
        os.environ.pop("FRENETIC_TEST_STACK", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # which never opens a real site's data
    django.setup()
    from django.core.management import call_command

    from games import clock

    from . import timing, village

    call_command("migrate", verbosity=0)
    print(timing.conditions(), flush=True)
    passed, now = [], clock.now()
    with patch.object(clock, "now", lambda: now):  # so that no table times out meanwhile
        for name in options.measures or MEASURES:
            village.clear()
            passed.append(import_module(f"benchmarks.{name}").report(options))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
