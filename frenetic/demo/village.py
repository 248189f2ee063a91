"""Filling an empty site with villagers and their past, through the services that players use."""

from contextlib import AbstractContextManager
from datetime import datetime, timedelta
from random import Random
from unittest.mock import patch

from django.db import transaction

from accounts.models import User
from games import bots, clock
from games.clubs import founding, membership
from games.engine import view
from games.matches import settlement, store
from games.models import ChatMessage, Club, Match, Report, Tournament
from games.models.series import EVERY_TABLE
from games.moderation import reports, staff
from games.people import chat, friends
from games.referee import Order, Referee
from games.rooms import invitations
from games.seasons import organising as seasons
from games.tournaments import by_name, organising, real_tables, running

from . import tables
from .villagers import (
    ADMIN,
    GRUMBLEWICK,
    MODERATOR,
    MOSSBEARD,
    PASSWORD,
    PICKLEAXE,
    RIVALS,
    WOBBLEHELM,
    YOU,
    named,
)

PAST_MATCHES = 12
PAST_NIGHTS = 3


@transaction.atomic
def seed() -> None:
    """Does nothing to a site that has anyone in it."""
    if User.objects.exists():
        return
    store.bot_rng.seed(0)
    _move_in()
    rng = Random(0)
    for days in range(PAST_MATCHES, 0, -1):
        with _at(clock.now() - timedelta(days=days)):
            _play_rated_match([YOU, *rng.sample(RIVALS, 1 + days % 3)], rng)
    _play_over_days(rng)
    _run_a_club(Random(0))
    tables.keep()
    _gossip()


def _move_in() -> None:
    joined = clock.now() - timedelta(days=PAST_MATCHES + 1)
    for name in (YOU, *RIVALS, MODERATOR):
        User.objects.create_user(name, password=PASSWORD, date_joined=joined)
    staff.appoint(User.objects.create_superuser(ADMIN, password=PASSWORD), named(MODERATOR))
    for name in (MOSSBEARD, PICKLEAXE, WOBBLEHELM):
        friends.ask(named(name), named(YOU))
    for name in (MOSSBEARD, PICKLEAXE):
        friends.accept(named(YOU), named(name))


def _play_rated_match(names: list[str], rng: Random) -> None:
    match = tables.open_for(*names, rated=True, victory_figure=rng.choice([1, 1, 2]))
    tables.deal(match)
    match.refresh_from_db()
    referee = store.referee_for(match, clock.now())
    while referee.duty:
        _move(referee, rng)
    with _at(match.moment(referee.now)):
        store.commit(match, referee)
        chat.say(match, named(names[-1]), phrase=ChatMessage.Phrase.GOOD_GAME)
        settlement.settle(match.id)


def _play_over_days(rng: Random) -> None:
    """Make a match over days that is a few turns in, and is waiting for you."""
    match = tables.open_for(
        YOU, PICKLEAXE, title="Pigeon post", victory_figure=2, turn_hours=168, seat_count=3
    )
    # It is dealt early, since a full table would deal itself from a random seed.
    tables.deal(match)
    match.refresh_from_db()
    referee = store.referee_for(match, clock.now())
    while referee.state.turn < 2 or referee.state.awaited != 0:
        _move(referee, rng, thinking_ms=0)
    store.commit(match, referee)
    chat.say(match, named(PICKLEAXE), "No hurry. The pigeon needs a rest.")


def _run_a_club(rng: Random) -> None:
    """Its past nights were played with real cards, and the next is tomorrow."""
    club = founding.found(named(YOU), Club(name="The Muddy Boot", joining=Club.Joining.OPEN))
    for name in RIVALS:
        membership.join(club.id, named(name))
    plan = {"club": club, "title": "Boot night", "round_count": 1, "has_final": False}
    plan["options"] = {"seat_count": 4}
    for number in range(PAST_NIGHTS, 0, -1):
        with _at(clock.now() - timedelta(days=4 * number)):
            night = organising.create(named(YOU), Tournament(real_table_count=EVERY_TABLE, **plan))
            by_name.add(night.id, [YOU, *RIVALS, "Granny Moss", "Old Tom", "Nettle"])
            organising.start_round(night.id, 1)
            running.run(night.id)
            for table in real_tables.owed(night):
                real_tables.send_in(table.id, named(YOU), rng.sample(range(1, 5), 4))
            running.run(night.id)
    seasons.store(seasons.suggested(club))
    tomorrow = clock.now().replace(hour=19, minute=0, second=0) + timedelta(days=1)
    organising.create(named(YOU), Tournament(starts_at=tomorrow, **plan), weekly=True)


def _gossip() -> None:
    room = Match.objects.get(title=tables.WAITING_TITLE)
    chat.say(room, named(MOSSBEARD), "Pull up a stump!")
    invitations.invite(room.id, named(MOSSBEARD), YOU)
    live = Match.objects.get(title=tables.LIVE_TITLE)
    chat.say(live, named(YOU), phrase=ChatMessage.Phrase.GOOD_LUCK)
    spam = chat.say(live, named(GRUMBLEWICK), "CHEAP TROLL SOCKS! Ask me how! CHEAP TROLL SOCKS!")
    reports.report_message(named(WOBBLEHELM), spam, Report.Category.SPAM, "Socks again.")


def _move(referee: Referee, rng: Random, thinking_ms: int = 600) -> None:
    """Make a bot's move for someone whose turn it is. If nobody is awaited, let time pass."""
    assert referee.duty
    if referee.waits:
        seat = rng.choice(sorted(referee.waits))
        seen, window = view(referee.state, seat), referee.timing.window
        move = bots.answer(seen) if seen.window_open else bots.choose(seen, rng)
        referee.now += thinking_ms
        order_id, token = f"{rng.getrandbits(64):x}", window.token if window else ""
        referee.receive(seat, Order(id=order_id, step=seen.step, token=token, move=move))
    else:
        referee.now = referee.duty.due
    referee.catch_up()


def _at(moment: datetime) -> AbstractContextManager[object]:
    return patch.object(clock, "now", lambda: moment)
