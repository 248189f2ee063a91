from collections import Counter

import pytest

from accounts.models import User
from benchmarks.solo import stars as simulated
from games.engine import Race
from games.engine import commands as c
from games.matches import play
from games.matches.settlement import settle
from games.models import Match
from games.people.deletion import delete_account
from games.repair import corrections
from games.rooms import attendance
from games.solo import bests, campaign
from games.solo.stages import BY_KEY, STAGES
from tests.guests.steps import keep
from tests.positions import JUNK, NEARLY
from tests.solo.alone import rushed, set_puzzles, solve
from tests.tables import Table, guest, open_table, refusal, user

pytestmark = pytest.mark.usefixtures("db", "clock")


def fight(number):
    return Table(campaign.fight(user("Ada"), STAGES[number]).id)


def won_at_once(table):
    while table.match.status == "playing":
        if table.state.awaited is None:
            table.play(0, c.Ready())
        table.arrange(NEARLY, JUNK[1], top="B6").play(0, c.Draw(), c.Declare())
    settle(table.id)
    return table


def stars():
    return campaign.stars_by_stage(user("Ada"))


def test_each_race_has_two_stages_and_each_stage_its_own_rules():
    assert Counter(stage.race for stage in STAGES) == dict.fromkeys(Race, 2)
    assert len({stage.house for stage in STAGES}) == len(BY_KEY) == 10


@pytest.mark.parametrize("stage", STAGES, ids=BY_KEY)
def test_a_stage_starts_at_once_by_its_rules_against_its_bots(stage, monkeypatch):
    monkeypatch.setattr(campaign, "reached", lambda stars: STAGES)
    table = fight(STAGES.index(stage))
    assert table.state.rules == stage.house.rules(1 + len(stage.bots), stage.goal)
    assert [seat.name for seat in table.match.seats.order_by("position")] == ["Ada", *stage.bots]
    assert (table.state.awaited, table.match.rated) == (0, False)


def test_a_stage_opens_when_the_one_before_is_won():
    assert refusal(fight, 1) == "stage_locked"
    settle(fight(0).play(0, c.Resign()).id)
    assert (stars(), refusal(fight, 1)) == ({}, "stage_locked")
    won_at_once(fight(0))
    assert stars() == {"turnip-fields": 2}  # unbeaten, but with no claim
    assert fight(1).match.status == "playing"


def test_a_second_press_returns_to_the_same_match():
    assert fight(0).id == fight(0).id


def test_a_later_loss_takes_no_star_away_but_an_annulment_does():
    won = won_at_once(fight(0))
    settle(fight(0).play(0, c.Resign()).id)
    assert stars() == {"turnip-fields": 2}
    corrections.annul(won.id)
    assert stars() == {}


def time_out(table, clock):
    clock.advance(seconds=125)
    play.submit(table.id)


@pytest.mark.parametrize(("in_person", "earned"), [(0, 0), (1, 2)])
def test_a_win_earns_no_star_if_most_turns_timed_out(client, clock, in_person, earned):
    table = fight(0)
    for game in range(2):
        if game:
            table.play(0, c.Ready())
        table.arrange(NEARLY, JUNK[1], top="B6")
        table.play(0, c.Draw(), c.Declare()) if game < in_person else time_out(table, clock)
    settle(table.id)
    assert (table.match.ending, sum(stars().values())) == ("victory", earned)
    client.force_login(user("Ada"))
    assert ("most of your turns timed out" in client.get("/campaign/").text) == (not earned)


def test_a_stand_in_wins_nothing_for_a_player_who_has_gone(clock):
    table = fight(0).arrange(NEARLY, JUNK[1], top="B6")
    play.call(table.id, c.StandIn(0))
    clock.advance(days=1)
    play.submit(table.id)
    settle(table.id)
    assert (table.match.ending, table.state.games_won, stars()) == ("abandoned", 0, {})


def test_resigning_while_ahead_earns_nothing():
    table = fight(0).arrange(NEARLY, JUNK[1], top="B6").play(0, c.Draw(), c.Declare(), c.Resign())
    settle(table.id)
    assert stars() == {}


def test_the_map_tells_of_the_battle_that_ended_last(client, clock):
    won_at_once(fight(0))
    clock.advance(seconds=1)
    again = fight(0)
    clock.advance(seconds=1)
    settle(fight(1).play(0, c.Resign()).id)
    clock.advance(seconds=1)
    won_at_once(again)
    client.force_login(user("Ada"))
    assert client.get("/campaign/").context["last"].match_id == again.id


def test_the_first_stage_is_mostly_won_and_the_last_mostly_lost():
    first, last = (simulated(stage.key, matches=20) for stage in (STAGES[0], STAGES[-1]))
    assert first.count(0) < 7 < 12 < last.count(0)


def test_a_profile_shows_the_three_bests_and_deletion_takes_them(client):
    set_puzzles()
    solve("Ada"), rushed("Ada", 17), won_at_once(fight(0))
    ada = user("Ada")
    client.force_login(user("Bo"))
    assert bests.of(ada) == (1, 17, 2)
    assert ">17<" in client.get(f"/players/{ada.pk}/").text
    ada.houses.create(name="Ours", options={})
    models = [rows.model for rows in (ada.daily_tries, ada.rushes, ada.battles, ada.houses)]
    delete_account(ada)
    assert [model.objects.count() for model in models] == [0] * 4


def test_someone_alone_is_told_of_a_person_who_waits(client, clock):
    client.force_login(user("Cy"))
    open_table(1, seat_count=2, visibility=Match.Visibility.PRIVATE)
    assert client.get("/company/?shown=").status_code == 204
    match = open_table(1, seat_count=2, names=("Bo",))
    assert "is looking for players" in client.get("/company/?shown=").text
    assert client.get(f"/company/?shown={match.id}").status_code == 204
    clock.now += attendance.AWAY * 2
    assert "is looking" not in client.get(f"/company/?shown={match.id}").text
    client.force_login(guest())
    assert "/company/" not in client.get("/rush/").text


def test_a_guest_who_registers_in_mid_stage_keeps_everything(client):
    set_puzzles()
    client.post("/campaign/turnip-fields/")
    pip = User.objects.get(is_guest=True)
    solve(pip.username), rushed(pip.username, 17)
    keep(client, "Pip")
    won_at_once(Table(pip.battles.get().match_id))
    pip.refresh_from_db()
    assert (pip.username, pip.is_guest, bests.of(pip)) == ("Pip", False, (1, 17, 2))
