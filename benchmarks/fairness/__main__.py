import argparse
import sys
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import psutil

from benchmarks import figures
from benchmarks.rig import Edit, Site, production_site

from . import browsers, races
from .meeting import LAYOUTS, MOST_TABLES, Meeting
from .racer import ENGINES
from .races import NAMES, SOONER_MS

TARGET = 0.98
BUSY_PERCENT = 80
FAKES_MS = (0, 100, 200, 250, 400)
SLOWER_MS = range(-30, 310, 5)
NO_COMPENSATION = Edit(
    "games/referee/window.py", "MAX_LAG_CREDIT_MS = 250", "MAX_LAG_CREDIT_MS = 0"
)
MEASURES = ("on", "off", "faking")

Figures = dict[str, Any]


def main() -> int:
    options, found = _options(), {}
    if options.browsers is not None:
        return browsers.main(options.browsers or ENGINES, options.races, options.seed, options.json)
    if {"on", "faking"}.intersection(options.measure):
        with production_site() as site:
            if "on" in options.measure:
                found["on"] = _honest(site, options, "on")
            if "faking" in options.measure:
                found["faking"] = _faking(site, options)
    if "off" in options.measure:
        with production_site(edits=[NO_COMPENSATION]) as site:
            found["off"] = _honest(site, options, "off")

    figures.write(options.json, {"seed": options.seed, "tables": options.tables} | found, {})
    _show(found)
    print(f"\nThe figures are in {options.json}.")
    if "on" in found and any(found["on"][name]["share"] < TARGET for name in NAMES.values()):
        sys.exit(f"The quicker player must win at least {TARGET:.0%} of races, and did not.")
    return 0


def _honest(site: Site, options: argparse.Namespace, compensation: str) -> Figures:
    print(f"{2 * options.races} races with compensation {compensation}...", flush=True)
    rng = Random(options.seed)
    plans = races.each_way(rng, options.races)
    meeting = Meeting(site, options.tables, rng)
    psutil.cpu_percent()
    run = meeting.run({0: plans})[0]
    if (busy := psutil.cpu_percent()) > BUSY_PERCENT:
        print(f"  The machine was {busy:.0f}% busy, which adds delays of its own.")
    return {
        name: races.wins_of(seat, run)
        | {
            "round_trip_ms": median(meeting.round_trips[seat]),
            "timing_error_ms": races.timing_error(seat, run),
            "p99_press_late_ms": figures.percentile(
                (race.pressed[seat] - race.planned[seat] for race in run), 99
            ),
            "lost": [
                vars(r) for r in run if compensation == "on" and r.quicker == seat != r.winner
            ],
        }
        for seat, name in NAMES.items()
    }


def _faking(site: Site, options: argparse.Namespace) -> Figures:
    print(f"{len(FAKES_MS) * len(SLOWER_MS)} races with faked lag...", flush=True)
    rng = Random(options.seed)
    plans = {fake: [races.plan(rng, ms) for ms in SLOWER_MS] for fake in FAKES_MS}
    run = Meeting(site, options.tables, rng).run(plans)
    return {str(fake): races.gain(own) for fake, own in run.items()}


def _show(found: Figures) -> None:
    rows: list[tuple[str, ...]] = [
        (
            compensation,
            name,
            _ms(own["round_trip_ms"]),
            f"{own['won']} of {own['races']} ({own['share']:.1%})",
            " / ".join(map(_ms, (own["timing_error_ms"] or {}).values())) or "always too late",
        )
        for compensation in ("on", "off")
        for name, own in found.get(compensation, {}).items()
    ]
    if rows:
        sooner, error = f"{SOONER_MS} ms sooner", "Timed too slow by, ms (p1 / median / p99)"
        figures.print_table([("Compensation", sooner, "Round trip, ms", "Won", error), *rows])
    if "faking" in found:
        columns = ("gain_ms", "slowest_win_ms", "quickest_loss_ms")
        rows = [(ms, *(_ms(own[c]) for c in columns)) for ms, own in found["faking"].items()]
        heading = ("Pongs held, ms", "Gain, ms", "Won when slower by up to", "Lost from")
        figures.print_table([heading, *rows])


def _ms(value: float | None) -> str:
    return "none" if value is None else str(round(value))


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="make bench-fairness")
    add = parser.add_argument
    add("--measure", nargs="+", choices=MEASURES, default=MEASURES)
    add("--browsers", nargs="*", choices=ENGINES, help="race real pages: by default, in all three")
    add("--races", type=int, help="with each player the quicker: 500, or 100 in each browser")
    add("--tables", type=int, default=20, help="at a time")
    add("--seed", type=int, default=1)
    add("--json", type=Path, metavar="FILE")
    in_browsers = parser.parse_args().browsers is not None
    count, name = (100, "fairness-browsers.json") if in_browsers else (500, "fairness.json")
    parser.set_defaults(races=count, json=figures.RESULTS / name)
    options = parser.parse_args()
    if options.races < 1 or not LAYOUTS <= options.tables <= MOST_TABLES:
        parser.error(f"It needs at least 1 race and from {LAYOUTS} to {MOST_TABLES} tables.")
    return options


if __name__ == "__main__":
    sys.exit(main())
