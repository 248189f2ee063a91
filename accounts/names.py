"""Player names: any script, but none that can pass for another player, a bot or staff."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from precis_i18n import get_profile

from . import lookalikes, reserved, typed_text

MAX_LENGTH = 20
MAX_TYPED_LENGTH = 40  # of someone with no account, whom an organiser enters by name
NAME_TAKEN = gettext_lazy("That name is taken.")

_NICKNAME = get_profile("NicknameCasePreserved")  # RFC 8266
# Persian and Indic names need these joiners, but they do not make two names different.
_JOINERS = dict.fromkeys(map(ord, "\u200c\u200d"))
# Phones add these to a symbol unasked, to choose between text and emoji.
_EMOJI_STYLES = dict.fromkeys(map(ord, "\ufe0e\ufe0f"))
# The RFC allows these, though they are drawn as nothing, or stand for something unreadable.
_BLANKS = frozenset("\u2800\ufffc\ufffd\U0001d159")
# The RFC forbids Korean letters outside a syllable, but names such as ㅋㅋ are common.
_LONE_JAMO = dict.fromkeys([*range(0x1100, 0x115F), *range(0x1161, 0x1200)], "가")


def tidy(name: str) -> str:
    """The name as it is stored and shown: NFKC, with single spaces."""
    return " ".join(unicodedata.normalize("NFKC", name.translate(_EMOJI_STYLES)).split())


def fold(name: str) -> str:
    """The name without case or joiners. No two users may have the same one."""
    # It is decomposed first, since a letter and its capital do not always compose alike.
    folded = unicodedata.normalize("NFD", tidy(name).translate(_JOINERS)).casefold()
    # Turkish pairs the dotted and dotless i differently, so all four must be one letter.
    return tidy(re.sub("[iı]\u0307*", "i", folded))


def plain(name: str) -> str:
    """The form in which names are searched for, which is the same from any keyboard."""
    return fold(typed_text.plain(name))


def likeness(name: str) -> str:
    """A key that is the same for all names that look like this one."""
    return lookalikes.outline(_drawn(name))


def look_alike(name: str, other: str) -> bool:
    return lookalikes.alike(_drawn(name), _drawn(other))


def validate_for_player(name: str) -> None:
    """Make every check that does not depend on other users' names."""
    MaxLengthValidator(MAX_LENGTH)(tidy(name))
    validate_name(name)
    if reserved.is_reserved(_drawn(name)):
        raise ValidationError(
            _("That name is kept for the site's bots and staff."), code="reserved"
        )


def validate_name(name: str) -> None:
    """Judge the name as it would be stored, which may be longer than it was typed."""
    if len(name) <= MAX_LENGTH:  # If it was typed too long, its field has already said so.
        MaxLengthValidator(MAX_LENGTH)(tidy(name))
    validate_characters(name)


def validate_characters(name: str) -> None:
    name = tidy(name)
    if name and not _is_visible(name):
        message = _("A name cannot hold invisible or control characters.")
        raise ValidationError(message, code="invisible")
    if not any(character.isalnum() for character in name):
        raise ValidationError(_("A name needs at least one letter or digit."), code="no_letter")
    if _has_stray_marks(name):
        message = _("A name cannot hold loose or piled-up accents.")
        raise ValidationError(message, code="accents")


def _drawn(name: str) -> str:
    return tidy(name).translate(_JOINERS)


def _has_stray_marks(name: str) -> bool:
    """Loose or piled accents would cover nearby text. UTS #39 allows four on a letter."""
    kinds = "".join(map(unicodedata.category, unicodedata.normalize("NFD", name)))
    return bool(re.search("(^|Zs)M|(M[ne]){5}", kinds))


def _is_visible(name: str) -> bool:
    try:
        _NICKNAME.enforce(name.translate(_LONE_JAMO))
    except UnicodeError:
        return False
    return _BLANKS.isdisjoint(name)
