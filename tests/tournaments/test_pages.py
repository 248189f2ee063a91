import csv
import re
from datetime import timedelta

import pytest
from django.urls import reverse
from icalendar import Calendar

from accounts.models import User
from games.engine import HOUSES
from games.matches import announce
from games.models import AuditEntry, ChatMessage, Tournament
from games.tournaments import entering, organising, running
from games.tournaments.forms.planning import TournamentForm
from tests.api.programs import Program
from tests.moderation.cases import moderator
from tests.people.company import befriend
from tests.ratings.results import played
from tests.tables import user
from tests.tournaments.evenings import (
    announced,
    in_play,
    play_round,
    player,
    started,
    win,
)
from tests.tournaments.forms import as_

pytestmark = pytest.mark.usefixtures("db", "clock")

USUAL = {name: field.initial or "" for name, field in TournamentForm.base_fields.items()} | {
    "house": "printed"
}


def finished(**choices):
    night = started(4, round_count=1, has_final=False, **choices)
    win(*in_play(night)), running.run(night.id)
    return night


def test_the_usual_choices_make_one_with_no_hogging_however_often_it_is_tapped():
    ada = as_(user("Ada"))
    pages = [ada.post("/tournaments/new/", USUAL | {"csrfmiddlewaretoken": "x"}) for _ in range(2)]
    night = Tournament.objects.get()
    assert [page.url for page in pages] == [night.get_absolute_url()] * 2
    assert night.table.no_hogging and not night.entries.exists()
    assert re.fullmatch(r"About \d+ minutes", ada.get("/tournaments/duration/", USUAL).text)


def test_a_rated_one_is_played_as_printed():
    as_(user("Ada")).post("/tournaments/new/", USUAL | {"rated": "on"})
    assert Tournament.objects.get().table.house == HOUSES["printed"]


@pytest.mark.parametrize(
    ("sent", "field"),
    [
        ({"starts_at": "2029-12-31T20:00"}, "starts_at"),
        ({"starts_at": "9999-12-31T20:00"}, "starts_at"),
        ({"weekly": "on"}, "starts_at"),
        ({"rated": "on", "house": "clans"}, "house"),
        ({"table_size": 9}, "table_size"),
    ],
)
def test_a_bad_choice_is_named_and_the_rest_are_kept(sent, field):
    page = as_(user("Ada")).post("/tournaments/new/", USUAL | sent | {"title": "Ours"})
    assert list(page.context["form"].errors) == [field] and 'value="Ours"' in page.text


def test_the_code_leads_to_it_even_once_it_is_over(client):
    night = announced(0)
    typed = {"code": f" {night.code.lower()} "}
    assert client.post("/join/", typed).url == night.get_absolute_url()
    organising.end(night.id), running.run(night.id)
    assert client.get(f"/join/{night.code}/").url == night.get_absolute_url()


def test_only_a_public_one_is_in_a_strangers_lobby():
    announced(0, title="Hidden"), announced(0, title="<Shown>", public=True)
    page = as_(user("Bo")).get("/").text
    assert "&lt;Shown&gt;" in page and "Hidden" not in page


def test_the_files_keep_names_and_titles_as_text(client, clock):
    User.objects.filter(pk=player(0).pk).update(username="=1+1")
    night = announced(
        0, title="A,b;\\", starts_at=clock.now + timedelta(minutes=1), has_final=False
    )
    (event,) = Calendar.from_ical(
        client.get(f"/tournaments/{night.id}/calendar.ics").content
    ).events
    assert (event["summary"], event.start) == (night.title, night.starts_at)
    for person in (User.objects.get(username="=1+1"), *map(user, ("Bo", "Cy", "Dee"))):
        entering.enter(night.id, person)
    clock.advance(minutes=1), running.run(night.id), play_round(night, clock)
    rows = list(csv.reader(client.get(f"/tournaments/{night.id}/standings.csv").text.splitlines()))
    assert rows[1] == ["1", "'=1+1", "100.00", "1", "33.33", "100.00", "", "", "", "", "", "0"]


def test_the_end_is_a_podium_for_anyone_a_trophy_and_a_line_in_history(client):
    night = finished(public=True)
    assert '<li class="rank-1"' in client.get(night.get_absolute_url()).text
    assert "trophy rank-1" in as_(user("Bo")).get(f"/players/{player(0).pk}/").text
    assert f"<bdi>{night.name}</bdi> · " in as_(player(1)).get("/matches/").text


def test_a_trophy_does_not_give_a_private_tournament_away():
    night, path = finished(), f"/players/{player(0).pk}/"
    assert night.id not in as_(user("Bo")).get(path).text
    assert night.id in as_(player(1)).get(path).text


