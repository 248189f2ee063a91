from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.utils.translation import gettext_lazy as _

from . import names


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    # allauth's own speak of a "username", and some translations address the player formally.
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": _("That name and password do not match."),
        "too_many_login_attempts": _("Too many wrong passwords. Try again in a few minutes."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        names.validate_player_name(username)
        return username

    def is_safe_url(self, url: str) -> bool:
        """allauth lets a bare word through, which leads nowhere, and raises on a broken address."""
        try:
            return url.startswith(("/", "http://", "https://")) and super().is_safe_url(url)
        except ValueError:
            return False

    def add_message(self, *args: Any, **kwargs: Any) -> None:
        """Say nothing on logging in or out: the next page shows it plainly enough."""
