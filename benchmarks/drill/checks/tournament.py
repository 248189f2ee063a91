"""A tournament's standings, counted afresh from who won each of its one-game matches."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ..database import Row


def check(
    seats: Sequence[Row],
    winners: Mapping[str, int],
    shown: Mapping[int, tuple[int, float]],
    players: int,
    rounds: int,
) -> Iterator[str]:
    """`winners` has each match's winning seat, and `shown` each user's rank and points."""
    seated = Counter(seat["number"] for seat in seats)
    if seated != dict.fromkeys(range(1, rounds + 1), players) | {rounds + 1: 4}:
        yield f"seated {dict(seated)} players by round"
        return
    tables = defaultdict(list)
    for seat in seats:
        tables[seat["number"], seat["match_id"]].append(seat["user_id"])
    *ordinary, ((_, final), finalists) = tables.items()
    thirds: Counter[int] = Counter()  # of a round's 100: the three who lose are level
    for (_, match_id), users in ordinary:
        thirds.update(
            {user: 3 if n == winners.get(match_id) else 1 for n, user in enumerate(users)}
        )
    for user, count in thirds.items():
        if abs(shown[user][1] - 100 * count / 3) > 0.001:
            yield f"shows {shown[user][1]:.1f} points for user {user}, who earned {count}/3 of 100"
    rest = sorted(thirds.keys() - set(finalists), key=lambda user: shown[user][0])
    earned = [min(thirds[user] for user in finalists), *(thirds[user] for user in rest)]
    if earned != sorted(earned, reverse=True):
        yield "did not rank, or pick its finalists, by points"
    champions = [user for user, (rank, _) in shown.items() if rank == 1]
    if final not in winners or champions != [finalists[winners[final]]]:
        yield f"crowned users {champions}, which is not how its final ended"
