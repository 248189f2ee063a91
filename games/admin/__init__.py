"""Matches in the Django admin: read-only, and showing staff no more than a spectator sees.

Every field is listed by name, so that a new secret column is hidden until someone adds it.
"""

from . import events, matches

__all__ = ["events", "matches"]
