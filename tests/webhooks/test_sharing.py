"""Ready texts, and what a messenger's robot is shown of their links."""

import re
from html import unescape

from django.test import Client

from accounts.models import User
from games.models import Club
from games.people import deletion
from tests.clubs.nights import planned, played
from tests.seasons.ranks import season_of
from tests.tables import user
from tests.tournaments.weeks import FIRST


def ready(client, club):
    page = client.get(f"/clubs/{club.id}/share/").text
    texts = map(unescape, re.findall("(?s)<blockquote>(.*?)</blockquote>", page))
    return [text.rpartition("\n")[::2] for text in texts]


def to_a_robot(link):
    page = Client().get(link, follow=True).text
    [description] = re.findall('og:description" content="(.*?)"', page) or [""]
    return description if "Zed" in page else None


def test_only_an_organisers_link_shows_a_private_clubs_names(club, clock, ada, browser_of):
    season, bo = season_of(club), browser_of("Bo")
    night = played(club, clock, "Ada", "Bo", "Cy", "Di")
    planned(club, starts_at=FIRST)
    User.objects.filter(username="Cy").update(username="Zed")
    (coming, _), (result, _), (table, _) = texts = ready(bo, club)
    assert coming == "Next night · Club night\nTuesday 8 January, 19:00 (CET)"
    assert "\n2. Zed" in result and "\n1. Ada · 87.5" in table
    assert [to_a_robot(link) for _, link in texts] == [None] * 3

    for subject in ({"night": night.id}, {"night": night.id}, {"season": season.pk}):
        ada.post(f"/clubs/{club.id}/share/links/", subject)
    _, of_night, of_season = (link for _, link in ready(bo, club))
    assert to_a_robot(of_night).startswith("🥇 Ada 🥈 Bo 🥈 Zed")
    deletion.delete_account(user("Bo"))
    assert to_a_robot(of_season).startswith("🥇 Ada · 87.5 🥈 Former player · 37.5")

    ada.post(f"/clubs/{club.id}/shared/{of_night.split('/')[-2]}/revoke/")
    assert to_a_robot(of_night) is None and to_a_robot(of_season)
    Club.objects.update(closed_at=clock.now)
    assert to_a_robot(of_season) is None


def test_an_open_clubs_own_links_show_the_podium(club, clock, client):
    club.joining = Club.Joining.OPEN
    club.save()
    season_of(club), played(club, clock, "Ada", "Bo", "Cy", "Zed")
    assert [to_a_robot(link)[:5] for _, link in ready(client, club)] == ["🥇 Ada"] * 2
