"""How a spoiler joins `test_invariants`, and the usual ways to spoil the site."""

from unittest.mock import patch

from django.urls import resolve

SPOILERS = {}


def spoils(invariant):
    return lambda spoiler: SPOILERS.setdefault(invariant, spoiler)


def answering(path, view):
    """Has another view answer at that address."""
    return patch.object(resolve(path).tried[-1][-1], "callback", view)


def meanwhile(walk, change):
    """Has the site make that change too, along with its answer to a request."""
    return patch.object(walk.village, "run_jobs", change)
