"""Names that would pass for a bot, for staff or for a deleted account."""

import re
import unicodedata
from functools import cache

from django.conf import settings
from django.utils import translation

from . import lookalikes

BOT_NAMES_BY_LEVEL = {  # one a seat
    1: ("Dumpling", "Turnip", "Snooze", "Puddle", "Noddy", "Bumble", "Mudge", "Yawn"),
    2: ("Grub", "Thistle", "Borin", "Mab", "Ulfa", "Pike", "Snag", "Wick"),
    3: ("Vex", "Nightshade", "Grimald", "Sleet", "Morwen", "Stoat", "Hemlock", "Skarn"),
}
BOT_NAMES = BOT_NAMES_BY_LEVEL[2]  # the usual level's

# Each list is matched more loosely than the last, so Abbot, Stafford and Padmini are all free.
_WHOLE_NAMES = (
    *(name for names in BOT_NAMES_BY_LEVEL.values() for name in names),
    *("Frenetic Village", "system", "support", "official", "anonymous", "deleted"),
    *("sistema", "soporte", "oficial", "anónimo", "시스템", "고객센터", "공식", "익명"),
)
_WORDS = ("bot", "mod", "mods", "staff", "봇")
_STARTS_AND_ENDS = (
    *("admin", "administrator", "moderator", "moderation", "superuser"),
    *("administrador", "administradora", "moderador", "moderadora", "moderación"),
    *("관리자", "운영자", "운영진", "운영팀", "어드민", "모더레이터", "스태프"),
)


def is_reserved(name: str) -> bool:
    whole, words = _bare(name), set(map(_bare, _words(name)))
    titles = tuple(map(_bare, _STARTS_AND_ENDS))
    return (
        whole in _whole_names()
        or not {whole, *words}.isdisjoint(map(_bare, _WORDS))
        or any(word.startswith(titles) or word.endswith(titles) for word in (whole, *words))
    )


@cache
def _whole_names() -> frozenset[str]:
    taken = list(_WHOLE_NAMES)
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            taken.append(translation.gettext("Former player"))
    return frozenset(map(_bare, taken))


def _words(name: str) -> list[str]:
    """Split both ways, as a digit may be a letter (M0d Ada) or a gap (Mod2)."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", name)
    return [*re.split(r"[\W_]+", name), *re.split(r"[\W\d_]+", spaced)]


def _bare(text: str) -> str:
    """Its outline, without accents, spaces or punctuation."""
    letters = "".join(filter(str.isalnum, lookalikes.outline(text)))
    return unicodedata.normalize("NFC", letters)
