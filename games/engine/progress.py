"""Starting and ending games and matches (rules 9, 10, 13, 30 and 31)."""

from . import events as e
from .armies import Army, best_army
from .cards import in_order, without
from .commands import Start
from .deck import HAND_SIZE
from .draft import Draft
from .refusals import Refusal, Refused, require
from .rules import Victory
from .scoring import game_points, goal_reached
from .state import Ending, GameResult, Intermission

TURN_LIMIT = 200
VOID_LIMIT = 2


def start(draft: Draft, command: Start) -> None:
    rules = draft.state.rules
    seats = range(rules.seats)
    require(all(seat in seats for seat in command.bots), Refusal.NO_SUCH_SEAT)
    require(len(command.ear_hair) in (0, rules.seats), Refusal.NO_SUCH_SEAT)
    boasts = command.ear_hair or (0,) * rules.seats
    hairiest = [seat for seat in seats if boasts[seat] == max(boasts)]
    draft.emit(e.Began(rules, command.bots, draft.shuffled(hairiest, "starter")[0]))
    deal(draft)


def deal(draft: Draft) -> None:
    state = draft.state
    require(isinstance(state.phase, Intermission), Refusal.GAME_IN_PLAY)
    cards = draft.shuffled(state.rules.deck.cards, "deal")
    dealt = HAND_SIZE * state.rules.seats
    hands = tuple(in_order(cards[at : at + HAND_SIZE]) for at in range(0, dealt, HAND_SIZE))
    draft.emit(e.Dealt(state.games_won + 1, state.starter, hands, cards[dealt:]))


def ready(draft: Draft, seat: int) -> None:
    phase = draft.state.phase
    if not isinstance(phase, Intermission):
        raise Refused(Refusal.GAME_IN_PLAY)
    require(seat not in phase.ready, Refusal.ALREADY_READY)
    draft.emit(e.Readied(seat))
    _deal_if_all_ready(draft)


def declare(draft: Draft, seat: int) -> None:
    army = best_army(draft.hand(seat), draft.state.rules.deck)
    if army is None:
        raise Refused(Refusal.NO_ARMY)
    win(draft, seat, army)


def win(draft: Draft, seat: int, army: Army) -> None:
    """The seat holds this army and one card more."""
    state = draft.state
    (face_down,) = without(draft.hand(seat), *army.cards)
    hands = tuple(army.cards if s == seat else p.hand for s, p in enumerate(state.players))
    points, wins = game_points(state, seat, army), state.rules.deck.prizes.of(army.kind).wins
    draft.emit(e.GameWon(GameResult(seat, army, hands, points, wins), face_down))
    if goal_reached(draft.state):
        draft.emit(e.Ended(Ending.VICTORY))


def call_time(draft: Draft) -> None:
    """Between games this ends the match, unless the last game was void and must be replayed."""
    state = draft.state
    require(state.rules.goal.victory is Victory.TIMED and not state.time_is_up, Refusal.NOT_TIMED)
    draft.emit(e.TimeCalled())
    if state.last_game:
        draft.emit(e.Ended(Ending.VICTORY))


def void_if_too_long(draft: Draft) -> None:
    """Call this whenever a turn ends without a winner."""
    if draft.state.turn >= TURN_LIMIT:
        void(draft)


def void(draft: Draft) -> None:
    draft.emit(e.GameVoided())
    if draft.state.voids_in_a_row >= VOID_LIMIT:
        draft.emit(e.Ended(Ending.VOID_GAMES))


def resign(draft: Draft, seat: int) -> None:
    require(seat not in draft.state.resigned, Refusal.RESIGNED)
    draft.emit(e.Resigned(seat))
    state = draft.state
    only_bots_left = not state.people and not state.away
    if only_bots_left or len(state.resigned) == state.rules.seats - 1:
        draft.emit(e.Ended(Ending.RESIGNATION))
    else:
        _deal_if_all_ready(draft)


def stand_in(draft: Draft, seat: int) -> None:
    if seat in draft.state.people:
        draft.emit(e.StoodIn(seat))
        _deal_if_all_ready(draft)


def _deal_if_all_ready(draft: Draft) -> None:
    phase, people = draft.state.phase, draft.state.people
    if isinstance(phase, Intermission) and people and all(s in phase.ready for s in people):
        deal(draft)
