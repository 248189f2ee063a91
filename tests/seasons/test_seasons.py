"""What counts in a season, and who wins it."""

from datetime import UTC, date, datetime, timedelta

import pytest

from games import tasks
from games.clubs import adopting, founding, membership, takeovers
from games.engine import commands as c
from games.guests import moving
from games.matches.refusals import ClubRefusal
from games.models import AuditEntry, Entry, Season, Takeover
from games.models.match import now
from games.people import deletion
from games.seasons import crowning, organising, tables
from games.tournaments import correcting, entering, falling_back, removing, results
from games.tournaments import organising as tournaments
from tests.clubs import nights
from tests.clubs.founding import founded
from tests.seasons.ranks import finished, season_of, table_of
from tests.tables import guest, refusal, user
from tests.tournaments.evenings import in_play, names_at
from tests.tournaments.weeks import DAY, MINUTE, pass_time, play_out, told

FOUR = ("Ada", "Bo", "Cy", "Dee")
WON = "You are the season’s champion"


@pytest.fixture
def club(db, clock):
    clock.now = datetime(2030, 3, 20, 12, tzinfo=UTC)
    return founded(*FOUR[1:], time_zone="America/Los_Angeles")


def champions(season):
    """After the sweep's work."""

    for due in Season.objects.filter(due_at__lte=now()):
        tasks.run_season(str(due.pk))
    return sorted(each.member.name for each in season.champions.all())


def test_the_best_nights_count_and_a_season_made_later_takes_in_its_dates(club):
    finished(club, 15, "Dee", "Cy", "Bo", "Ada")  # the day before it
    finished(club, 14, "Ada", "Bo", "Cy", "Dee")
    finished(club, 7, "Bo", "Ada", "Visitor", ranks=[1, 3, 4])
    finished(club, 3, "Ada", "Bo", ranks=[None, None])  # called off
    finished(club, 0, "Cy", "Visitor", "Ada", "New", ranks=[1, 1, 3, 4])
    season = season_of(club, began=14, best=2)
    assert table_of(season) == [
        *("1 Bo 145.8", "2 Ada 137.5", "3 Cy 112.5", "4 Visitor 91.7"),
        *("5 Dee 12.5", "5 New 12.5"),
    ]
    table = tables.of(season)
    assert [(row.moved, row.is_new) for row in table.rows][2:] == [
        *((0, False), (0, False), (0, False), (None, True))
    ]
    ada = table.rows[1].member.pk
    assert [
        (line.score.place, line.score.players, line.counts) for line in table.lines_of(ada)
    ] == [*((1, 4, True), (2, 3, True), (3, 4, False))]


def test_movement_is_since_a_week_before_the_latest_night(club):
    finished(club, 8, *FOUR)
    for days_ago in (3, 1):
        finished(club, days_ago, "Dee", "Ada", "Bo", "Cy")
    moves = {row.member.name: row.moved for row in tables.of(season_of(club)).rows}
    assert moves == {"Ada": 0, "Dee": 2, "Bo": -1, "Cy": -1}


def test_a_night_counts_on_the_day_that_it_began_and_the_season_waits_for_it(club, clock, client):
    season = season_of(club, ends=0)
    following = season_of(club, began=-1)
    start = datetime(2030, 3, 21, 6, 55, tzinfo=UTC)  # 23:55 on the last day, at the club
    night = nights.planned(club, starts_at=start)
    clock.now = start + 7 * MINUTE  # Its players come after midnight.
    assert champions(season) == [] and not Season.objects.get(pk=season.pk).is_over
    client.force_login(user("Bo"))
    assert night.get_absolute_url() in client.get(season.get_absolute_url()).text
    for name in FOUR:
        entering.enter(night.id, user(name))
    tournaments.start_round(night.id, 1)
    pass_time(clock, clock.now)
    play_out(night, clock)
    assert champions(season) == ["Ada"] and table_of(following) == []


def test_a_correction_and_an_annulment_reach_a_past_champion(club, clock):
    season, night = season_of(club, ends=0), nights.begun(club, *FOUR)
    [table] = in_play(night)
    play_out(night, clock)
    clock.now += 2 * DAY
    assert champions(season) == ["Ada"] and told(user("Ada")) == [WON]
    places = [1 if seat.name == "Bo" else 2 for seat in table.match.seats.all()]
    correcting.correct(table.id, places, user("Ada"), "")
    assert champions(season) == ["Bo"] and WON in told(user("Bo")) and not told(user("Ada"))
    results.take_back(table.id)
    assert champions(season) == table_of(season) == []


