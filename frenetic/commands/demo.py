"""`frenetic demo`, which is `make dev`: seed the demo village, and hand over to `runserver`."""

import os
import shutil
import sys
from argparse import ArgumentParser
from contextlib import suppress

import django
from django.core.management import call_command, execute_from_command_line

from frenetic import paths

from . import number_in


def run(arguments: list[str]) -> None:
    parser = ArgumentParser("frenetic demo", description="Run a made-up village, with reloading.")
    parser.add_argument(
        "--host",
        metavar="H",
        help="0.0.0.0 lets anyone on your network in as the admin (default: this machine only)",
    )
    parser.add_argument(
        "--port", type=number_in(range(1, 65536)), default=8000, metavar="N", help="default: 8000"
    )
    parser.add_argument("--afresh", action="store_true", help="first delete the demo's data")
    options = parser.parse_args(arguments)
    if options.afresh:
        with suppress(FileNotFoundError):
            shutil.rmtree(paths.demo_data_dir())
    if options.host:
        os.environ.setdefault("FRENETIC_NETWORK_ADDRESS", options.host)
    os.environ["DJANGO_SETTINGS_MODULE"] = "frenetic.demo.settings"

    django.setup()
    from frenetic.demo import village, villagers

    call_command("migrate", interactive=False, verbosity=0)
    village.seed()
    print(
        f"The demo village is in {paths.data_dir()}. --afresh makes it anew.\n\n"
        f"  Log in as:  {villagers.YOU}\n"
        f"  Rivals:     {', '.join(villagers.RIVALS)}\n"
        f"  At /admin/: {villagers.MODERATOR} (moderator), {villagers.ADMIN} (admin)\n"
        f"  Password:   {villagers.PASSWORD}\n",
        flush=True,
    )
    # The reloader starts each server with these arguments.
    sys.argv[1:] = ["runserver", f"{options.host or '127.0.0.1'}:{options.port}"]
    execute_from_command_line(sys.argv)