def test_whoever_has_the_link_can_watch_and_find_their_way_back():
    night, bo = started(4), as_(user("Bo"))
    (table,) = in_play(night)
    assert bo.get(f"/tables/{table.id}/tournament/").url == "/lobby/"
    assert bo.post(f"/tournaments/{night.id}/watch/{table.id}/", follow=True).status_code == 200
    assert bo.get(f"/tables/{table.id}/tournament/").url == night.get_absolute_url()


def test_someone_who_lingers_at_a_table_goes_straight_to_the_next(clock):
    night = started(4)
    (old,) = in_play(night)
    play_round(night, clock)
    (new,) = in_play(night)
    assert as_(player(1)).get(f"/tables/{old.id}/tournament/").url == f"/tables/{new.id}/"


def test_entrants_chat_and_a_line_can_be_reported_only_from_within():
    night = announced(2)
    for person in (player(0), user("Bo")):
        as_(person).post(f"/tournaments/{night.id}/say/", {"text": f"I am {person.pk}"})
    line = ChatMessage.objects.get()
    assert line.text in as_(player(1)).get(night.get_absolute_url()).text
    assert as_(user("Bo")).get(f"/chat/{line.pk}/report/").status_code == 404
    as_(player(1)).post(f"/chat/{line.pk}/report/", {"category": "abuse"})
    report = player(1).reports_made.get()
    assert line.text in as_(moderator()).get(f"/admin/games/report/{report.pk}/change/").text


def test_a_moderator_ends_one_with_a_reason_that_is_logged():
    night, warden = announced(4), as_(moderator())
    for reason in ("", "Spam"):
        assert not AuditEntry.objects.exists()
        sent = {"action": "end_tournament", "_selected_action": night.id, "reason": reason}
        assert warden.post("/admin/games/tournament/", sent, follow=True).status_code == 200
    running.run(night.id)
    assert Tournament.objects.get().is_over
    assert list(AuditEntry.objects.values_list("action", "reason")) == [("end_tournament", "Spam")]


def test_a_moderator_pauses_and_resumes_one_and_removes_its_title(clock):
    night, warden = announced(4), as_(moderator())
    for action, minutes in (("hold_rounds", 30), ("resume_rounds", 0), ("remove_title", 0)):
        sent = {"action": action, "_selected_action": night.id, "reason": "Spam"}
        warden.post("/admin/games/tournament/", sent)
        assert Tournament.objects.get().paused_until == clock.now + timedelta(minutes=minutes)
    assert (Tournament.objects.get().title, AuditEntry.objects.count()) == ("", 3)
    told = user("Ada").notices.order_by("pk").values_list("kind", "reason", "detail")
    assert [*told] == [
        (kind, "Spam", "Club night") for kind in ("hold_rounds", "resume_rounds", "remove_title")
    ]


def test_a_moderator_removes_a_player_who_loses_their_seat_and_is_told_why(
    django_capture_on_commit_callbacks,
):
    night = started(4)
    (table,), entry = in_play(night), night.entries.get(user=player(1))
    sent = {"action": "remove_entry", "_selected_action": entry.pk, "reason": "Spam"}
    with django_capture_on_commit_callbacks(execute=True):
        as_(moderator()).post("/admin/games/entry/", sent)
    assert night.entries.get(status="removed") == entry
    assert table.match.seat_of(player(1)).controller == "stand_in"
    assert (
        "You were removed from a tournament" in as_(player(1)).get(reverse("account_status")).text
    )
    assert AuditEntry.objects.get().action == "remove_entry"


def test_a_new_name_is_shown_at_once():
    night = announced(4)
    assert "Player 1" in as_(player(0)).get(night.get_absolute_url()).text
    renamed = player(1)
    User.objects.filter(pk=renamed.pk).update(username="Quin")
    announce.renamed(renamed)
    assert "Quin" in as_(player(0)).get(night.get_absolute_url()).text


def test_a_program_reads_the_standings():
    night, program = finished(public=True), Program("Bo")
    assert [each["id"] for each in program.get("tournaments").json()["tournaments"]] == [night.id]
    first = program.get(f"tournaments/{night.id}").json()["players"][0]
    assert (first["name"], first["rank"], first["results"][0]["points"]) == ("Player 0", 1, 100)


def test_the_leaderboard_of_this_month_and_of_friends(clock):
    played("Bo", "Cy")
    clock.advance(days=31)
    played("Ada", "Bo"), befriend("Ada", "Cy")
    ada = as_(user("Ada"))
    month = ada.get("/leaderboard/?among=month").context["page"]
    assert [(each.user.username, each.gained > 0) for each in month] == [
        ("Ada", True),
        ("Bo", False),
    ]
    friends = ada.get("/leaderboard/?among=friends").context["unranked"]
    assert [each.user.username for each in friends] == ["Ada", "Cy"]
