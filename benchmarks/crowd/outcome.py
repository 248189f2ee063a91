"""How a crowd itself fared."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Outcome:
    statuses: Counter[int] = field(default_factory=Counter)
    waits: list[float] = field(default_factory=list)  # seconds, for what each came for
    failures: list[str] = field(default_factory=list)
