"""What logging in and out means for notifications."""

from typing import Any

from allauth.account.signals import password_changed
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.exposed_logins import key_replaced
from accounts.models import User

from . import devices, readers


@receiver(user_logged_in)
def _logged_in(request: HttpRequest, user: User, **_: Any) -> None:
    readers.note_language(request, user)


@receiver(user_logged_out)
def _logged_out(request: HttpRequest, **_: Any) -> None:
    devices.unsubscribe(request.session)


@receiver(password_changed)
def _password_changed(request: HttpRequest, user: User, **_: Any) -> None:
    devices.follow(user, request.session)
    devices.unsubscribe_others(user, request.session)


@receiver(key_replaced)
def _key_replaced(request: HttpRequest, user: User, **_: Any) -> None:
    devices.follow(user, request.session)
