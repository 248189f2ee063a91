import argparse
import os
import sys

import django


def main() -> int:
    parser = argparse.ArgumentParser(prog="make benchmark")
    parser.add_argument("--matches", type=int, default=100_000)
    parser.add_argument("--players", type=int, default=5_000)
    parser.add_argument("--repeats", type=int, default=40, help="requests for each page")
    options = parser.parse_args()
    if min(options.matches, options.players) < 100 or options.repeats < 2:
        parser.error("It needs at least 100 matches, 100 players and 2 repeats.")
    if not os.environ.get("FRENETIC_TEST_STACK"):
        parser.error("It fills a database with made-up matches, so run it by `make benchmark`.")

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.core.management import call_command

    from . import pages, village

    call_command("migrate", verbosity=0)
    print(f"Storing {options.matches:,} matches among {options.players:,} players...", flush=True)
    village.populate(options.matches, options.players)
    return 0 if pages.report(options.repeats) else 1


if __name__ == "__main__":
    sys.exit(main())
