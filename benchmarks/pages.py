"""Timing whole requests: middleware, session, queries and template, with no network."""

import os
import platform
import re
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games import clock
from games.models import Match, Seat

LIMIT_MS = 100  # for the 95th percentile


def pages(busiest: User, rival: User) -> Iterator[tuple[str, User, str]]:
    """Each page's name, its reader and its address."""
    profile = f"/players/{busiest.pk}/"
    since = (clock.now() - timedelta(days=365)).date()
    filters = f"opponent={rival.username}&result=won&pace=live&victory=first_to&since={since}"
    shared = busiest.seats.filter(match__in=rival.seats.values("match")).exclude(started_at=None)
    late = shared.order_by("started_at")[2]
    for whose, reader, path in (
        ("My", busiest, "/matches/"),
        ("Their", rival, f"{profile}matches/"),
    ):
        yield f"{whose} history", reader, path
        yield f"{whose} history, late page", reader, f"{path}?before={late.match_id}"
        yield f"{whose} history, lost", reader, f"{path}?result=lost"
        yield f"{whose} history, one opponent", reader, f"{path}?opponent=player3"
        yield f"{whose} history, every filter", reader, f"{path}?{filters}"
    yield "My profile", busiest, profile
    yield "Their profile", rival, profile
    yield "Leaderboard", busiest, "/leaderboard/"
    yield "Leaderboard, late page", busiest, "/leaderboard/?page=90"
    yield "Leaderboard, correspondence", busiest, "/leaderboard/?pace=correspondence"


def report(repeats: int) -> bool:
    """Print the figures, and say whether every page is within the limit."""
    busiest, rival = User.objects.order_by("pk")[:2]
    print(
        f"{Match.objects.count():,} matches and {Seat.objects.count():,} seats. "
        f"The busiest player has {busiest.seats.count():,}, and the next {rival.seats.count():,}."
    )
    print(f"{_machine()}\n{repeats} requests for each page, after one to warm up.\n")
    print("| Page | Queries | Median, ms | 95th percentile, ms |\n|---|--:|--:|--:|")
    slow = []
    for name, reader, path in pages(busiest, rival):
        queries, times = measure(reader, path, repeats)
        high = quantiles(times, n=20, method="inclusive")[-1]
        print(f"| {name} | {queries} | {median(times):.0f} | {high:.0f} |", flush=True)
        if high >= LIMIT_MS:
            slow.append(name)
    print(f"\nOver {LIMIT_MS} ms: {'; '.join(slow) or 'none'}.")
    return not slow


def measure(reader: User, path: str, repeats: int) -> tuple[int, list[float]]:
    client = Client()
    client.force_login(reader)

    def timed() -> float:
        began = perf_counter()
        response = client.get(path)
        ms = 1000 * (perf_counter() - began)
        # An error or an empty list would be quick for the wrong reason.
        if response.status_code != 200 or re.search(r'class="(empty|errorlist)', response.text):
            raise SystemExit(f"{path} answered {response.status_code}, or had nothing to show.")
        return ms

    with CaptureQueriesContext(connection) as captured:
        timed()
    return len(captured), [timed() for _ in range(repeats)]


def _machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text() if cpuinfo.exists() else "")
    with connection.cursor() as cursor:
        cursor.execute("SHOW server_version")
        (postgres,) = cursor.fetchone()
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, "
        f"load {os.getloadavg()[0]:.1f}. "
        f"Python {platform.python_version()}, PostgreSQL {postgres.split()[0]}."
    )
