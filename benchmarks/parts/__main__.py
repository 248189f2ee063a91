import argparse
import os
import tempfile
from statistics import median

from . import play, server
from .plain import IN_PLAY, IN_THE_SERVER


def main() -> None:
    parts = [*IN_PLAY, *IN_THE_SERVER, "switchboard"]
    parser = argparse.ArgumentParser(prog="make bench-parts")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()

    for measure, plain in ((server.measure, IN_THE_SERVER), (play.measure, IN_PLAY)):
        if chosen := {f"without {name}": [plain[name]] for name in plain if name in options.only}:
            trials = {"as it is": []} | chosen
            # Each takes its turn in every repeat, so that a busy spell falls on all alike.
            repeats = [
                {name: measure(edits) for name, edits in trials.items()}
                for _ in range(options.repeats)
            ]
            _show(repeats)
    if "switchboard" in options.only:
        with tempfile.TemporaryDirectory() as folder:
            os.environ.update(DJANGO_SETTINGS_MODULE="frenetic.settings", FRENETIC_DATA_DIR=folder)
            from . import messages  # which reads the settings

            _show([messages.measure() for _ in range(options.repeats)])


def _show(repeats: list[dict[str, dict[str, float]]]) -> None:
    for title in repeats[0]["as it is"]:
        print(f"\n{title}: median (least to most)")
        for name in repeats[0]:
            values = [repeat[name][title] for repeat in repeats]
            print(f"  {name:20}{median(values):7.2f} ({min(values):.2f} to {max(values):.2f})")


if __name__ == "__main__":
    main()
