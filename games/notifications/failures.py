"""How a send can fail. Their texts go in the log, so they name no address."""

from datetime import timedelta


class TryLater(Exception):
    def __init__(self, reason: str, wait: timedelta = timedelta()) -> None:
        super().__init__(reason)
        self.wait = wait  # at least


class Undeliverable(Exception):
    """Trying again would not help."""


class Unsubscribed(Undeliverable):
    """The device will never take another."""


class Retired(Unsubscribed):
    """By its service. The player still wants pushes there, so a visit may renew it."""
