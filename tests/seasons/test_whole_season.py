"""Twelve weekly nights for 30 members, through the services, against a count made on paper.

The count knows whose each entry is from the door, and ranks each night with `recount`. It uses
none of the site's scoring, its stored ranks, or the ties between entries and members.
"""

import csv
from collections import defaultdict
from datetime import UTC, date
from fractions import Fraction
from random import Random

import pytest

from games import tasks
from games.clubs import founding, membership
from games.guests import moving
from games.models import Club, Entry, Placing, Season, Tournament
from games.models.series import EVERY_TABLE
from games.people import deletion
from games.seasons import organising
from games.tournaments import by_name, correcting, entering, real_tables
from tests.clubs import nights
from tests.tables import guest, user
from tests.tournaments.evenings import in_play, names_at, player, win
from tests.tournaments.recount import recount
from tests.tournaments.weeks import DAY, FIRST, WEEK, edit, pass_time, told

pytestmark = pytest.mark.slow

START = FIRST + 4 * WEEK  # The clocks go forward before the ninth night.
ZONE = "Europe/Madrid"
BEST = 8
TURNOUT = (28, 12, 17, 5, 22, 9, 30, 14, 7, 19, 11, 24)
BY_NAME = ("Abuela", "Tío Paco", "민준", "Old Tom")


class Book:
    """The club's people, and its organiser's notes of who came."""

    def __init__(self, clock):
        self.clock, self.chance, self.ada = clock, Random(26), user("Ada", time_zone=ZONE)
        self.club = founding.found(self.ada, Club(name="Goblins", time_zone=ZONE))
        guests = [guest(f"Otter {number}") for number in range(4)]
        self.phones = {each.username: each for each in (*map(player, range(21)), *guests, self.ada)}
        for each in self.phones.values():
            membership.join(self.club.id, each, self.club.code)
        self.whose, self.nights = {}, []

    def hold(self, night, turnout):
        people = sorted([*self.phones, *BY_NAME])
        coming = self.chance.sample(people, min(turnout, len(people)))
        pass_time(self.clock, night.starts_at - entering.REMINDER)
        by_name.add(night.id, [name for name in coming if name in BY_NAME])
        for name in coming:
            if name in self.phones:
                entering.enter(night.id, self.phones[name], in_person=True)
        self.whose |= {entry.pk: entry.name for entry in night.entries.all()}
        self.nights.append(night)
        while not night.is_over:
            for table in in_play(night):
                win(table, self.chance.choice(names_at(table)))
            for table in real_tables.owed(night).order_by("number"):
                places = [self.chance.randint(1, 5) for _ in table.placings.all()]  # with ties
                real_tables.send_in(table.id, self.ada, places)
                # The count reads these, so they are checked against the notes.
                stored = table.placings.order_by("position").values_list("place", flat=True)
                assert list(stored) == [1 + sum(other < own for other in places) for own in places]
            night.refresh_from_db()
            pass_time(self.clock, max(self.clock.now, night.due_at))
            night.refresh_from_db()

    def rename(self, old, new):
        self.whose = {pk: new if name == old else name for pk, name in self.whose.items()}
        del self.phones[old]

    def count(self, weeks):
        """Each name's rank, total and points night by night, after that many weeks."""
        earned = defaultdict(lambda: [None] * weeks)
        for week, night in enumerate(self.nights[:weeks]):
            ranks = {entry: rank for entry, (rank, _, _) in recount(night).items() if rank}
            for entry, own in ranks.items():
                halves = sum((own < other) + (own <= other) for other in ranks.values())
                earned[self.whose[entry]][week] = round(Fraction(50 * halves, len(ranks)), 1)
        totals = {name: sum(sorted(filter(None, own))[-BEST:]) for name, own in earned.items()}
        return {
            name: (1 + sum(other > total for other in totals.values()), total, earned[name])
            for name, total in totals.items()
        }


def test_its_table_matches_an_independent_count(db, clock, client):
    clock.now = (START - DAY).astimezone(UTC)
    book = Book(clock)
    club, days = book.club, {"first_day": START.date(), "last_day": date(2030, 4, 23)}
    season = organising.store(Season(club=club, name="Spring", best=BEST, **days))
    nights.planned(club, weekly=True, starts_at=START.astimezone(UTC), round_count=2)
    for week, turnout in enumerate(TURNOUT):
        night = club.nights.get(status=Tournament.Status.OPEN)
        # The big nights are played with the box, and the others mostly on phones.
        edit(night, real_table_count=EVERY_TABLE if turnout > 20 else week % 2)
        book.hold(night, turnout)
        if week == 4:
            moving.move(book.phones["Otter 0"], registered := player(99))
            book.rename("Otter 0", registered.username)
            book.phones[registered.username] = registered
        if week == 7:
            deletion.delete_account(book.phones["Player 3"])
            book.rename("Player 3", "Former player")
    clock.now += DAY
    tasks.run_season(str(season.pk))

    before = book.count(12)
    online = Placing.objects.filter(round__tournament=book.nights[2], real_table=None).first().match
    upside_down = [9 - each.place for each in online.placings.order_by("position")]
    correcting.correct(online.id, upside_down, book.ada, "The wrong way round")
    for due in Season.objects.filter(due_at__lte=clock.now):
        tasks.run_season(str(due.pk))

    counted, last_week = book.count(12), book.count(11)
    assert counted != before and len(counted) == club.members.count() == 30
    played = [sum(map(bool, own)) for _, _, own in counted.values()]
    assert min(played) < BEST < max(played)
    client.force_login(book.ada)
    file = client.get(f"{season.get_absolute_url()}table.csv").content.decode("utf-8-sig")
    heading, *rows = csv.reader(file.splitlines())
    assert heading[7:] == [str(START.date() + week * WEEK) for week in range(12)]
    assert counted == {
        name: (int(rank), Fraction(total), [Fraction(each) if each else None for each in own])
        for rank, name, total, _, _, _, _, *own in rows
    }
    moves = {name: last_week[name][0] - rank for name, (rank, _, _) in counted.items()}
    assert moves == {row[1]: int(row[3]) for row in rows}

    [champion] = [name for name, (rank, _, _) in counted.items() if rank == 1]
    member = season.champions.get().member
    assert member.name == champion
    assert not member.user or "You are the season’s champion" in told(member.user)
    page = client.get(f"{season.get_absolute_url()}members/{member.pk}/")
    counts = [line.score.points for line in page.context["own_nights"] if line.counts]
    assert sum(counts) == counted[champion][1]
    at_real_tables = Entry.objects.filter(member=member, placings__real_table__isnull=False)
    assert 0 < page.text.count("entered by hand") == at_real_tables.distinct().count()
    assert int(rows[0][6]) == at_real_tables.distinct().count()
