import segno
from allauth.mfa.adapter import DefaultMFAAdapter
from cryptography.fernet import InvalidToken
from django.utils.translation import gettext_lazy as _

from accounts.models import SiteSettings, User

from . import keys


class TwoFactorAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = DefaultMFAAdapter.error_messages | {
        "incorrect_code": _("That code is wrong, or has been used."),
        "rate_limited": _("Too many wrong codes. Try again later."),
        "unreadable": _(
            "This site has been restored from a backup, and cannot check your codes. "
            "Ask its host to turn off your two-factor log-in, and then set it up again."
        ),
    }

    def encrypt(self, text: str) -> str:
        return keys.encrypt(text)

    def decrypt(self, encrypted_text: str) -> str:
        try:
            return keys.decrypt(encrypted_text)
        except InvalidToken:
            raise self.validation_error("unreadable") from None

    def get_totp_label(self, user: User) -> str:
        return user.username

    def get_totp_issuer(self) -> str:
        return SiteSettings.current().name

    def build_totp_svg(self, url: str) -> str:
        return segno.make_qr(url).svg_inline(omitsize=True, light="#fff")
