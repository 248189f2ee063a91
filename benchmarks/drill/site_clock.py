"""The site's own clock, which the drill can set back without touching the machine's."""

import os
from datetime import timedelta
from pathlib import Path

SETTING = "FRENETIC_DRILL_CLOCK"  # names a file, whose length is the seconds that it is behind


def behind() -> timedelta:
    return timedelta(seconds=Path(os.environ[SETTING]).stat().st_size)


def set_back(file: Path, seconds: int) -> None:
    os.truncate(file, file.stat().st_size + seconds)
