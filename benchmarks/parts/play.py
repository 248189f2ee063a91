"""A whole site under `make bench`'s load, with few enough tables for the plain way to keep up."""

from collections.abc import Sequence

from benchmarks.moves import driver, systems
from benchmarks.moves.trial import trial_of
from benchmarks.rig import Edit

TABLES, SECONDS = 40, 20


def measure(edits: Sequence[Edit]) -> dict[str, float]:
    driver.install()
    with trial_of("The plain way" if edits else "Ours", systems.ours(edits=edits)) as trial:
        trial.open(TABLES)
        trial.warm_up()
        return {"CPU a move, ms": trial.paced(SECONDS).cpu_ms}
