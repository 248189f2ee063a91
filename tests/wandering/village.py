"""The site that is wandered: who lives there at first, its clock, and its background jobs."""

import logging
import secrets
import sys
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from random import Random
from unittest.mock import patch

import time_machine
from celery import current_app
from django.contrib.auth.models import Group
from django.core import mail
from django.core.cache import cache
from django.db import connection, transaction
from django.db.models import Min
from django.test import override_settings
from django.utils import timezone, translation

from accounts.models import Block, Friendship
from games import clock, tasks
from games.background import web_process
from games.matches import outages, store
from games.models import Delivery, Match, Notification, Pulse, Tournament
from games.notifications import email
from games.rates import counting
from games.rooms import waiting
from games.solo import daily, rush
from games.tournaments import dealing
from tests.accounts.steps import confirmed_user
from tests.tables import sanction
from tests.webhooks.messenger import messenger

from . import sockets
from .pages import ADDRESS
from .people import Person

START = datetime(2030, 1, 1, 18, tzinfo=UTC)
PLAYERS = ("Ada", "Bo", "Cy", "Dee", "Flo")  # Ada has blocked Flo, and is Bo's friend
BANNED, MODERATOR, OWNER = "Gil", "Mo", "Oona"
LOGGED_OUT = "Hal"  # has an account, and a new phone
NEWCOMERS = ("Ivy", "Jo", "Kit")

SWEEP = timedelta(seconds=1)
TIDY = timedelta(minutes=10)
PHONES_PUT_DOWN = timedelta(minutes=2)  # over a longer wait, nobody keeps a page open
_REMEMBER_ROWS = ("games.history", "games.lobby", "games.solo", "games.tournaments")


