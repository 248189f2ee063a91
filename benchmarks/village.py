"""Two years of made-up matches, the same every time. Player 1 is the busiest, then 2, and so on.

Every match carries the snapshot of one that was really played, so rows have their true width.
Events, and all that is not a match, are added only for the measures that need them.
"""

from collections import defaultdict
from datetime import datetime, timedelta
from itertools import accumulate
from random import Random
from typing import Any

from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import connection, transaction

from accounts.models import Block, User
from games import clock, codes
from games.engine import Victory
from games.engine import commands as c
from games.engine.rules import PRINTED_FIGURES
from games.matches import play
from games.models import (
    Admission,
    AuditEntry,
    ChatMessage,
    Entry,
    Match,
    MatchEvent,
    Notification,
    Rating,
    RatingChange,
    Report,
    Rush,
    Seat,
    Tally,
    Tournament,
)
from games.models.rating import STARTING_POINTS, STARTING_SIGMA
from games.ratings.skill import Skill, after_match
from games.rooms import waiting
from tests.history.played import play as play_out
from tests.tables import Table, open_table

from .copying import copy

SPAN = timedelta(days=730)
MATCHES_A_PLAYER = 20
SKEW = 0.65  # the nth player plays in proportion to n to the minus this
MONTH = timedelta(days=29)  # chat, news and logins are kept for about this long
SEATS = (2, 2, 3, 4, 4, 4, 5, 6, 8)
MEDALS = ("", "quickest grabber", "robbed", "short generous", "", "raider", "grabber short")

Row = dict[str, Any]


def clear() -> None:
    call_command("flush", interactive=False, verbosity=0)


def populate(matches: int, players: int, first_plays_all: bool = False) -> None:
    village = Village(players, first_plays_all)
    began = clock.now() - SPAN
    for number in range(matches):
        village.play(number, began + SPAN * number / matches)
    with transaction.atomic():
        village.store()
    analyse()