def test_an_expulsion_and_a_night_that_reopens_reach_a_past_champion(club, clock):
    season, night = season_of(club, ends=0), nights.begun(club, *FOUR)
    [table] = in_play(night)
    table.play(names_at(table).index("Dee"), c.Resign())  # or it could not be turned to real cards
    play_out(night, clock)
    clock.now += DAY
    assert champions(season) == ["Ada"]
    removing.expel(night.id, (own := night.entries.get(user=user("Ada")).pk))
    assert champions(season) and "Ada" not in champions(season)
    removing.restore(night.id, own)
    assert champions(season) == ["Ada"]
    falling_back.turn(night.id, [table.id], user("Ada"))
    assert champions(season) == table_of(season) == []


@pytest.mark.parametrize("how", ["logging in", "taking over"])
def test_two_records_that_become_one_may_win_a_past_season(club, how):
    pip = guest("Pip")
    finished(club, 9, "Bo", "Dee"), finished(club, 5, "Cy", "Dee", "Ada")
    finished(club, 3, "Eli", "Ada")
    for ties in (club.members, Entry.objects):
        ties.filter(user=user("Eli")).update(user=pip)
    assert champions(season := season_of(club, ends=-1)) == ["Cy"]
    if how == "logging in":
        moving.move(pip, user("Bo"))
    else:
        takeovers.ask(club, pip.memberships.get().pk, user("Bo"))
        takeovers.approve(club, Takeover.objects.get().pk, user("Ada"))
    assert champions(season) == ["Bo"] and table_of(season)[0] == "1 Bo 150.0"


def test_a_new_time_zone_and_a_night_brought_in_reach_a_past_champion(club):
    finished(club, 9, "Bo", "Cy")
    night = finished(club, 3, "Cy", "Dee", "Ada")  # It began just after midnight.
    club.nights.filter(pk=night.pk).update(club=None, organiser=user("Ada"))
    night.entries.update(member=None, status=Entry.Status.PRESENT)
    assert champions(season := season_of(club, ends=-4)) == ["Bo"]
    founding.edit(club.id, user("Ada"), time_zone="Pacific/Honolulu")
    assert champions(season) == ["Bo"]
    adopting.adopt(club.id, night.id, user("Ada"))
    assert champions(season) == ["Cy"]
    founding.edit(club.id, user("Ada"), time_zone="America/Los_Angeles")
    assert champions(season) == ["Bo"]


def test_leaving_removal_and_deletion_change_no_past_season(club, clock):
    finished(club, 3, "Bo", "Cy", "Dee", "Ada", ranks=[1, 1, 1, 4])
    season = season_of(club, ends=-1)
    assert champions(season) == ["Bo", "Cy", "Dee"]
    membership.leave(club.id, user("Bo"))
    membership.remove(club.id, club.members.get(user=user("Cy")).pk, user("Ada"))
    deletion.delete_account(user("Dee"))
    club.seasons.look_again()
    assert champions(season) == ["Bo", "Cy", "Former player"]
    assert table_of(season)[2:] == ["1 Former player 62.5", "4 Ada 12.5"]


def test_someone_removed_during_a_season_is_out_of_it_until_let_back(club, clock):
    finished(club, 3, "Bo", "Cy")
    season, bo = season_of(club, ends=0), club.members.get(user=user("Bo"))
    membership.remove(club.id, bo.pk, user("Ada"))
    clock.now += 2 * DAY
    assert table_of(season) == ["1 Cy 25.0"] and champions(season) == ["Cy"]
    membership.let_back(club.id, bo.pk, user("Ada"))
    assert champions(season) == ["Bo"]


def test_a_longer_season_takes_its_trophy_back(club):
    finished(club, 3, *FOUR)
    season = season_of(club, ends=-1)
    assert crowning.titles(user("Ada"), user("Bo")) == [season]
    season.last_day += 10 * DAY
    organising.store(season, user("Ada"))
    assert AuditEntry.objects.get().detail.endswith("/2030-03-19 ×8 → 2030-02-18/2030-03-29 ×8")
    assert crowning.titles(user("Ada"), user("Bo")) == []


def test_seasons_do_not_overlap_and_a_second_tap_makes_no_other(club, monkeypatch):
    assert season_of(club, 30, 5) == season_of(club, 30, 5)
    assert refusal(season_of, club, -5, 9) == ClubRefusal.SEASONS_OVERLAP
    assert refusal(season_of, club, 60, 60) == ClubRefusal.SEASONS_OVERLAP
    monkeypatch.setattr(organising, "MAX_SEASONS", 1)
    assert refusal(season_of, club, -6, 9) == ClubRefusal.TOO_MANY_SEASONS


def test_the_suggested_season_loses_no_night_and_follows_the_last(club):
    def suggested():
        season = organising.suggested(club)
        return season.name, season.first_day, season.last_day, season.best

    assert suggested() == ("Season 1", date(2030, 3, 20), date(2030, 6, 11), 8)
    finished(club, 100, *FOUR)
    assert suggested()[1:3] == (date(2029, 12, 10), date(2029, 12, 10) + timedelta(24 * 7 - 1))
    season_of(club, 20, 7, best=3)
    assert suggested() == ("Season 2", date(2030, 3, 28), date(2030, 4, 24), 3)
