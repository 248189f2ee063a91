"""Player names: any script, but no two that differ only in case or Unicode form."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from precis_i18n import get_profile

MAX_LENGTH = 20

_NICKNAME = get_profile("NicknameCasePreserved")  # RFC 8266
# Persian and Indic names need these, but they do not make a name another name.
_JOINERS = dict.fromkeys(map(ord, "\u200c\u200d"))


def tidy(name: str) -> str:
    """The name as it is stored and shown: NFKC, with single spaces."""
    return " ".join(unicodedata.normalize("NFKC", name).split())


def fold(name: str) -> str:
    """What two names must not share."""
    return tidy(tidy(name).translate(_JOINERS).casefold())


def validate_name(name: str) -> None:
    try:
        _NICKNAME.enforce(name)
    except UnicodeError:
        message = _("A name cannot hold invisible or control characters.")
        raise ValidationError(message, code="invisible") from None
    if not any(character.isalnum() for character in name):
        raise ValidationError(_("A name needs at least one letter or digit."), code="no_letter")
