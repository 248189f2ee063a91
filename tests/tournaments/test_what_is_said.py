"""In each state of a tournament, and of a person in it, pages and messages say what is so."""

import csv
import re
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from accounts.models import User
from games import tasks
from games.big_screen import screen as big_screen
from games.engine import commands as c
from games.models import Notification, Tournament
from games.notifications import in_site
from games.tournaments import entering, organising, running
from tests.history.test_listing import sheet
from tests.notifications.tables import confirm_address
from tests.tables import refusal, sanction, user
from tests.tournaments.evenings import (
    announced,
    in_play,
    play_round,
    player,
    seen,
    started,
    win,
)
from tests.tournaments.test_pages import as_, finished

pytestmark = pytest.mark.usefixtures("db", "clock")

ON_HOLD = "The next round is on hold."


def page(night, reader):
    return as_(reader).get(night.get_absolute_url()).text


def on_tv(night):
    return big_screen.around(seen(night), None, None)["title"]


@pytest.fixture
def night_with_mail(inbox, clock):
    night = announced(4, starts_at=clock.now + timedelta(minutes=45))
    for number in range(4):
        confirm_address(player(number), f"{number}@village.example")

    def sent():
        tasks.post()
        return sorted((mail.recipients[0][0], mail["Subject"].strip()) for mail in inbox)

    return night, sent


def test_only_those_who_have_yet_to_check_in_are_mailed_to(night_with_mail, clock):
    night, sent = night_with_mail
    clock.advance(minutes=20)
    entering.enter(night.id, player(0)), entering.leave(night.id, player(1))
    clock.advance(minutes=10)
    assert sent() == [(n, "Your tournament starts soon. Check in now.") for n in "23"]


def test_too_few_are_told_how_long_it_waits_and_then_that_it_is_off(night_with_mail, clock, client):
    night, sent = night_with_mail
    running.run(night.id), entering.leave(night.id, player(3)), running.run(night.id)
    revision = seen(night).tournament.revision
    clock.advance(minutes=45), running.run(night.id)
    assert "Called off unless more come" in on_tv(night) and "01:15" in on_tv(night)
    assert night.revision > revision  # or a TV would count down to nothing

    clock.advance(minutes=30), running.run(night.id)
    assert sent() == [(n, "Your tournament was called off, as too few players came") for n in "012"]
    shown = client.get(f"/join/{night.code}/", follow=True).text
    assert "Too few players came." in shown and ".ics" not in shown


def test_with_everyone_there_early_the_organiser_opens_check_in_and_starts(night_with_mail):
    night, sent = night_with_mail
    ada, console = as_(user("Ada")), reverse("organise", args=[night.id])
    entering.enter(night.id, user("Ada"))
    assert "Too few players" not in (shown := page(night, user("Ada")))
    assert "Open check-in now" in shown
    for _ in range(2):
        ada.post(console, {"do": "open_check_in"})
    assert sent() == [(n, "Your tournament may start early. Check in now.") for n in "0123"]
    for number in range(3):
        entering.enter(night.id, player(number))
    ada.post(console, {"do": "start:1"}), running.run(night.id)
    assert len(in_play(night)) == 1


def test_a_hold_in_mid_round_shows_on_the_page_the_tv_and_the_table_until_it_is_lifted():
    night = started(4)
    table = in_play(night)[0].match.get_absolute_url()

    def shown():
        pages = (page(night, player(0)), on_tv(night), as_(player(0)).get(table).text)
        return [ON_HOLD in each for each in pages]

    organising.pause(night.id), running.run(night.id)
    assert shown() == [True] * 3
    organising.resume(night.id), running.run(night.id)
    assert shown() == [False] * 3 and "Hold the next round" in page(night, user("Ada"))


def test_a_hold_long_before_the_start_holds_it_and_says_until_when(clock):
    night = announced(4, starts_at=clock.now + timedelta(hours=3))
    organising.pause(night.id)
    clock.advance(hours=3, minutes=1)
    for number in range(4):
        entering.enter(night.id, player(number))
    running.run(night.id)
    assert not in_play(night) and ON_HOLD in as_(player(0)).get("/").text
    assert re.search("Starts by itself at the latest.*03:30", page(night, player(0)))


