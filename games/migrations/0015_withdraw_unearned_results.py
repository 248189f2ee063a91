"""Withdraws the ranks, wins and trophies that earlier releases gave without play.

No rating's points change, and no match's places. It reads events as they were stored, and has its
own copy of the rule in `games.ratings.parts_played`, so that it does the same in every release.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from django.db import migrations
from django.db.models import Exists, F, OuterRef, Q

LEAVING = ("stood_in", "resigned", "timed_out")
TURNS = ("discarded", "attacked", "game_won")

Rows = Callable[[str], Any]  # a model's manager, by its name


class Play:
    def __init__(self, events: Iterable[tuple[str, Any]]) -> None:
        self.own, self.other = Counter[int](), Counter[int]()
        self.clocks_armies = Counter[tuple[int, str]]()
        self.own_wins, self.other_wins = Counter[int](), Counter[int]()
        self.resigned, self.walked_out = set[int](), set[int]()
        self.turns, self.decided = 0, False
        away, timed_out = set[int](), None
        for kind, data in events:
            seat = data["result"]["winner"] if kind == "game_won" else data.get("seat")
            if kind in TURNS:
                absent = seat in away or seat == timed_out
                (self.other if absent else self.own)[seat] += 1
                self.turns += 1
                if kind == "game_won":
                    self.decided = True
                    (self.other_wins if absent else self.own_wins)[seat] += 1
                    if absent and seat not in away:
                        self.clocks_armies[seat, data["result"]["army"]["kind"]] += 1
            if kind in (*TURNS, "cards_swapped"):
                timed_out = None
            elif kind == "timed_out":
                timed_out = seat
            elif kind == "returned":
                away.discard(seat)
            elif kind in LEAVING:
                away.add(seat)
            elif kind == "ended" and data["ending"] == "resignation":
                self.decided = self.under_way
            if kind == "resigned":
                self.resigned.add(seat)
                if not self.under_way:
                    self.walked_out.add(seat)

    @property
    def under_way(self) -> bool:
        return self.decided or self.turns >= 8

    def played(self, seat: int) -> bool:
        absent = not self.own[seat] and (self.other[seat] or seat in self.resigned)
        return self.under_way and not (absent or seat in self.walked_out)

    def may_win(self, seat: int) -> bool:
        played_most = seat not in self.resigned and self.other[seat] <= self.own[seat]
        return self.decided and played_most and self.other_wins[seat] <= self.own_wins[seat]


def withdraw(apps: Any, schema_editor: object) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("games", model).objects

    someone_left = Exists(rows("MatchEvent").filter(match=OuterRef("pk"), type__in=LEAVING))
    doubtful = rows("Match").filter(someone_left | Q(ending__in=["void_games", "out_of_time"]))
    wanted = (*LEAVING, *TURNS, "returned", "cards_swapped", "ended")
    for match_id in list(doubtful.exclude(settled_at=None).values_list("pk", flat=True)):
        events = rows("MatchEvent").filter(match=match_id, type__in=wanted).order_by("sequence")
        try:
            play = Play(events.values_list("type", "data"))
        except (AttributeError, KeyError, TypeError):  # a damaged match must not stop an upgrade
            continue
        counted = rows("Tally").filter(match=match_id).values("user")
        for seat in rows("Seat").filter(match=match_id, user__in=counted):
            _correct_seat(rows, seat, play)
        if not play.decided:
            undecided = rows("Placing").filter(match=match_id, outcome="played")
            undecided.update(outcome="void", place=None, wins=0)
    _unrank(rows)


def _correct_seat(rows: Rows, seat: Any, play: Play) -> None:
    played = play.played(seat.position)
    if not played and rows("RatingChange").filter(seat=seat, played=True).update(played=False):
        rows("Rating").filter(changes__seat=seat).update(matches=F("matches") - 1)
    tally = rows("Tally").filter(match=seat.match_id, user=seat.user_id)
    unearned = seat.place == 1 and not play.may_win(seat.position)
    if unearned:
        rows("Seat").filter(pk=seat.pk).update(unearned=True)
        tally.update(place=None)
    if not (played if unearned else play.turns):
        tally.delete()
    for (winner, army), games in play.clocks_armies.items():
        if winner == seat.position:
            tally.filter(**{f"{army}__gte": games}).update(**{army: F(army) - games})


def _unrank(rows: Rows) -> None:
    played = Exists(rows("Placing").filter(entry=OuterRef("pk"), outcome="played"))
    unplayed = rows("Entry").exclude(rank=None).exclude(played)
    theirs = unplayed.filter(tournament=OuterRef("tournament"), user=OuterRef("user"))
    rows("Notification").filter(Exists(theirs)).delete()  # it would tell them their rank
    unplayed.update(rank=None)


class Migration(migrations.Migration):
    dependencies = [("games", "0014_results_need_play")]

    operations = [migrations.RunPython(withdraw, migrations.RunPython.noop)]
