"""Who sends, and what sending must never hold up."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
from django.conf import settings as configured
from django.db import connection, transaction

from games import background, tasks
from games.matches import jobs
from games.models import Delivery, Notification
from games.notifications import queue, sending
from tests.live_site import eventually
from tests.notifications.push_service import Device
from tests.notifications.tables import awaited, confirm_address, slow_table, take_turn
from tests.tables import user

pytestmark = pytest.mark.django_db(transaction=True)


def in_own_connection(work, *args):
    try:
        return work(*args)
    finally:
        connection.close()


@pytest.fixture
def queued(monkeypatch):
    sent = []
    monkeypatch.setattr(background, "enqueue", sent.append)
    return sent


def test_the_job_is_queued_by_the_commit_and_a_rollback_leaves_nothing(table, queued):
    before = list(Notification.objects.values())
    with transaction.atomic():
        take_turn(table)
        transaction.set_rollback(True)
    assert (queued, list(Notification.objects.values())) == ([], before)
    take_turn(table)
    assert queued == [jobs.POST]


def test_the_sweep_queues_it_only_while_something_is_due(inbox, reader, queued, clock):
    def swept(**span):
        clock.advance(**span)
        queued.clear()
        tasks.sweep()
        tasks.post()
        return queued == [jobs.POST]

    assert [swept(), swept(), swept(minutes=5), swept(), swept(hours=58), swept()] == [1, 0] * 3
    assert len(inbox) == 2


def test_workers_that_read_the_same_delivery_send_it_once(phone):
    together = threading.Barrier(4, timeout=20)

    def work():
        together.wait()
        queue.fill()
        together.wait()
        deliveries = queue.next_up()
        together.wait()
        sending.send(deliveries)

    with ThreadPoolExecutor(4) as workers:
        for each in [workers.submit(in_own_connection, work) for _ in range(4)]:
            each.result()
    assert phone.attempts == 1


def test_what_a_dead_worker_took_is_sent_when_its_lease_ends(phone, after):
    queue.fill()
    assert queue.take(*queue.next_up())
    after(minutes=4)
    assert not phone
    after(minutes=1)
    assert len(phone) == 1


def test_a_send_in_progress_holds_up_no_move_and_no_other_worker(service, table, phone):
    rivals_phone = Device(service).subscribe(table.user(1 - table.state.awaited))
    released = threading.Event()
    phone.on_arrival = lambda: released.wait(20)
    with ThreadPoolExecutor(1) as worker:
        sending = worker.submit(in_own_connection, tasks.post)
        eventually(lambda: phone.attempts)
        take_turn(table)
        tasks.post()
        assert not sending.done() and not rivals_phone and not queue.has_work()
        released.set()
    assert len(rivals_phone) == 1 and not Delivery.objects.exists()


def test_a_backlog_of_mail_does_not_keep_a_push_waiting(inbox, service, clock):
    for n in range(9):
        table = slow_table(names=[f"Ada{n}", f"Bo{n}"])
        confirm_address(awaited(table), f"{n}@village.example")
    clock.advance(minutes=10)
    Device(service).subscribe(awaited(slow_table()))
    queue.fill()
    assert [delivery.channel for delivery in queue.next_up()] == ["push", *["mail"] * 4]


def test_embedded_mode_sends_by_itself_and_slow_servers_take_one_thread(site, service):
    requests.get(f"{site.url}/healthz", timeout=20)  # the first request starts the jobs
    released, phones = threading.Event(), []
    for n in range(configured.DATABASE_THREADS + 2):
        names = [f"Ada{n}", f"Bo{n}"]
        pair = [Device(service).subscribe(user(name)) for name in names]
        for phone in pair:
            phone.on_arrival = lambda: released.wait(20)
        phones.append(pair[slow_table(names=names).state.awaited])
    eventually(lambda: phones[0].attempts)

    free = threading.Barrier(configured.DATABASE_THREADS, timeout=4)  # the rest, and this test
    for _ in range(free.parties - 1):
        background.web_process.spawn(lambda: background.in_thread(free.wait))
    free.wait()
    released.set()
    eventually(lambda: all(phones))