def analyse() -> None:
    """As PostgreSQL's autovacuum would have by now. Nothing does that for SQLite."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")


def add_events() -> None:
    """Really play one game at each size of table, and give its events to all of that size."""
    events, matches = MatchEvent._meta.db_table, Match._meta.db_table
    for size in sorted(set(SEATS)):
        real = open_table(size, names=[f"model{n}" for n in range(size)], victory_figure=1)
        assert real.host
        waiting.start(real.id, real.host, seed=bytes(32))
        played = play_out(Table(real.id)).match
        alike = Match.objects.filter(seat_count=size, status=Match.Status.OVER)
        alike.update(snapshot=played.snapshot, sequence=played.sequence)
        with connection.cursor() as cursor:
            cursor.execute(
                f"""
                INSERT INTO {events} (match_id, sequence, deal, type, data, format, created_at)
                SELECT m.id, e.sequence, e.deal, e.type, e.data, e.format, m.ended_at
                FROM {matches} m CROSS JOIN {events} e
                WHERE e.match_id = %s AND m.id <> %s AND m.seat_count = %s AND m.status = 'over'
                """,
                [real.id, real.id, size],
            )


@transaction.atomic
def add_the_rest() -> None:
    """Chat, news, logins, rushes, tournaments and reports, in proportion to the matches."""
    now, rng = clock.now(), Random(0)
    seats = list(
        Seat.objects.exclude(user=None).order_by("-pk").values_list("match", "user", "started_at")
    )
    recent = [seat for seat in seats if seat[2] and seat[2] > now - MONTH]
    people = list(User.objects.order_by("pk").values_list("pk", flat=True))

    def store(like: Any, rows: list[Row]) -> None:
        last = type(like).objects.order_by("pk").last()
        first = last.pk + 1 if last else 1
        copy(like, (row | {"id": first + n} for n, row in enumerate(rows)))

    store(
        ChatMessage(audience="table", text="Good game!"),
        [{"match_id": m, "author_id": who, "created_at": at} for m, who, at in recent * 3],
    )
    store(
        Notification(kind="ended", posted=True, read_at=now),
        [{"match_id": m, "user_id": who, "due_at": at} for m, who, at in recent],
    )
    # Each player's best rush is kept for good.
    best = [(None, who, now - SPAN / 2) for who in people]
    store(
        Rush(questions=[]),
        [
            {"user_id": who, "started_at": at, "score": rng.randrange(20)}
            for _, who, at in best + [seat for seat in recent if seat[2] > now - MONTH / 5]
        ],
    )
    copy(Session(expire_date=now + MONTH), ({"session_key": f"login{n}"} for n in people))

    evenings = [f"t{number}" for number in range(len(seats) // 150)]
    copy(
        Tournament(options={"seat_count": 4}, public=True, status="over"),
        (
            {"id": key, "code": key, "organiser_id": people[n % 10]}
            | dict.fromkeys(("created_at", "ended_at"), now - SPAN * (n + 1) / len(evenings))
            for n, key in enumerate(evenings)
        ),
    )
    store(
        Entry(status="present"),
        [
            {"tournament_id": key, "user_id": who, "rank": rank}
            for key in evenings
            for rank, who in enumerate(rng.sample(people[:50], 12), start=1)
        ],
    )
    troubles = [{"match_id": m, "player_id": who} for m, who, _ in seats[::200]]
    store(Report(category="spam", status="upheld", evidence={}, created_at=now), troubles)
    store(AuditEntry(action="warn", created_at=now), troubles)


class Village:
    def __init__(self, players: int, first_plays_all: bool) -> None:
        self.rng = Random(0)
        self.always_seated = [1] if first_plays_all else []
        self.players = range(1, players + 1)
        self.keenness = list(accumulate(n**-SKEW for n in self.players))
        self.rows: dict[type, list[Row]] = defaultdict(list)
        self.ratings: dict[tuple[int, str], Row] = {}

    def play(self, number: int, started: datetime) -> None:
        rng = self.rng
        size, with_bots = rng.choice(SEATS), rng.random() < 0.2
        people = self._draw(rng.randint(1, size - 1) if with_bots else size)
        places = rng.sample(range(1, size + 1), size)
        public, over_days = rng.random() < 0.8, rng.random() < 0.2
        victory = rng.choice(list(Victory))
        ended = started + timedelta(minutes=15)
        match: Row = {
            "id": f"{rng.getrandbits(40):010x}",
            "code": _code(number),
            "host_id": people[0],
            "visibility": "public" if public else "private",
            "rated": not with_bots and rng.random() < 0.7,
            "seat_count": size,
            "victory": victory.value,
            "victory_figure": PRINTED_FIGURES[victory],
            "turn_hours": 24 if over_days else 0,
            **dict.fromkeys(("created_at", "started_at"), started),
            **dict.fromkeys(("ended_at", "settled_at"), ended),
        }
        self.rows[Match].append(match)
        seats = []
        for position, place in enumerate(places):
            wins = 5 if place == 1 else rng.randrange(5)
            seat = {"match_id": match["id"], "position": position, "place": place, "wins": wins}
            seat["started_at"] = match["started_at"]
            if position < len(people):
                seats.append(self._add(Seat, seat | {"user_id": people[position]}))
                self._tally(seats[-1], public)
            else:
                self._add(Seat, seat | {"controller": "bot", "bot_name": f"Bot {position}"})
        if not public:
            for invitee in people[1:]:
                self._add(Admission, {"match_id": match["id"], "user_id": invitee})
        if match["rated"]:
            pace = "correspondence" if over_days else "live"
            self._rate(seats, pace, {"public": public, "ended_at": ended})

    def store(self) -> None:
        copy(User(password="!"), map(user_row, self.players))
        copy(_finished_match(), self.rows[Match])
        copy(Seat(score=0), self.rows[Seat])
        copy(Admission(status=Admission.Status.ADMITTED), self.rows[Admission])
        for model in (Tally, Rating, RatingChange):
            copy(model(), self.rows[model])
        Block.objects.bulk_create(Block(blocker_id=n, blocked_id=n + 50) for n in range(1, 50))

    def _add(self, model: type, row: Row) -> Row:
        row["id"] = len(self.rows[model]) + 1
        self.rows[model].append(row)
        return row

    def _draw(self, count: int) -> list[int]:
        people = dict.fromkeys(self.always_seated)
        while len(people) < count:
            people[self.rng.choices(self.players, cum_weights=self.keenness)[0]] = None
        return list(people)

    def _tally(self, seat: Row, public: bool) -> None:
        rng = self.rng
        runs, claims, best = rng.randint(0, seat["wins"]), rng.randint(4, 20), rng.randint(300, 700)
        unbeatable = rng.randint(0, seat["wins"] - runs)
        tally = {key: seat[key] for key in ("match_id", "user_id", "place")} | {
            "public": public,
            "run": runs,
            "unbeatable_run": unbeatable,
            "five_of_a_kind": seat["wins"] - runs - unbeatable,
            "reactions": claims,
            "total_reaction_ms": claims * (best + 300),
            "best_reaction_ms": best,
            "races": 4,
            "races_won": rng.randint(0, 4),
            "medals": MEDALS[seat["id"] % len(MEDALS)],
        }
        self._add(Tally, tally)

    def _rate(self, seats: list[Row], pace: str, of_match: Row) -> None:
        ratings = [self._rating(seat["user_id"], pace) for seat in seats]
        before = [Skill(rating["points"], rating["sigma"]) for rating in ratings]
        after = after_match(before, [seat["place"] for seat in seats])
        for seat, rating, old, new in zip(seats, ratings, before, after, strict=True):
            rating.update(new._asdict(), matches=rating["matches"] + 1)
            change = {"before": old.points, "after": new.points}
            change |= {"seat_id": seat["id"], "rating_id": rating["id"]}
            self._add(RatingChange, change | of_match | {"sigma_factor": new.sigma / old.sigma})

    def _rating(self, user_id: int, pace: str) -> Row:
        if (user_id, pace) not in self.ratings:
            new = {"points": STARTING_POINTS, "sigma": STARTING_SIGMA, "matches": 0}
            self.ratings[user_id, pace] = self._add(
                Rating, new | {"user_id": user_id, "pace": pace}
            )
        return self.ratings[user_id, pace]


def user_row(number: int) -> Row:
    name = f"player{number}"
    return {"id": number, "username": name, "folded_name": name, "likeness": name}


def _code(number: int) -> str:
    return f"{number:0{codes.LENGTH}x}"


def _finished_match() -> Match:
    """One played through the services, and then rolled back."""
    with transaction.atomic():
        host = User.objects.get(pk=1)
        match = waiting.open_table(host, Match(seat_count=4))
        waiting.start(match.id, host, with_bots=True)
        play.call(match.id, c.Act(0, c.Resign()))
        match.refresh_from_db()
        transaction.set_rollback(True)
    match.ending = "victory"
    return match
