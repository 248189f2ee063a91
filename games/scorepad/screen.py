"""What the pad's page is told, so that its scripts need no rule, even with the network cut."""

from dataclasses import asdict
from typing import Any

from accounts.names import MAX_TYPED_LENGTH
from games.engine import HOUSES, Card, Deck, Goal, Race, Rules, Victory, parse_cards
from games.engine.cards import NUMBERS
from games.engine.deck import HAND_SIZE
from games.engine.rules import ALLOWED_FIGURES, PRINTED_FIGURES, SEAT_COUNTS
from games.engine.state import is_undecided
from games.models.choices import FIGURES, VICTORIES
from games.rooms.houses import NAMED
from games.wording import cards, houses

from . import adding
from .lines import MOST_LINES

PORTRAITS = parse_cards("H7 D6 E11 O4 B12 E3 O9 H5")  # one for each seat


def terms(rules: Rules) -> dict[str, Any]:
    """The page sends `rules` back with its lines, and draws from the rest."""
    faces = {face for card in rules.deck.cards for face in (card.value, str(card.number))}
    return {"rules": asdict(rules), "needs": adding.needs(rules)._asdict(), "faces": sorted(faces)}


def page() -> dict[str, Any]:
    # The printed rules do not list the race cards, so a real box may hold two of each.
    double = Deck(copies=2)
    decks = {NAMED[key].name: house.deck for key, house in HOUSES.items()}
    decks[houses.deck_text(double)] = double
    offers = {
        victory: [terms(Rules(2, Goal.printed(victory), deck)) for deck in decks.values()]
        for victory in Victory
    }
    return {
        "setup": {"offers": offers, "handSize": HAND_SIZE, "mostLines": MOST_LINES},
        "victories": [
            (each, VICTORIES[each], FIGURES[each], PRINTED_FIGURES[each], ALLOWED_FIGURES[each])
            for each in Victory
        ],
        "decks": list(decks),
        "seat_counts": SEAT_COUNTS,
        "portraits": PORTRAITS,
        "longest_name": MAX_TYPED_LENGTH,
        "slots": range(HAND_SIZE),
        "units": [Card(f"{race}{number}") for race in Race for number in NUMBERS],
        "numbers": NUMBERS,
        "specials": list(cards.SPECIALS),
        "potion": Card.POTION,
        "armies": cards.ARMIES,
    }


def total(found: adding.Total) -> dict[str, Any]:
    game, fault = found.game, found.fault
    by_seat = sorted(found.standings, key=lambda each: each.seat)
    return {
        "seats": [(each.place, each.wins, each.score) for each in by_seat],
        "ending": found.ending,
        "level": is_undecided(found.ending, (each.place for each in by_seat)),
        "starter": found.starter,
        "points": game and game.points,
        "army": game.army.kind if game and game.army.cards else None,
        "fault": fault and asdict(fault),
    }
