"""What the loads need stored beforehand. It runs in `Site.call`'s process."""

from functools import cache
from random import Random

from django.contrib.auth.hashers import make_password
from django.db import transaction

from accounts.models import User
from benchmarks.rig import Player, seating
from games import bots, clock
from games.engine import view
from games.engine.commands import Abort
from games.matches import play, store
from games.models import Match, Tournament
from games.referee import Order
from games.rooms import waiting

PASSWORD = "a crowd at the door"
LONG_MATCH_EVENTS = 6300


def people_with_passwords(count: int) -> list[Player]:
    people = seating.make_players(count)
    User.objects.filter(pk__in=[each.user_id for each in people]).update(password=_hashed())
    return people


@cache
def _hashed() -> str:
    return make_password(PASSWORD)


def long_match(players: list[Player]) -> str:
    """Played as Sensible bots would, and stopped when it is long enough."""
    table = seating.start_table(players, 0, bytes(32), {"victory_figure": 20})
    with transaction.atomic():
        match, rng = Match.objects.select_for_update().get(pk=table.id), Random(0)
        referee = store.referee_for(match, clock.now())
        while referee.duty and referee.state.sequence < LONG_MATCH_EVENTS:
            if referee.waits:
                seat, window = min(referee.waits), referee.timing.window
                seen = view(referee.state, seat)
                move = bots.answer(seen) if seen.window_open else bots.choose(seen, rng)
                order_id, token = f"{rng.getrandbits(64):x}", window.token if window else ""
                referee.now += 200  # or a claim would be a false start
                referee.receive(seat, Order(id=order_id, step=seen.step, token=token, move=move))
            else:
                referee.now = referee.duty.due
            referee.catch_up()
        referee.apply(Abort())
        store.commit(match, referee)
    return table.id


def open_table(host: Player, title: str) -> None:
    waiting.open_table(User.objects.get(pk=host.user_id), Match(title=title))


def clear() -> None:
    """So that one load leaves nothing running beside the next."""
    User.objects.update(seen_at=None)
    Tournament.objects.update(status=Tournament.Status.OVER)
    for match_id in Match.objects.filter(status=Match.Status.PLAYING).values_list("pk", flat=True):
        play.call(match_id, Abort())
    Match.objects.filter(status=Match.Status.WAITING).delete()
