"""A weekly series, set up and left to run as the sweep would run it."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from games.matches import outages
from games.models import Pulse, Tournament
from games.notifications import in_site
from games.tournaments import entering, locking, organising, running, series
from tests.people.company import befriend
from tests.tables import user

from .evenings import announced, in_play, player, win

MADRID = ZoneInfo("Europe/Madrid")
FIRST = datetime(2030, 1, 8, 19, tzinfo=MADRID)  # a Tuesday
MINUTE, HOUR, DAY, WEEK = (timedelta(**{unit: 1}) for unit in ("minutes", "hours", "days", "weeks"))


def weekly(start=FIRST, **choices):
    user("Ada", time_zone=str(start.tzinfo))
    choices = {"round_count": 1, "has_final": False} | choices
    return announced(0, starts_at=start.astimezone(UTC), weekly=True, **choices)


def coming(first):
    return Tournament.objects.get(series=first.series_id, status="open")


def status(first):
    first.series.refresh_from_db()
    return first.series.status


def local(week):
    return f"{week.starts_at.astimezone(week.series.zone):%a %d %b %H:%M}"


def pass_time(clock, until):
    """With the site up."""
    until = until.astimezone(UTC)
    while due := Tournament.objects.filter(due_at__lte=until).order_by("due_at").first():
        clock.now = max(clock.now, due.due_at)
        running.run(due.id)
    clock.now = until


def go_down(clock, until):
    outages.beat()
    clock.now = until.astimezone(UTC)
    outages.beat()
    Pulse.objects.all().delete()  # so that later waits are not taken for outages
    pass_time(clock, until)


def come(week, players):
    for number in range(players):
        entering.enter(week.id, player(number))


def hold(first, clock, players=4):
    """That many come to the coming week, and play it out if they are enough."""
    week = coming(first)
    pass_time(clock, max(clock.now, week.starts_at - entering.REMINDER))
    come(week, players)
    return play_out(week, clock)


def play_out(week, clock):
    week.refresh_from_db()
    while not week.is_over:
        for table in in_play(week):
            win(table)
        week.refresh_from_db()
        pass_time(clock, max(clock.now, week.due_at or clock.now))  # A server may have ended it.
        week.refresh_from_db()
    return week


def told(person):
    return [story.headline for story in in_site.recent(person)]


def leads_to(client, first):
    """The week that the code on the first week's poster opens."""
    week = series.current(first)
    assert client.get(f"/join/{first.code}/").url == week.get_absolute_url()
    return week


def with_helper(first, name="Bo"):
    befriend("Ada", name)
    organising.name_helper(first.id, user("Ada"), name)
    return first


def edit(week, later_too=False, **changes):
    with locking.locked(week.id) as edited:
        for name, value in changes.items():
            setattr(edited, name, value)
        edited.next_round_at = edited.starts_at
        if later_too:
            series.adopt(edited)
