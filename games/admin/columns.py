"""Cells that several lists share. Each stands on its own, since a phone shows no headings."""

from datetime import datetime

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import Truncator

EXCERPT_LENGTH = 120


def typed(text: str) -> SafeString:
    """A player's words, which must not turn the rest of the row round."""
    return format_html("<bdi>{}</bdi>", Truncator(text).chars(EXCERPT_LENGTH))


def labelled(label: object, text: str) -> SafeString:
    if not text:
        return SafeString()
    return format_html('<span class="cell-label">{}: </span><bdi>{}</bdi>', label, text)


def ago(moment: datetime) -> SafeString:
    return render_to_string("admin/moderation/ago.html", {"moment": moment})
