from datetime import datetime, timedelta

from django import template
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from games import clock
from games.engine import ArmyKind, Card, parse_cards
from games.models import Match
from games.screens import cards, log, options

register = template.Library()

register.filter("picture", cards.picture)
register.filter("portrait", cards.portrait)
register.filter("card_name", cards.card_name)
register.filter("chip", cards.chip)
register.filter("player", log.player)
register.filter("seconds", log.seconds)
register.filter("options", options.option_texts)


@register.filter
def army_name(kind: ArmyKind) -> str:
    return str(cards.ARMIES[kind])


@register.filter("cards")
def as_cards(notation: str) -> tuple[Card, ...]:
    return parse_cards(notation)


@register.filter
def ago(moment: datetime) -> str:
    """Relative, because the site does not know its reader's time zone."""
    now = clock.now()
    if now - moment < timedelta(minutes=1):
        return _("just now")
    return _("{time} ago").format(time=timesince(moment, now, depth=1))


@register.filter
def duration(match: Match) -> str:
    return options.duration_text(match.rules)
