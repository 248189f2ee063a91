"""What a run has found so far: figures for the JSON, and rows for the tables."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from benchmarks.figures import print_table

from .trial import Spell

SPELLS = ("Play", "Tables", "Moves/s", "CPU a move, ms", "Median, ms", "p99, ms")


@dataclass
class Findings:
    figures: dict[str, Any] = field(default_factory=dict)
    tables: dict[Sequence[str], list[Sequence[str]]] = field(default_factory=dict)  # by heading
    missed: int = 0

    def add(self, heading: tuple[str, ...], row: Sequence[str]) -> None:
        self.tables.setdefault(heading, []).append(row)

    def add_spell(self, title: str, spell: Spell) -> dict[str, Any]:
        times = (f"{ms:.2f}" for ms in (spell.cpu_ms, spell.median_ms, spell.p99_ms))
        title += " (limited by the driver)" if spell.driver_limited else ""
        self.add(SPELLS, (title, str(spell.tables), f"{spell.moves_per_second:.0f}", *times))
        return asdict(spell)

    def verdict(self, target: str, met: bool) -> str:
        self.missed += not met
        return f"{target}: {'met' if met else 'MISSED'}"

    def show(self) -> None:
        for heading, rows in self.tables.items():
            print_table([heading, *rows])
