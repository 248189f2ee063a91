from django import template

from games.engine import ArmyKind, Card, parse_cards
from games.models import Match
from games.screens import cards, log, options

register = template.Library()

register.filter("picture", cards.picture)
register.filter("card_name", cards.card_name)
register.filter("chip", cards.chip)
register.filter("player", log.player)
register.filter("options", options.option_texts)


@register.filter
def army_name(kind: ArmyKind) -> str:
    return str(cards.ARMIES[kind])


@register.filter("cards")
def as_cards(notation: str) -> tuple[Card, ...]:
    return parse_cards(notation)


@register.filter
def duration(match: Match) -> str:
    return options.duration_text(match.rules)
