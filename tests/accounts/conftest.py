import time
from datetime import timedelta

import pytest
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.utils import timezone


@pytest.fixture
def later(monkeypatch):
    """Moves the clocks that Django and allauth read, which are not the game's."""

    def advance(**span):
        step, seconds, now = timedelta(**span), time.time, PasswordResetTokenGenerator._now
        monkeypatch.setattr(time, "time", lambda: seconds() + step.total_seconds())
        monkeypatch.setattr(PasswordResetTokenGenerator, "_now", lambda self: now(self) + step)
        monkeypatch.setattr(timezone, "now", lambda before=timezone.now: before() + step)

    return advance
