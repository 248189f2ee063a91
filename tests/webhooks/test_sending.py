"""The organisers' page, and how each of a service's answers is taken."""

from datetime import timedelta

import pytest

from games import background, tasks
from games.clubs import membership, roles
from games.matches import jobs
from games.models import AuditEntry, Webhook
from games.notifications import in_site, queue
from games.rooms import departures
from games.webhooks import addresses, connecting, sending
from tests.clubs.nights import planned
from tests.tables import sanction, user
from tests.tournaments.weeks import FIRST, WEEK
from tests.upkeep.sites import all_rows

from .messenger import TOKEN


@pytest.fixture
def night(club, heard):
    return planned(club, starts_at=FIRST + 9 * WEEK)


def page(client, club, action="", **fields):
    path = f"/clubs/{club.id}/webhook/"
    posts = action or fields
    text = (client.post(path + action, fields, follow=True) if posts else client.get(path)).text
    assert TOKEN not in text
    return text


@pytest.mark.parametrize("kind", ["discord", "slack"])
def test_an_organiser_pastes_tests_and_removes_it(ada, club, service, clock, kind):
    address = getattr(service, kind)
    assert "Paste the whole" in page(ada, club, address=f"{address}#", language="en")
    assert "valid choice" in page(ada, club, address=address, language="xx")
    for _ in range(2):
        assert "on its way" in page(ada, club, address=f" {address} ", language="en")
    assert not service.paths  # No request waits for the service.
    tasks.tell_channels()
    assert "It works" in page(ada, club)
    [greeting] = service.posts
    assert "Tuesday Goblins" in greeting.text and not greeting.live
    assert TOKEN not in str(all_rows())
    assert "on its way" in page(ada, club, "test/") and not sending.has_work()
    clock.advance(minutes=1)
    page(ada, club, address="", language="ko")
    tasks.tell_channels()
    assert "It works" in page(ada, club) and "채널" in service.posts[1].text
    for _ in range(2):
        assert "Send a test" not in page(ada, club, "remove/") and not Webhook.objects.exists()
    logged = AuditEntry.objects.order_by("pk").values_list("moderator_name", "action", "detail")
    where = f"{club.id} 127.0.0.1"
    assert list(logged) == [("Ada", "add_webhook", where), ("Ada", "remove_webhook", where)]


def ban_bo(*_):
    sanction("Bo", "ban")
    departures.withdraw(user("Bo"))


@pytest.mark.parametrize("end", [roles.stand_down, membership.remove, ban_bo])
def test_a_channel_hears_no_more_once_its_organiser_has_gone(ada, club, heard, service, end):
    bo = club.members.get(user=user("Bo"))
    roles.appoint(club.id, bo.pk, user("Ada"))
    connecting.connect(club.id, service.slack, "en", bo.user)
    assert len(heard()) == 1
    end(club.id, bo.pk, user("Ada"))
    planned(club, starts_at=FIRST)
    assert heard() == [] and not Webhook.objects.get().sealed
    assert any("webhook" in story.headline for story in in_site.recent(user("Ada")))
    assert "no longer runs the club" in page(ada, club)
    page(ada, club, address=service.slack, language="en")
    assert "New night" in heard()[-1]


@pytest.mark.parametrize(
    "answer",
    [
        (429, {"Retry-After": "300"}),
        (429, {"body": '{"retry_after": 299.57, "global": false}'}),
        (503, {"Retry-After": "300"}),
        (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "299.5"}),
    ],
)
def test_it_waits_as_long_as_it_is_asked(club, night, heard, service, answer):
    planned(club, starts_at=FIRST)
    service.answers = [answer]
    assert heard() == heard(seconds=297) == [] and len(service.paths) == 2
    assert len(heard(seconds=1)) == (1 if answer[0] == 200 else 2)


def test_an_outage_is_retried_ever_more_slowly_and_then_given_up(ada, club, night, heard, service):
    service.answers = [(500, {}) for _ in range(len(queue.BACKOFF) + 1)]
    heard()
    assert "did not get through" in page(ada, club, "test/")
    for wait in queue.BACKOFF:
        left = len(service.answers)
        heard(seconds=wait.seconds - 3)
        assert len(service.answers) == left
        heard(seconds=1)
    assert not service.answers and heard(hours=9) == []
    assert "on its way" in page(ada, club, "test/")
    assert len(heard()) == 1


@pytest.mark.parametrize("status", [401, 403, 404, 410])
def test_one_that_is_gone_is_never_tried_again(ada, club, night, heard, service, status):
    service.answers = [(status, {})]
    heard()
    planned(club, starts_at=FIRST)
    assert heard(days=1) == [] and len(service.paths) == 2 and not club.bulletins.exists()
    assert "Paste a new one" in page(ada, club)
    told = [story.path for name in ("Ada", "Bo") for story in in_site.recent(user(name))]
    assert told.count(f"/clubs/{club.id}/webhook/") == 1


@pytest.mark.parametrize("status", [307, 400])
def test_a_redirect_or_a_refusal_costs_one_message(ada, club, night, heard, service, status):
    service.answers = [(status, {"Location": service.slack})]
    assert heard() == heard(hours=1) == [] and len(service.paths) == 2
    assert "was refused" in page(ada, club)


@pytest.mark.parametrize("lost", [{"WEBHOOK_SERVICES": []}, {"TWO_FACTOR_KEY": "another"}])
def test_nothing_is_sent_without_its_key_or_its_host(ada, club, night, heard, settings, lost):
    [(name, value)] = lost.items()
    before = getattr(settings, name)
    setattr(settings, name, value)
    assert heard() == [] and "Paste it again" in page(ada, club)
    assert any("webhook" in story.headline for story in in_site.recent(user("Ada")))
    setattr(settings, name, before)
    planned(club, starts_at=FIRST)
    assert len(heard()) == 1


def test_two_workers_send_once_and_a_dead_ones_work_is_taken_over(
    club, night, heard, service, clock, monkeypatch
):
    queued = []
    monkeypatch.setattr(background, "enqueue", queued.append)
    clock.advance(minutes=1)
    tasks.sweep()
    assert jobs.TELL_CHANNELS in queued
    one, other = Webhook.objects.get(), Webhook.objects.get()
    sending.send([one]), sending.send([other])
    assert len(service.paths) == 2

    planned(club, starts_at=FIRST)
    clock.advance(minutes=1)
    assert queue.take(Webhook.objects.get())
    assert heard(seconds=(queue.LEASE - timedelta(seconds=1)).seconds) == []
    assert len(heard()) == 1


def test_a_closed_clubs_address_is_erased(club, heard, clock):
    assert addresses.of(Webhook.objects.get())
    club.closed_at = clock.now
    club.save()
    connecting.forget_closed()
    assert not Webhook.objects.exists()
