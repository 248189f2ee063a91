"""A club's pages as it grows, for its owner, who is shown the most."""

import re
from argparse import Namespace
from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from random import Random
from typing import NamedTuple

from django.db import transaction
from django.test import override_settings
from django.urls import reverse

from accounts.models import User
from games import clock
from games.big_screen import screen
from games.big_screen.audience import BigScreenAudience
from games.models import Club, Entry, Member, Season, Tournament
from games.seasons import organising
from tests.clubs import nights

from . import village
from .copying import copy
from .figures import print_table
from .pages import LIMIT_MS, Request, cost_of
from .timing import Cost, measure

OWNER = "player1"
FILES = ("GET season_csv",)  # which have no limit, as in `pages`


class Size(NamedTuple):
    members: int
    nights: int
    players: int  # at each night
    nights_a_season: int

    def __str__(self) -> str:
        return "{} members, {} nights of {}, {} a season".format(*self)


# A new club, and one that has met weekly for ten years.
REAL_SIZES = (Size(30, 12, 20, 12), Size(500, 500, 100, 50))
# The last did all that in a year. It shows how a season's cost grows, and has no limit.
SIZES = (*REAL_SIZES, Size(500, 500, 100, 500))


@override_settings(ALLOWED_HOSTS=["testserver"])  # the test client's
def report(options: Namespace) -> bool:
    costs: dict[str, list[Cost]] = {}
    for size in SIZES:
        club = build(size)
        for request in requests(club):
            if re.search(options.only, request.label):
                costs.setdefault(request.label, []).append(cost_of(request, options.repeats))
        drawing = measure(partial(draw_big_screen, club), options.repeats)
        costs.setdefault("big screen, read and drawn", []).append(drawing)
    rows = [["CPU in ms, and queries", *map(str, SIZES)]]
    for label, each in sorted(costs.items(), key=lambda item: -item[1][-1].cpu_ms):
        rows.append([label, *(f"{cost.cpu_ms:.0f}, {cost.queries}" for cost in each)])
    print_table(rows)
    slow = [
        label
        for label, each in costs.items()
        if label not in FILES and max(cost.cpu_ms for cost in each[: len(REAL_SIZES)]) >= LIMIT_MS
    ]
    print(f"\nOver {LIMIT_MS} ms of CPU: {'; '.join(slow) or 'none'}.")
    return not slow


def build(size: Size) -> Club:
    """Its nights have ranks but no rounds, since none of these pages reads a round."""
    village.clear()
    chance, people = Random(1), range(1, size.members + 1)
    apart = timedelta(days=min(7, 364 / size.nights_a_season))
    times = [clock.now() - apart * (size.nights - number) for number in range(size.nights)]
    with transaction.atomic():
        copy(User(), map(village.user_row, people))
        club = Club.objects.create(name="Goblins", joining=Club.Joining.OPEN)
        copy(Member(club=club, status="in"), ({"id": n, "user_id": n} for n in people))
        club.members.filter(user__username=OWNER).update(role=Member.Role.OWNER)
        copy(
            Tournament(club=club, organiser_id=1, status="over", options={}, title="Club night"),
            (
                {"id": f"night{n}", "code": f"N{n}", "starts_at": at, "ended_at": at}
                for n, at in enumerate(times)
            ),
        )
        came = ((n, chance.sample(people, size.players)) for n in range(size.nights))
        ranked = (
            {"tournament_id": f"night{n}", "user_id": pk, "member_id": pk, "rank": rank}
            for n, players in came
            for rank, pk in enumerate(players, 1)
        )
        copy(Entry(status="present"), ({"id": pk, **row} for pk, row in enumerate(ranked, 1)))
    for first in range(0, size.nights, size.nights_a_season):
        own = times[first : first + size.nights_a_season]
        last = clock.now() if own[-1] == times[-1] else own[-1]
        days = {"first_day": club.day_of(own[0]), "last_day": club.day_of(last)}
        organising.store(Season(club=club, name=f"Season {first}", **days))
    soon = clock.now() + timedelta(days=1)
    night = nights.planned(club, weekly=True, starts_at=soon)
    expected = club.members.order_by("pk")[: size.players]
    night.entries.bulk_create(
        Entry(tournament=night, user_id=each.user_id, member=each, status="expected")
        for each in expected
    )
    village.analyse()
    return club


def requests(club: Club) -> Iterator[Request]:
    season = club.seasons.latest("first_day")
    pages = {
        ("club", "club_now", "club_members", "club_nights", "seasons", "new_season"): [],
        ("club_door", "club_poster", "club_settings", "share_club"): [],
        ("club_member",): [2],
        ("season", "season_csv"): [season.pk],
        ("season_member",): [season.pk, 1],
    }
    for names, arguments in pages.items():
        for name in names:
            yield Request(name, OWNER, reverse(name, args=[club.id, *arguments]))
    # They have been asked to the next night, and have yet to read it.
    club.nights.get(status="open").notifications.update(due_at=clock.now())
    yield Request("club, for a member", f"player{club.members.count()}", club.get_absolute_url())
    yield Request("clubs", OWNER, reverse("clubs"))
    yield Request("profile", OWNER, reverse("profile", args=[1]))
    for route in ("", "/members", "/nights", "/seasons"):
        yield Request(f"api:clubs/ID{route}", OWNER, f"/api/v1/clubs/{club.id}{route}")
    yield Request("api:seasons/ID", OWNER, f"/api/v1/seasons/{season.pk}")


def draw_big_screen(club: Club) -> None:
    audience = BigScreenAudience.of(club.id)
    showing = audience.read()
    assert showing and showing.season and showing.season.rows
    screen.around(showing.subject, None, showing.season)
    audience.close_if_empty()
