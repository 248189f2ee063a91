from benchmarks.drill.checks.tournament import check

SEATS = [
    {"number": number, "match_id": f"m{number}", "user_id": user}
    for number in (1, 2)
    for user in range(4)
]
WINNERS = {"m1": 0, "m2": 1}
RIGHT = {0: (2, 100), 1: (1, 100 / 3), 2: (3, 100 / 3), 3: (3, 100 / 3)}


def breaches(seats=SEATS, shown=RIGHT):
    return " ".join(check(seats, WINNERS, shown, players=4, rounds=1))


def test_it_notices_a_doubled_round_or_score_and_a_wrong_champion():
    assert breaches() == ""
    assert "seated" in breaches(seats=SEATS + SEATS[:4])
    assert "200.0 points" in breaches(shown=RIGHT | {0: (2, 200)})
    assert "crowned" in breaches(shown=RIGHT | {0: (1, 100)})
