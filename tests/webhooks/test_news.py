"""What a club's channel is told, and what it is spared."""

from copy import copy
from datetime import date

import pytest
from django.db import transaction

from games.clubs import adopting
from games.models import Match, Webhook
from games.people import deletion
from games.repair import corrections
from games.rooms import attendance, waiting
from games.seasons import crowning
from games.tournaments import amending, correcting, organising, scheduling
from games.webhooks import formats, stories, texts
from tests.clubs.founding import founded
from tests.clubs.nights import planned, played
from tests.tables import sanction, user
from tests.tournaments.weeks import DAY, FIRST, HOUR, WEEK, pass_time, weekly

from .messenger import _as_discord_shows, _as_slack_shows

FOUR = ("Ada", "Bo", "Cy", "Di")


def opened(club, name, **options):
    return waiting.open_table(user(name), Match(club=club, **{"seat_count": 2} | options))


def test_a_night_is_planned_moved_near_and_called_off(club, heard, clock, service):
    night = planned(club, starts_at=FIRST)
    assert heard() == ["📅 New night · Club night\nTuesday 8 January, 19:00 (CET)"]
    assert service.posts[-1].links == [f"http://testserver/tournaments/{night.id}/"]
    for hours in (1, 2):
        wanted = copy(night)
        wanted.starts_at = FIRST + hours * HOUR
        night = amending.edit(night, wanted, user("Ada"))
    assert heard() == ["📅 New time · Club night\nTuesday 8 January, 21:00 (CET)"]
    assert heard(days=6) == []
    assert heard(days=1) == ["📅 Coming soon · Club night\nTuesday 8 January, 21:00 (CET)"]
    organising.end(night.id)
    pass_time(clock, clock.now)
    assert heard() == ["🚫 Called off · Club night · January 8"]


def test_a_slip_a_rollback_and_another_clubs_night_make_no_message(club, heard, clock):
    organising.end(planned(club, starts_at=FIRST).id)
    pass_time(clock, clock.now)
    with transaction.atomic():
        planned(club, starts_at=FIRST)
        transaction.set_rollback(True)
    other = founded(owner="Eli")
    planned(other, starts_at=FIRST)
    assert heard() == [] and not other.bulletins.exists()


def test_a_weekly_tournament_that_the_club_adopts_is_news(club, heard):
    adopting.adopt(club.id, weekly().id, user("Ada"))
    [news] = heard()
    assert news.startswith("📅 Weekly nights")


def test_a_weekly_night_is_skipped_put_back_missed_and_stopped(club, heard, clock):
    ada = user("Ada", time_zone="Europe/Madrid")
    series = planned(club, starts_at=FIRST, weekly=True).series
    assert heard() == ["📅 Weekly nights · Club night\nTuesday 8 January, 19:00 (CET)"]
    scheduling.skip(series, FIRST.date(), ada)
    assert heard() == [
        "📅 No night on January 8 · Next night · Club night\nTuesday 15 January, 19:00 (CET)"
    ]
    scheduling.restore(series, FIRST.date(), ada)
    assert heard()[0].startswith("📅 Back on for January 8")
    pass_time(clock, FIRST + HOUR)
    assert heard() == ["🚫 Called off · Club night · January 8"]  # Nobody came.
    pass_time(clock, FIRST + WEEK - DAY)
    assert heard() == ["📅 Coming soon · Club night\nTuesday 15 January, 19:00 (CET)"]
    scheduling.stop(series, ada)
    pass_time(clock, clock.now)
    assert heard() == ["📅 No more weekly nights · Club night"]


def test_results_their_correction_and_the_seasons_champion(club, heard, clock):
    days = {"first_day": date(2030, 1, 1), "last_day": date(2030, 1, 2)}
    season = club.seasons.create(name="Winter", **days)
    assert heard() == []
    night = played(club, clock, *FOUR)
    result, leaders = heard()
    assert result.startswith("🏆 Result · Club night · January 1\n🥇 Ada\n🥈 Bo")
    assert leaders.startswith("📈 The season after 1 night · Winter\n🥇 Ada · 87.5")

    placings = list(night.rounds.get().placings.order_by("position"))

    def correct(*order):
        places = [order.index(each.entry.name) + 1 for each in placings]
        correcting.correct(placings[0].match_id, places, user("Ada"), "Miscounted")
        return heard()

    result, leaders = correct("Di", "Ada", "Bo", "Cy")
    assert result == "🏆 Corrected result · Club night · January 1\n🥇 Di\n🥈 Ada\n🥉 Bo"
    assert "🥇 Di · 87.5" in leaders
    night.refresh_from_db()
    night.save()
    assert heard() == []
    clock.advance(days=2)
    crowning.run(season.pk)
    assert heard() == ["👑 Season champion · Winter\n🥇 Di · 87.5\n🥈 Ada · 62.5\n🥉 Bo · 37.5"]
    corrections.annul(placings[0].match_id)
    pass_time(clock, clock.now)
    assert heard() == ["🏆 No result · Club night · January 1"]


def test_names_titles_and_language_are_those_at_the_time_of_sending(club, heard, clock):
    played(club, clock, *FOUR)
    opened(club, "Cy", title="Rude words")
    deletion.delete_account(user("Bo"))
    sanction("Ada", "mute"), sanction("Cy", "mute")
    Webhook.objects.update(language="es")
    said = "\n".join(heard())
    assert "Resultado" in said and "Hay mesa abierta · Cy" in said
    assert not any(words in said for words in ("Bo", "Rude", "Club night", "Goblins"))


def test_only_a_table_with_a_free_seat_is_told_of_and_never_many(club, heard, clock):
    waiting.join(opened(club, "Bo").id, user("Cy"))
    opened(club, "Di")
    sanction("Di", "ban")
    assert heard() == []
    opened(club, "Bo", title="Quick one")
    assert heard() == ["🃏 A table is open · Bo · Quick one · 1 seat free"]
    waits = opened(club, "Ada", seat_count=4)
    clock.advance(1), opened(club, "Cy")  # who then puts their phone down
    assert heard(minutes=9) == []
    attendance.attend(waits.id, user("Ada"))
    assert heard() == ["🃏 A table is open · Ada · 3 seats free"]
    told = 2
    for _ in range(stories.MOST_TABLES_A_DAY):
        clock.advance(minutes=10)
        table = opened(club, "Bo")
        told += len(heard())
        table.delete()
    assert told == stories.MOST_TABLES_A_DAY


def test_news_that_waited_for_days_is_dropped(club, heard):
    planned(club, starts_at=FIRST + 4 * WEEK)
    opened(club, "Bo")
    assert heard(days=4) == []


@pytest.mark.parametrize(
    ("payload", "shown"),
    [(formats.for_discord, _as_discord_shows), (formats.for_slack, _as_slack_shows)],
)
def test_no_name_is_a_mention_a_link_or_markup_and_the_longest_fit(payload, shown):
    link = "https://cards.example.org/clubs/a/"
    names = ["@everyone @here", "<@123> <@&4> <#5> <!channel>", "[a](https://example.org)"]
    names += ["discord.gg/abc www.example.org", "**a** _b_ ~c~ `d` ||e||", "a\n# b\n> c", "\\*a*"]
    names += [":skull: <t:0> &lt;", "<https://example.org|a>", "&" * 40, "<@" * 20]
    for name in names:
        steps = [texts.Step(1, 1, name, figure="100.0")] * 200
        post = shown(payload([texts.heading("🏆", name, name), *texts.standing(steps)], link))
        assert (post.links, post.live) == ([link], []), name
        assert " ".join(name.split()) in post.text.replace("\u200b", "")
