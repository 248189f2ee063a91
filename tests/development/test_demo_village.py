import pytest
from django.conf import global_settings
from django.db import transaction

from accounts.models import User
from frenetic.demo import tables, village, villagers
from games.engine import commands as c
from games.matches import presence
from games.matches.play import submit
from games.models import Match, MatchEvent, Rating, Report, Season
from games.repair import checking
from games.rooms import attendance
from tests.tables import Table, user

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_the_village_has_something_on_every_page(client, settings):
    village.seed()
    assert client.login(username=villagers.YOU, password=villagers.PASSWORD)
    lobby = client.get("/").text
    assert all(
        words in lobby
        for words in (tables.LIVE_TITLE, "Pigeon post", "invites you", "Waiting for you")
    )
    assert Rating.objects.count() == 1 + len(villagers.RIVALS)
    assert Rating.objects.get(user=villagers.named(villagers.YOU)).matches == village.PAST_MATCHES
    assert client.get("/matches/demo1/replay/").status_code == 200
    season = client.get(Season.objects.get().get_absolute_url()).context["table"]
    assert len(season.nights) == village.PAST_NIGHTS
    assert {fault for _, fault in checking.check_all()} == {None}
    assert client.login(username=villagers.MODERATOR, password=villagers.PASSWORD)
    assert "TROLL SOCKS" in client.get("/admin/games/report/").text

    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS  # as on a real site
    assert not any(each.check_password(villagers.PASSWORD) for each in User.objects.all())


def test_it_is_the_same_each_time_and_is_seeded_only_once(monkeypatch):
    def seeded():
        village.seed()
        events = MatchEvent.objects.order_by("match", "sequence").values_list("match", "data")
        return list(events), Report.objects.count()

    monkeypatch.setattr(village, "PAST_MATCHES", 2)
    with transaction.atomic():
        first = seeded()
        assert seeded() == first
        transaction.set_rollback(True)
    assert not Match.objects.exists()
    assert seeded() == first


@pytest.fixture
def live():
    """The live match, once the bots have brought it round to you."""
    user(villagers.YOU), user(villagers.MOSSBEARD)
    tables.keep()
    return Table(Match.objects.get(title=tables.LIVE_TITLE).id)


def let_pass(minutes, clock, table):
    for _ in range(2 * minutes):
        clock.advance(seconds=30)
        submit(table.id)
        tables.keep()


def test_the_live_tables_wait_however_long_you_take(live, clock):
    let_pass(20, clock, live)
    assert live.referee.waits[0].due - live.referee.now == 120_000
    assert "timed_out" not in live.event_types()
    attended = Match.objects.filter(attendance.attended_within(attendance.AWAY))
    assert attended.get().title == tables.WAITING_TITLE


def test_the_clock_runs_while_you_are_at_the_table(live, clock):
    let_pass(10, clock, live)
    for _ in range(13):
        presence.renew(live.match.seats.get(position=0), "tab", 20)
        clock.advance(seconds=10)
        tables.keep()
        submit(live.id)
    assert "timed_out" in live.event_types()


def test_when_the_live_match_ends_another_is_dealt(live):
    live.play(0, c.Resign())
    tables.keep()
    assert Match.objects.get(status=Match.Status.PLAYING).id != live.id
