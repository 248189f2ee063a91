"""Running a site on an edited copy of its code, so that the product needs no switches."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tests.processes import CHECKOUT


@dataclass(frozen=True)
class Edit:
    path: str  # in the checkout
    old: str
    new: str

    def applied_to(self, source: str) -> str:
        if (found := source.count(self.old)) != 1:
            raise SystemExit(
                f"Cannot edit {self.path}: it has {self.old!r} {found} times, not once."
            )
        return source.replace(self.old, self.new)


def edited_checkout(folder: Path, edits: Sequence[Edit]) -> Path:
    """A folder for `PYTHONPATH`: copies of the packages that change, and links to the rest."""
    if not edits:
        return CHECKOUT
    changed = {Path(edit.path).parts[0] for edit in edits}
    folder.mkdir()
    for entry in CHECKOUT.iterdir():
        if entry.name in changed:
            shutil.copytree(entry, folder / entry.name)
        else:
            (folder / entry.name).symlink_to(entry)
    for edit in edits:
        file = folder / edit.path
        file.write_text(edit.applied_to(file.read_text()))
    return folder
