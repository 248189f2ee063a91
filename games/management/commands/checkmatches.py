from argparse import ArgumentParser
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from games.models import Match
from games.repair import checking, salvage


class Command(BaseCommand):
    help = (
        "Check that every stored match's events rebuild its snapshot. It is safe while people "
        "play. Prints a line for each bad match, and exits 1 if any is left. "
        "--data-dir D names the site's data folder."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("matches", nargs="*", metavar="MATCH", help="only these, by id")
        parser.add_argument(
            "--repair", action="store_true", help="rebuild a bad snapshot, if the events are sound"
        )
        parser.add_argument(
            "--skip", action="append", default=[], metavar="MATCH", help="one known to be bad"
        )

    def handle(self, matches: list[str], repair: bool, skip: list[str], **options: Any) -> None:
        checked = bad = 0
        try:
            for match_id, fault in _named(matches) if matches else checking.check_all():
                if match_id not in skip:
                    checked += 1
                    bad += fault is not None and not self._deal_with(match_id, fault, repair)
        except DatabaseError as error:
            raise CommandError(f"Cannot read the site's data: {error}", returncode=2) from None
        if bad:
            raise CommandError(f"Matches checked: {checked:,}. Bad: {bad:,}.")
        self.stdout.write(f"Matches checked: {checked:,}. All are rebuilt by their events.")

    def _deal_with(self, match_id: str, fault: str, repair: bool) -> bool:
        """Whether it is now sound."""
        left: str | None = fault
        outcome = ""
        if repair:
            try:
                with suppress(ValueError, TypeError):  # a row that cannot be read stays bad
                    salvage.repair(match_id)
                left = checking.fault_in(match_id)
            except checking.Unsound as unsound:
                left = str(unsound)
            why = "" if left == fault else f": {left}"
            outcome = f" Not repaired{why}." if left else " Repaired."
        self.stdout.write(f"{match_id}: {fault}.{outcome}")
        return left is None


def _named(match_ids: list[str]) -> Iterable[tuple[str, str | None]]:
    started = Match.objects.exclude(status=Match.Status.WAITING)
    for match_id in match_ids:
        if not (match_id.isascii() and started.filter(pk=match_id).exists()):
            raise CommandError(f"No match that has started has the id {match_id!a}.", returncode=2)
    return ((match_id, checking.fault_in(match_id)) for match_id in match_ids)