def test_a_latecomer_is_told_when_they_play_and_one_who_is_too_late_why_not(client, clock):
    night, enter = started(4), "Enter the tournament"
    assert "you play from the next one" in client.get(night.get_absolute_url()).text
    assert "you play from the next one" in page(night, player(4))

    play_round(night, clock)
    for shown in (client.get(night.get_absolute_url()).text, page(night, player(4))):
        assert "It is too late to play" in shown and enter not in shown
    assert refusal(entering.enter, night.id, player(4)) == "no_round_left"
    client.post(reverse("enter_tournament", args=[night.id]), {"username": "Pip"})
    assert not User.objects.named("Pip").exists()
    entering.leave(night.id, player(0)), entering.enter(night.id, player(0))  # for the final


def test_someone_who_has_resigned_is_not_sent_to_their_table():
    night = started(4)
    table = in_play(night)[0].play(0, c.Resign())
    assert ["Go to your table" in page(night, table.user(n)) for n in (0, 1)] == [False, True]


def test_the_standings_mark_the_final(clock, client):
    night = started(4, round_count=1)
    play_round(night, clock)
    (final,) = in_play(night)
    winner = max(final.match.names)
    win(final, winner), running.run(night.id)
    shown = client.get(night.get_absolute_url()).text
    assert re.findall('<span class="tag">(.*?)<', shown) == ["won the final", *["finalist"] * 2]
    assert "The finalists come first" in shown
    rows = csv.DictReader(client.get(reverse("tournament_csv", args=[night.id])).text.splitlines())
    assert [row["outcome_of_final"] for row in rows] == ["played"] * 3 + [""]
    assert f'og:description" content="🥇 {winner} 🥈 ' in shown


def test_one_that_was_ended_early_says_so(client):
    night = started(4)
    win(*in_play(night)), organising.end(night.id), running.run(night.id)
    assert "It was ended early." in client.get(night.get_absolute_url()).text
    assert "ended early" not in client.get(finished().get_absolute_url()).text


def test_a_links_preview_gives_the_start_in_the_organisers_zone(client, clock):
    night = announced(0, starts_at=clock.now + timedelta(hours=10))
    User.objects.filter(pk=night.organiser_id).update(time_zone="Asia/Seoul")
    assert 'content="Tuesday 1 January, 19:00 KST' in client.get(night.get_absolute_url()).text


def test_a_leagues_turn_is_due_when_its_round_ends_and_the_reminder_comes_before(clock):
    league = started(4, options={"turn_hours": 24}, round_minutes=180)
    (table,) = in_play(league)
    reader = table.user(table.state.awaited)
    shown = as_(reader).get(reverse("inbox")).text
    for words in ("Club night", "Round 1", "3 hours left", "Round ends: Tuesday 1 January, 03:00"):
        assert words in shown
    clock.advance(minutes=145)
    assert f'data-left="{35 * 60_000}"' in as_(reader).get(table.match.get_absolute_url()).text
    (story,) = in_site.recent(reader)
    assert story.headline == "Your time is running out" and story.table.startswith("Club night")
    assert "until the round ends, on Tuesday 1 January, 03:00" in story.time_limit


def test_history_names_the_tournament_and_finds_it_by_whatever_title_may_be_shown():
    night, reader = finished(), as_(player(0))

    def found(title):
        return [row["title"] for row in sheet(reader, "Player 0", title=title)]

    history = reader.get(f"/players/{player(0).pk}/matches/").text
    assert 'Club night</bdi> · <span class="whole">Round 1' in history
    assert found("CLUB") == ["Club night"]
    Tournament.objects.filter(pk=night.pk).update(title="Winter cup")
    assert (found("club"), found("cup")) == ([], ["Winter cup"])
    sanction("Ada", "mute")
    assert (found("cup"), found("")) == ([], [""])


def test_notifications_from_before_topics_are_given_theirs(clock):
    for status in ("open", "playing", "over"):
        night = Tournament.objects.create(status=status, options={})
        night.notifications.create(user=player(0), kind="tournament", due_at=clock.now)
    migration = import_module("games.migrations.0021_tournament_news")
    migration.name_topics(apps, connection.schema_editor())
    topics = Notification.objects.order_by("pk").values_list("topic", flat=True)
    assert list(topics) == ["check_in", "unseated", "result"]
