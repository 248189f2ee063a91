"""Why a command is turned down. Programs rely on the codes, so they never change."""

from enum import StrEnum


class Refusal(StrEnum):
    NOT_STARTED = "not_started"
    ALREADY_STARTED = "already_started"
    MATCH_OVER = "match_over"
    NO_SUCH_SEAT = "no_such_seat"
    BETWEEN_GAMES = "between_games"
    GAME_IN_PLAY = "game_in_play"
    NOT_YOUR_TURN = "not_your_turn"
    DRAW_FIRST = "draw_first"
    ALREADY_DRAWN = "already_drawn"
    SWAP_PENDING = "swap_pending"
    NO_SWAP = "no_swap"
    WINDOW_OPEN = "window_open"
    WINDOW_CLOSED = "window_closed"
    NOTHING_TO_CLAIM = "nothing_to_claim"
    OWN_DISCARD = "own_discard"
    CARD_NOT_HELD = "card_not_held"
    JUST_CLAIMED = "just_claimed"
    NOT_AN_ATTACK = "not_an_attack"
    BAD_VICTIM = "bad_victim"
    BAD_GIFT = "bad_gift"
    NO_ARMY = "no_army"
    ALREADY_READY = "already_ready"
    RESIGNED = "resigned"
    NOT_AWAY = "not_away"
    MUST_DRAW = "must_draw"
    NOT_TIMED = "not_timed"


class Refused(Exception):
    """A command was not allowed, and changed nothing."""

    def __init__(self, code: StrEnum) -> None:
        super().__init__(code.value)
        self.code = code


def require(condition: object, otherwise: StrEnum) -> None:
    if not condition:
        raise Refused(otherwise)
