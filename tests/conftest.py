import gc
import logging
import time
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import partial
from types import SimpleNamespace

import pytest
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.cache import cache
from django.test import Client, TransactionTestCase
from django.utils import timezone, translation

from frenetic import arrivals
from games import background
from games import clock as real_clock
from games.matches import outages, store
from games.rates import counting
from games.rooms import lots, waiting
from games.sockets import limits, quota
from games.solo import daily, rush
from games.tournaments import dealing
from tests import emptying, processes, selection
from tests.accounts.post_office import send_through, smtp_server
from tests.frame_room import with_room
from tests.live_site import LiveSite
from tests.moderation.cases import moderator
from tests.settings import ON_STACK
from tests.sockets.visitor import Visitor, set_heartbeat
from tests.stack import servers
from tests.tables import user


def pytest_addoption(parser):
    parser.addoption("--once", action="store_true", help="run each test on one database, not both")


def pytest_xdist_auto_num_workers(config):
    return 0 if config.option.capture == "no" else None  # `-s` shows nothing from a worker


def pytest_xdist_setupnodes(config, specs):
    """Each worker gets a whole Redis, because pub/sub ignores database numbers."""
    if ON_STACK:
        running = ExitStack()
        config.add_cleanup(running.close)
        for spec in specs:
            spec.env["REDIS_URL"] = running.enter_context(
                servers.redis_server(servers.find_redis())
            )


def pytest_itemcollected(item):
    selection.add_marks(item)
    item.setup, item.runtest = partial(with_room, item.setup), partial(with_room, item.runtest)


def pytest_collection_modifyitems(config, items):
    if ON_STACK and config.args_source is config.ArgsSource.ARGS:
        return  # whatever is asked for by its path
    runs = selection.runs_on_the_stack if ON_STACK else selection.runs_on_sqlite
    wanted = partial(runs, once=config.option.once)
    config.hook.pytest_deselected(items=[item for item in items if not wanted(item)])
    items[:] = filter(wanted, items)


def pytest_collection_finish():
    # Or every full collection would go through all the modules and tests again.
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    processes.may_start = selection.may_start_programs(item)


def pytest_terminal_summary(terminalreporter):
    skips = terminalreporter.stats.get("skipped", [])
    reasons = {skip.longrepr[2] for skip in skips if "browser" in skip.keywords}
    if reasons:
        terminalreporter.write_sep("!", "Browser tests were SKIPPED", yellow=True)
        for reason in sorted(reasons):
            terminalreporter.write_line(reason.removeprefix("Skipped: "))


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        migrated = emptying.every_row()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            TransactionTestCase, "_fixture_teardown", lambda _: emptying.leave_only(migrated)
        )
        yield


class Clock:
    """Time that stands still until a test moves it."""

    def __init__(self):
        self.start = self.now = datetime(2030, 1, 1, tzinfo=UTC)

    def advance(self, ms=0, **span):
        self.now += timedelta(milliseconds=ms, **span)

    def monotonic_ms(self):
        return (self.now - self.start) / timedelta(milliseconds=1)


@pytest.fixture
def clock(monkeypatch):
    stopped = Clock()
    monkeypatch.setattr(real_clock, "now", lambda: stopped.now)
    monkeypatch.setattr(real_clock, "monotonic_ms", stopped.monotonic_ms)
    monkeypatch.setattr(arrivals, "unread_for_ms", lambda line: 0)  # the kernel's clock runs on
    for storage in ("memory", "redis"):  # so that a slow machine cannot outlast a rate limit
        rates_clock = SimpleNamespace(time=lambda: stopped.now.timestamp())
        monkeypatch.setattr(f"limits.storage.{storage}.time", rates_clock)
    return stopped


