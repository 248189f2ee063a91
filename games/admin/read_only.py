from typing import Any

from django.http import HttpRequest


class ReadOnly:
    """Only `games.matches` writes matches."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    # The address bar could otherwise filter on hidden data, and find a card by guessing.
    def lookup_allowed(self, lookup: str, value: Any, request: HttpRequest | None = None) -> bool:
        return lookup in self.allowed_lookups

    allowed_lookups: tuple[str, ...] = ()