class Village:
    """A context manager, for an empty database."""

    def __init__(self):
        self.people = []
        self.users = {}  # who each person is logged in as, as of the last step
        self.version = 0  # counts whatever may have made a page stale
        self.writes = 0  # counts the statements that may have changed the database
        self.errors = []  # logged since the last step
        self.luck = Random(0)  # the site's own: its ids, codes and shuffles
        self.before_mailing = lambda story: None
        self._jobs = []

    def __enter__(self):
        with ExitStack() as stack:
            self._time = stack.enter_context(time_machine.travel(START, tick=False))
            self.messenger = stack.enter_context(messenger())
            for stand_in in self._stand_ins():
                stack.enter_context(stand_in)
            listener = logging.Handler(logging.ERROR)
            listener.emit = self.errors.append
            logging.getLogger().addHandler(listener)
            stack.callback(logging.getLogger().removeHandler, listener)
            _forget_the_last_village()
            self._tidied_at = START
            self._move_in()
            self._leaving = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._leaving.close()

    def __getitem__(self, name):
        return next(person for person in self.people if person.name == name)

    def _stand_ins(self):
        prepare = email.prepare

        def prepare_in_sight(story):
            if sending := prepare(story):
                self.before_mailing(story)
            return sending

        def count_writes(execute, sql, *rest):
            self.writes += not sql.startswith("SELECT")
            return execute(sql, *rest)

        return (
            connection.execute_wrapper(count_writes),
            override_settings(
                SITE_URL=ADDRESS, EMAIL_URL_IS_SET=True, SECRET_KEY="the same on every run"
            ),
            override_settings(WEBHOOK_SERVICES=[self.messenger.origin]),
            patch.object(web_process, "run_job", lambda *job: self._jobs.append(job)),
            patch.object(email, "prepare", prepare_in_sight),
            patch.object(secrets, "choice", self.luck.choice),
            patch.object(secrets, "token_bytes", lambda size=None: self.luck.randbytes(size or 32)),
            patch.object(waiting, "new_seed", lambda: self.luck.randbytes(32)),
            patch("accounts.guests.Random", lambda seed=None: Random(seed or self.luck.random())),
        )

    def _move_in(self):
        self.people = [
            Person(name) for name in (*PLAYERS, BANNED, MODERATOR, OWNER, LOGGED_OUT, *NEWCOMERS)
        ]
        accounts = {}
        for person in self.people[: -len(NEWCOMERS)]:
            rights = {"is_staff": person.name in (MODERATOR, OWNER)}
            rights["is_superuser"] = person.name == OWNER
            accounts[person.name] = confirmed_user(person.name, person.address, **rights)
            if person.name != LOGGED_OUT:
                person.browser.force_login(accounts[person.name])
        accounts[MODERATOR].groups.add(Group.objects.get(name="Moderators"))
        Block.objects.create(blocker=accounts["Ada"], blocked=accounts["Flo"])
        Friendship.objects.create(asker=accounts["Ada"], asked=accounts["Bo"])
        sanction(BANNED, "ban")
        self.take_a_census()

    def take_a_census(self, people=None):
        for person in people or self.people:
            self.users.pop(person, None)
            if user := person.user():
                self.users[person] = user
        self.users = {each: self.users[each] for each in self.people if each in self.users}

    @contextmanager
    def as_if(self):
        """Whatever happens inside is undone, so that the walk goes on as it would have."""
        bots, now = store.bot_rng.getstate(), clock.now()
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
        store.bot_rng.setstate(bots)
        self._time.move_to(now)

    def after_a_request(self):
        # A request leaves its language and time zone active in this thread.
        translation.deactivate()
        timezone.deactivate()
        self._time.shift(timedelta(milliseconds=1))  # so that no two things happen at once
        self.run_jobs()

    def take_a_moment(self):
        """As long as it takes to react. A claim that came at once would be a false start."""
        self._time.shift(timedelta(milliseconds=400))

    def run_jobs(self):
        while self._jobs:
            name, *arguments = self._jobs.pop(0)
            try:
                current_app.tasks[name].run(*arguments)
            except Exception:
                logging.getLogger(__name__).exception("The job %s failed", name)

    def go_down_for(self, span):
        outages.beat()
        self._time.shift(span)
        outages.beat()
        Pulse.objects.all().delete()  # with no pulse on record, a wait is not taken for an outage
        for person in self.people:
            person.put_the_phone_down()
        self.pass_time(SWEEP)

    def pass_time(self, span):
        """Stop whenever something is due, as the sweep would find it within a second."""
        end, watching = clock.now() + span, span <= PHONES_PUT_DOWN
        self.version += 1
        while (now := clock.now()) < end:
            # A long wait is tidied less and less often, or a month would take 4,000 tidyings.
            tidy_at = self._tidied_at + max(TIDY, self._tidied_at - (end - span))
            stops = [end, tidy_at, *_due_times(), now + sockets.CHECK if watching else end]
            self._time.move_to(min(max(min(stops), now + SWEEP), end))
            if watching:
                sockets.keep_pages_open(self)
            if clock.now() >= min(tidy_at, max(end, self._tidied_at + TIDY)):
                self._tidied_at = clock.now()
                self._jobs.append((tasks.tidy.name,))
            self._jobs.append((tasks.sweep.name,))
            self.run_jobs()
        if not watching:
            for person in self.people:
                person.put_the_phone_down()


def _due_times():
    columns = (
        (Match.objects.filter(status=Match.Status.PLAYING), "deadline"),
        (Tournament.objects, "due_at"),
        (Notification.objects.filter(posted=False), "due_at"),
        (Delivery.objects, "due_at"),
    )
    return filter(None, (rows.aggregate(at=Min(column))["at"] for rows, column in columns))


def _forget_the_last_village():
    """Its tables had the same ids, so nothing that was cached about them may stay."""
    mail.outbox.clear()
    cache.clear()
    counting.limiter().storage.reset()
    for chance in (store.bot_rng, daily.chance, rush.chance, dealing.chance):
        chance.seed(0)
    for name, module in list(sys.modules.items()):
        for each in vars(module).values() if name.startswith(_REMEMBER_ROWS) else ():
            if hasattr(each, "cache_clear"):
                each.cache_clear()