@pytest.fixture(autouse=True)
def _repeatable(request, monkeypatch, settings):
    monkeypatch.setattr(waiting, "new_seed", lambda: bytes(range(32)))
    monkeypatch.setattr(lots, "draw", lambda count: list(range(count)))
    for chance in (store.bot_rng, daily.chance, rush.chance, dealing.chance):
        chance.seed(0)
    # A request through the test client leaves its language and zone active in this thread.
    translation.deactivate()
    timezone.deactivate()
    cache.clear()
    monkeypatch.setattr(quota, "_quotas", {})
    monkeypatch.setattr(outages, "_own_beat", None)
    counting.limiter().storage.reset()
    if not request.node.get_closest_marker("stack"):
        settings.EMBEDDED = True  # only the stack tests have a Celery worker


@pytest.fixture
def inbox(settings):
    with smtp_server() as inbox:
        send_through(settings, f"smtp://{inbox.address}")
        yield inbox


@pytest.fixture(scope="session")
def _daphne():
    site = LiveSite()
    yield site
    site.shut_down()


@pytest.fixture
def site(_daphne, transactional_db, clock, caplog):
    """The real site on a loopback port, in this process so that it shares the stopped clock."""
    yield _daphne
    _daphne.quieten()
    errors = [r for r in caplog.get_records("call") + caplog.records if r.levelno >= logging.ERROR]
    assert [error for error in errors if not _is_a_clients(error)] == []


def _is_a_clients(record):
    """The tests' own clients share this process, and may complain when they are cut off."""
    is_playwrights = record.name == "asyncio" and "playwright" in record.getMessage()
    return is_playwrights or record.name == "websockets.client"


@pytest.fixture
def visit(site, monkeypatch):
    # No heartbeat, which could hide a message that was never sent.
    set_heartbeat(monkeypatch, 3600)
    with ExitStack() as stack:
        yield Visitor(site, stack)


@pytest.fixture
def heartbeat(visit, monkeypatch):
    set_heartbeat(monkeypatch, 0.02)
    monkeypatch.setattr(limits, "MAX_UNANSWERED_PINGS", 10**6)


@pytest.fixture
def later(monkeypatch):
    """Moves the clocks that Django and allauth read, which are not the game's."""

    def advance(**span):
        step, seconds, now = timedelta(**span), time.time, PasswordResetTokenGenerator._now
        monkeypatch.setattr(time, "time", lambda: seconds() + step.total_seconds())
        monkeypatch.setattr(PasswordResetTokenGenerator, "_now", lambda self: now(self) + step)
        monkeypatch.setattr(timezone, "now", lambda before=timezone.now: before() + step)

    return advance


@pytest.fixture
def browser_of(db, clock):
    def log_in(name):
        client = Client(raise_request_exception=False)
        client.force_login(user(name))
        return client

    return log_in


@pytest.fixture
def ada(browser_of):
    return browser_of("Ada")


@pytest.fixture
def mod(browser_of):
    """A member of the Moderators group, with no other rights."""
    return browser_of(moderator().username)


@pytest.fixture
def staff(client, db, clock):
    client.force_login(user("Keeper", is_staff=True, is_superuser=True))
    return client


@dataclass
class Outbox:
    """What the services handed on, instead of sending it."""

    published: list = field(default_factory=list)
    jobs: list = field(default_factory=list)
    timers: list = field(default_factory=list)

    def clear(self):
        for sent in (self.published, self.jobs, self.timers):
            sent.clear()

    def groups(self):
        return [group for group, _ in self.published]

    def table_messages(self):
        return [message for group, message in self.published if group.startswith("table.")]


@pytest.fixture
def outbox(transactional_db, monkeypatch):
    """It brings real commits, which the other tests do without for speed."""
    box = Outbox()
    monkeypatch.setattr(background, "publish", lambda *sent: box.published.append(sent))
    monkeypatch.setattr(background, "enqueue", lambda *sent: box.jobs.append(sent))
    monkeypatch.setattr(background, "wake", lambda *sent: box.timers.append(sent))
    return box


@pytest.fixture
def told(monkeypatch, django_capture_on_commit_callbacks):
    """Do something, and return the (group, type) of each message that sockets would get."""

    def run(action, *arguments):
        sent = []
        monkeypatch.setattr(background, "publish", lambda to, it: sent.append((to, it["type"])))
        with django_capture_on_commit_callbacks(execute=True):
            action(*arguments)
        return set(sent)

    return run
