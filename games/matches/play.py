"""Deciding a move: `rule_on` for both ways, and `submit`, which is the way through the database.

The other way, from memory, is `games.live.tables`.
"""

from collections.abc import Callable
from datetime import datetime, timedelta

from games import clock
from games.engine import Refusal, Refused
from games.engine.commands import Command
from games.models import Match
from games.referee import BotSpeed, Order, OrderRefusal, Referee, Reflex
from games.referee.duties import Task

from . import lost_servers, outages, store
from .refusals import RoomRefusal

# Each lost attempt is another writer's success, so eight seats never need this many.
_ATTEMPTS = 40

Act = Callable[[Referee], None]


def submit(
    match_id: str,
    seat: int | None = None,
    order: Order | None = None,
    *,
    reflex: Reflex | None = None,
    received_at: datetime | None = None,
) -> None:
    """Do whatever is overdue, then carry out the seat's order, if there is one.

    Raise `Refused` if the order is not allowed. Bots and timeouts come through here with no
    order: they are what is overdue. Calling it twice, or late, is harmless.
    """
    _retry(match_id, received_at or clock.now(), receiving(seat, order, reflex))


def receiving(seat: int | None, order: Order | None, reflex: Reflex | None) -> Act | None:
    if order is None:
        return None

    def receive(referee: Referee) -> None:
        if seat is None:
            raise Refused(OrderRefusal.NOT_SEATED)
        referee.receive(seat, order, reflex)

    return receive


def rule_on(referee: Referee, act: Act | None) -> Refused | None:
    """Every move is decided here. A refusal is returned, as what fell due must still be stored."""
    referee.catch_up()
    if act is None:
        return None
    try:
        act(referee)
    except Refused as refused:
        return refused
    finally:
        referee.catch_up()
    return None


def call(match_id: str, command: Command) -> None:
    """As `submit`, for what the site itself decides: a moderator's call, or a departure."""
    _retry(match_id, clock.now(), lambda referee: referee.apply(command))


def set_holiday(match_id: str, seat: int, span: timedelta) -> None:
    """Stop a seat's clocks for this long, or with no time at all start them again."""
    ms = span // store.MILLISECOND
    _retry(match_id, clock.now(), lambda referee: referee.set_holiday(seat, referee.now + ms))


def set_bot_speed(match_id: str, seat: int, speed: BotSpeed) -> None:
    _retry(match_id, clock.now(), lambda referee: referee.set_bot_speed(seat, speed))


def _retry(match_id: str, at: datetime, act: Act | None) -> None:
    for _ in range(_ATTEMPTS):
        try:
            return _attempt(match_id, at, act)
        except store.Overtaken:
            continue
    raise Refused(OrderRefusal.TRY_AGAIN)


def _attempt(match_id: str, at: datetime, act: Act | None) -> None:
    match = Match.objects.filter(pk=match_id).first()
    at = min(at, clock.now())  # the clock may have been set back since it came
    overdue = match is not None and match.deadline is not None and match.deadline <= at
    if act is None and (not overdue or outages.ongoing()):
        return  # in an outage nobody can reach the table, so nobody is late
    if match is None:
        raise Refused(RoomRefusal.TABLE_GONE)
    if match.status == Match.Status.WAITING:
        raise Refused(Refusal.NOT_STARTED)
    assert match.moved_at
    stood_still = overdue or outages.could_lie_between(match.moved_at, at)
    if act is not None and stood_still:
        outages.end_any()
    # Time may have been given back since the row was read; if so, the commit will notice.

    referee = store.referee_for(match, at)
    if overdue and _may_be_cut_off(match, referee):
        if act is None:
            return
        lost_servers.hold_clock(match, until=at)
        raise store.Overtaken
    refusal = rule_on(referee, act)
    store.commit(match, referee)
    if refusal:
        raise refusal


def _may_be_cut_off(match: Match, referee: Referee) -> bool:
    """Whether the player who is about to time out may have lost their server."""
    duty, seat = referee.duty, referee.state.awaited
    if match.turn_hours or seat is None or not duty or duty.task is not Task.TIME_OUT:
        return False
    return lost_servers.may_have_cut_off(match, seat)
