"""A season's pages, its file and its big screen."""

import csv
from datetime import timedelta
from urllib.parse import urljoin

import pytest

from games.big_screen import audience
from games.clubs import founding, membership
from games.models import BigScreen, Member
from games.seasons import crowning, organising
from tests.big_screen.links import link_to, socket_of, switch_on
from tests.big_screen.test_showing import shown
from tests.clubs import nights
from tests.clubs.founding import founded, joined
from tests.live_site import eventually
from tests.seasons.ranks import finished, season_of
from tests.tables import sanction, user

FOUR = ("Ada", "Bo", "Cy", "Dee")


@pytest.fixture
def club(db, clock, client):
    club = founded(*FOUR[1:])
    client.force_login(user("Ada"))
    return club


@pytest.mark.parametrize("language", ["en", "es"])
def test_an_organiser_is_invited_to_start_one_and_need_change_nothing(club, client, language):
    finished(club, 9, *FOUR)
    new = f"{club.get_absolute_url()}seasons/new/"
    assert new in client.get(club.get_absolute_url()).text
    page = client.get(new, headers={"Accept-Language": language})
    choices = page.context["form"].initial
    assert f'value="{choices["first_day"].isoformat()}"' in page.text
    page = client.post(new, choices, follow=True)
    assert [row.member.name for row in page.context["page"]] == list(FOUR)
    assert new not in client.get(club.get_absolute_url()).text


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"last_day": "2020-12-31"}, "cannot come before"),
        ({"last_day": "2022-01-02"}, "a year at most"),
        ({"first_day": "9999-12-31", "last_day": "9999-12-31"}, "less than or equal"),
        ({"best": 0}, "greater than or equal"),
    ],
)
def test_a_wrong_form_says_why_and_keeps_what_was_typed(club, client, wrong, words):
    typed = {"name": "Typed", "first_day": "2021-01-01", "last_day": "2021-02-01", "best": 3}
    page = client.post(f"{club.get_absolute_url()}seasons/new/", typed | wrong)
    assert words in page.text and 'value="Typed"' in page.text and not club.seasons.exists()


def test_a_muted_owners_name_for_it_is_hidden_and_cannot_be_changed(club, client):
    season = season_of(club, name="Rude")
    sanction("Ada", "mute")
    assert "Rude" not in client.get(season.get_absolute_url()).text
    choices = {name: getattr(season, name) for name in organising.CHOICES}
    client.post(f"{season.get_absolute_url()}edit/", choices | {"name": "Ruder"})
    assert club.seasons.get().name == "Rude"


def test_the_file_has_every_night_and_keeps_names_as_text(club, client):
    for days_ago, names in ((8, ("Ada", "Bo")), (1, ("Bo", "Cy", "Ada"))):
        night = finished(club, days_ago, *names)
    club.members.filter(user=user("Cy")).update(user=None, typed_name="=1+1")
    file = client.get(f"{season_of(club, best=1).get_absolute_url()}table.csv")
    heading, *rows = csv.reader(file.content.decode("utf-8-sig").splitlines())
    assert heading[-1] == night.began_at.date().isoformat()
    assert rows == [
        ["1", "Bo", "83.3", "1", "2", "1", "0", "25.0", "83.3"],
        ["2", "Ada", "75.0", "-1", "2", "1", "0", "75.0", "16.7"],
        ["3", "'=1+1", "50.0", "", "1", "1", "0", "", "50.0"],
    ]


def test_the_clubs_page_has_the_leaders_the_reader_and_the_past_champion(club, client):
    finished(club, 50, "Dee", "Ada"), season_of(club, 60, -40)
    finished(club, 1, "Bo", "Cy", "Dee", "Eli", "Flo", "Gus", "Ada"), season_of(club)
    page = client.get(club.get_absolute_url())
    assert [row.rank for row in page.context["season_rows"]] == [1, 2, 3, 4, 5, 7]
    assert "Dee" in page.text.partition('id="champions"')[2].partition("</section>")[0]


def test_a_trophy_shows_a_private_club_only_to_its_members(club, client):
    finished(club, 3, "Bo", "Ada")
    season, profile = season_of(club, ends=-1), f"/players/{user('Bo').pk}/"
    assert season.get_absolute_url() in client.get(profile).text
    client.force_login(user("Stranger"))
    page = client.get(profile)
    assert page.context["cabinet"] and "Spring" not in page.text
    assert club.id not in page.text and club.name not in page.text
    membership.leave(club.id, user("Bo"))
    client.force_login(user("Bo"))
    assert "Spring" in client.get(profile).text


def test_more_nights_and_members_take_no_more_queries(club, client, django_assert_max_num_queries):
    def ask(most):
        with django_assert_max_num_queries(most) as made:
            for path in ("", f"members/{club.members.first().pk}/", "table.csv", "../", "../../"):
                assert client.get(urljoin(address, path)).status_code == 200
        return len(made)

    finished(club, 1, *FOUR), finished(club, 40, *FOUR), season_of(club, 41, -40)
    address = season_of(club).get_absolute_url()
    few = ask(200)
    for days_ago in (2, 3, 4, 50, 60):
        finished(club, days_ago, *FOUR[::-1], "Eli", "Flo")
    season_of(club, 50, -50), season_of(club, 60, -60)
    ask(few)


@pytest.mark.parametrize("ending", ["its maker leaves", "the club closes"])
def test_a_clubs_screen_follows_its_seasons_until(visit, ending):
    club = founded(*FOUR[2:])
    joined(club, "Bo", role=Member.Role.ORGANISER)
    tv = visit.page(socket_of(BigScreen.objects.create(club=club, user=user("Bo"))), None)
    assert shown(tv, "people") == "No season yet."
    finished(club, 1, "Cy", "Dee")
    season_of(club, began=0, name="Summer"), season_of(club, ends=-1)
    eventually(lambda: shown(tv, "people") == "1 Cy75.02 Dee25.0")
    assert "Spring" in shown(tv, "title") and "Cy" in shown(tv, "podium")
    finished(club, 0, "Dee", "Cy")
    crowning.tell_screens(club.id)
    eventually(lambda: "Summer" in shown(tv, "title"))
    if ending == "its maker leaves":
        membership.leave(club.id, user("Bo"))
    else:
        founding.close(club.id, user("Ada"))
    assert not BigScreen.objects.exists()


@pytest.mark.parametrize(("maker", "sees"), [("Ada", True), ("An outsider", False)])
def test_a_nights_screen_goes_on_to_the_season(visit, clock, maker, sees):
    club = founded(*FOUR[1:])
    season_of(club), finished(club, 7, "Absent", "Ada")
    night = nights.played(club, clock, *FOUR)
    clock.now += audience.NIGHT_SHOWN_FOR - timedelta(seconds=0.05)
    link_to(night, maker)
    tv = switch_on(visit, night)
    assert "Absent" not in shown(tv, "people")
    clock.now += timedelta(seconds=1)
    if not sees:
        tv = switch_on(visit, night)
    eventually(lambda: ("Absent" in shown(tv, "people")) == sees)
