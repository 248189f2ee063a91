"""Two years of made-up matches, the same every time. Player 1 is the busiest, then 2, and so on.

Every match carries the snapshot of one that was really played, so rows have their true width.
None has events, which the pages measured never read.
"""

from collections import defaultdict
from datetime import datetime, timedelta
from itertools import accumulate
from random import Random
from typing import Any

from django.db import connection, transaction

from accounts.models import Block, User
from games import clock, codes
from games.engine import Victory
from games.engine import commands as c
from games.engine.rules import PRINTED_FIGURES
from games.matches import play
from games.models import Admission, Match, Rating, RatingChange, Seat, Tally
from games.models.rating import STARTING_POINTS, STARTING_SIGMA
from games.ratings.skill import Skill, after_match
from games.rooms import waiting

from .copying import copy

SPAN = timedelta(days=730)
SKEW = 0.65  # the nth player plays in proportion to n to the minus this
SEATS = (2, 2, 3, 4, 4, 4, 5, 6, 8)

Row = dict[str, Any]


def populate(matches: int, players: int) -> None:
    village = Village(players)
    began = clock.now() - SPAN
    for number in range(matches):
        village.play(number, began + SPAN * number / matches)
    with transaction.atomic():
        village.store()
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")  # as autovacuum would have by now


class Village:
    def __init__(self, players: int) -> None:
        self.rng = Random(0)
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
        copy(User(password="!"), map(_user, self.players))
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
        people: dict[int, None] = {}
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


def _user(number: int) -> Row:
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
