"""Adding up a pad, by playing its lines through the engine. No Django."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from games import engine
from games.engine import Army, ArmyKind, Card, Cards, Ending, Rules, Victory, events, progress
from games.engine.deck import HAND_SIZE
from games.engine.draft import Draft
from games.engine.scoring import ARMY_SCORES
from games.engine.state import Over

from .lines import Call, Face, Left, Line, Won

_FACE_DOWN = Card.POTION  # Nobody sees a declarer's sixth card, so any will do.
_NO_CHANCE = engine.Chance(bytes(32))  # People shuffle a real deck, so this is never asked.


class Flaw(StrEnum):
    NO_ARMY = "no_army"
    TOO_MANY = "too_many"  # of one card, for the deck
    SHORT_HAND = "short_hand"
    IMPOSSIBLE = "impossible"  # at this table, such as a win for a seat that it does not have


@dataclass
class Fault(Exception):
    flaw: Flaw
    seat: int | None = None
    face: Face | None = None


class Needs(NamedTuple):
    """Whose cards must be written down after a game."""

    army: bool
    losers: bool


@dataclass(frozen=True)
class Total:
    """How the match stands after one line."""

    standings: tuple[engine.Standing, ...]  # best first
    ending: Ending | None
    starter: int | None  # Before the first win, the players' ears decide.
    game: engine.GameResult | None = None  # if the line is a game won
    fault: Fault | None = None  # Then the line was not counted.


def needs(rules: Rules) -> Needs:
    victory, prizes = rules.goal.victory, rules.deck.prizes
    wins = {prizes.of(kind).wins for kind in ArmyKind if prizes.count(kind)}
    army = victory in ARMY_SCORES or len(wins) > 1
    return Needs(army, losers=victory is Victory.LOWEST_SCORE)


def add_up(rules: Rules, lines: Sequence[Line]) -> Total:
    return [_total(engine.new_match(rules)), *running_totals(rules, lines)][-1]


def running_totals(rules: Rules, lines: Sequence[Line]) -> Iterator[Total]:
    """One for each line, as far as the one that ends the match or cannot be right."""
    draft = Draft(engine.new_match(rules), _NO_CHANCE)
    for line in lines:
        try:
            _play(draft, line)
        except Fault as fault:
            yield _total(draft.state, fault=fault)
            return
        yield _total(draft.state, draft.state.last_game if isinstance(line, Won) else None)
        if isinstance(draft.state.phase, Over):
            return


def _total(
    state: engine.State, game: engine.GameResult | None = None, fault: Fault | None = None
) -> Total:
    ending = state.phase.ending if isinstance(state.phase, Over) else None
    # If the last winner has gone, the turn passes on as any other would.
    clockwise = (state.starter, *state.rules.rivals_of(state.starter))
    staying = (seat for seat in clockwise if seat not in state.resigned)
    starter = next(staying) if state.games_won and not ending else None
    return Total(engine.standings(state), ending, starter, game, fault)


def _play(draft: Draft, line: Line) -> None:
    seats = draft.state.rules.seats
    if not isinstance(line, Call) and line.seat >= seats:
        raise Fault(Flaw.IMPOSSIBLE)
    try:
        match line:
            case Won():
                _win(draft, line)
            case Left():
                progress.resign(draft, line.seat)
            case Call(type="void"):
                progress.void(draft)
            case Call(type="time"):
                _deal(draft, [()] * seats)  # A pad takes it that there is always a game in hand.
                progress.call_time(draft)
            case Call():
                draft.emit(events.Ended(Ending.OUT_OF_TIME))
    except engine.Refused:
        raise Fault(Flaw.IMPOSSIBLE) from None


def _win(draft: Draft, line: Won) -> None:
    state, winner = draft.state, line.seat
    deck, needed = state.rules.deck, needs(state.rules)
    if len(line.hands) > state.rules.seats:
        raise Fault(Flaw.IMPOSSIBLE)
    written = [*line.hands, *[()] * (state.rules.seats - len(line.hands))]
    for seat, hand in enumerate(written):
        if not (needed.army if seat == winner else needed.losers):
            written[seat] = ()
        elif len(hand) < HAND_SIZE and (hand or seat == winner or seat not in state.resigned):
            raise Fault(Flaw.SHORT_HAND, seat)
    if not all(isinstance(face, Card) for face in written[winner]):
        raise Fault(Flaw.NO_ARMY, winner)

    hands = _from_deck(deck, written)
    if hands[winner]:
        army = engine.best_combination(hands[winner], deck)
        if army is None:
            raise Fault(Flaw.NO_ARMY, winner)
    else:  # Every army is worth the same here.
        army = Army(next(filter(deck.prizes.count, ArmyKind)), 0, ())
    hands[winner] += (_FACE_DOWN,)
    _deal(draft, hands)
    progress.win(draft, winner, army)


def _from_deck(deck: engine.Deck, written: Sequence[Sequence[Face]]) -> list[Cards]:
    """Take these hands out of one deck. A bare number is any card of it that nobody has named."""
    if not any(written):
        return [()] * len(written)
    left = Counter(deck.cards)
    hands: list[Cards] = [()] * len(written)
    faces = [(seat, face) for seat, hand in enumerate(written) for face in hand]
    for seat, face in sorted(faces, key=lambda each: isinstance(each[1], int)):
        fitting = [face] if isinstance(face, Card) else [Card(f"{r}{face}") for r in engine.Race]
        card = next((each for each in fitting if left[each]), None)
        if card is None:
            raise Fault(Flaw.TOO_MANY, seat, face)
        left[card] -= 1
        hands[seat] += (card,)
    return hands


def _deal(draft: Draft, hands: Sequence[Cards]) -> None:
    """The engine is dealt the hands that the real game ended with."""
    state = draft.state
    draft.emit(events.Dealt(state.games_won + 1, state.starter, tuple(hands), ()))
