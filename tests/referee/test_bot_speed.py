import pytest

from games.engine import commands as c
from games.referee import BotSpeed
from tests.positions import JUNK, NEARLY, attack, discard, position
from tests.referee.bench import Bench, offered

RELAXED, NORMAL, QUICK = BotSpeed


def wishing(table, *speeds):
    for seat, speed in enumerate(speeds):
        table.referee.set_bot_speed(seat, speed)
    return table


@pytest.mark.parametrize(
    ("speed", "to_draw", "to_discard"),
    [(RELAXED, 1600, 1600), (NORMAL, 900, 900), (QUICK, 120, 300)],
)
def test_a_bots_turn_at_each_speed(speed, to_draw, to_discard):
    table = wishing(Bench(position(*JUNK[:2], top="B6 H9", bots=[1])), speed)
    assert table.play(0, c.Draw(), discard("B6")).due == to_draw
    assert table.next_duty().due == to_draw + to_discard
    assert table.next_duty().types()[-2:] == ["drew", "discarded"]


@pytest.mark.parametrize(
    ("wishes", "to_draw"),
    [((QUICK, QUICK), 1000), ((QUICK, NORMAL), 2400), ((RELAXED, QUICK), 3500)],
)
def test_among_people_the_slowest_wish_holds(wishes, to_draw):
    assert wishing(Bench(position(*JUNK, turn_of=2, bots=[2])), *wishes).due == to_draw


def test_someone_who_has_resigned_holds_nobody_back():
    table = wishing(Bench(position(*JUNK, turn_of=2, bots=[2])), RELAXED, QUICK)
    assert table.play(0, c.Resign()).due == 1000


def test_even_a_quick_bot_lets_an_attack_be_seen():
    table = wishing(Bench(position(*JUNK[:2], top="SKULL", bots=[1])), QUICK)
    assert table.play(0, c.Draw(), attack("SKULL", 1)).due == 600


def test_a_quick_bot_gives_a_person_as_long_as_ever_to_beat_it():
    usual = offered(bots=[3]).due
    table = Bench(position(*JUNK, NEARLY, top="B6", bots=[3]))
    wishing(table, QUICK, QUICK, QUICK).play(0, c.Draw(), discard("B6")).play(1, c.Pass())
    assert table.due == usual
    assert table.slap(2, usual - 20).claimer() == 2


@pytest.mark.parametrize("seed", range(5))
def test_once_everyone_has_passed_the_same_bot_wins_in_the_same_time_but_sooner(seed):
    def race(speed):
        hands = ("H1 H8 D12 E1 O7", JUNK[1], NEARLY, "H7 D8 E9 O10 B12")
        table = Bench(position(*hands, top="B6", bots=[2, 3]), seed=seed)
        wishing(table, speed, speed).play(0, c.Draw(), discard("B6"))
        table.at(100).play(1, c.Pass()).next_duty()
        return table.reactions()[0], table.now

    (winner, sooner), (usual_winner, later) = race(QUICK), race(NORMAL)
    assert winner == usual_winner
    assert sooner <= 100 + 150 + 60 < 900 <= later
