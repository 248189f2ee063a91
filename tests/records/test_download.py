"""From a stored match to a file that verifies. `tests/roles/` says who may fetch it."""

import pytest
from django.urls import reverse

from games.engine import commands as c
from games.history.download import record_of
from games.matches.settlement import settle
from games.models import Match
from games.repair import corrections
from tests.records import stored
from tests.records.golden import check, fault
from tests.tables import refusal, start_table, user

pytestmark = pytest.mark.usefixtures("db", "clock")


def resigned():
    return start_table(2).play(1, c.Resign())


@pytest.mark.parametrize(
    ("story", "ending"),
    [
        (stored.victory, "victory"),
        (stored.house_rules, "victory"),
        (stored.rated, "resignation"),
        (stored.resignation, "resignation"),
        (stored.abandoned, "abandoned"),
        (stored.aborted, "aborted"),
    ],
)
def test_the_download_verifies_against_the_hash_shown_in_play(story, ending, client, clock):
    match = stored.played(story, clock)
    client.force_login(user("Ada"))
    response = client.get(reverse("record", args=[match.id]))
    found = check(response.content, match.seed_hash)
    assert found.ending == ending
    assert {(row.seat, row.place, row.wins, row.score) for row in found.standings} == set(
        match.seats.values_list("position", "place", "wins", "score")
    )
    assert response.json()["match"]["annulled"] == (story is stored.aborted)
    assert (b'"Bo"' in response.content) == (
        story in (stored.rated, stored.aborted, stored.house_rules)
    )


def test_it_is_saved_as_a_file_and_never_cached(client):
    table = resigned()
    client.force_login(user("Ada"))
    response = client.get(f"/matches/{table.id}/record.json")
    name = f"frenetic-village-{table.id}.json"
    assert response["Content-Disposition"] == f'attachment; filename="{name}"'
    assert response["Content-Type"] == "application/json"
    assert "no-store" in response["Cache-Control"]


def test_it_says_who_played_and_when(clock):
    user("Bo", is_program=True)
    table = start_table(2, 1, allows_programs=True, title="Private joke")
    clock.advance(minutes=5)
    corrections.abort(table.id)
    record = record_of(table.match)
    assert record["match"] == {
        "id": table.id,
        "started_at": "2030-01-01T00:00:00Z",
        "ended_at": "2030-01-01T00:05:00Z",
        "pace": "live",
        "rated": False,
        "annulled": False,
    }
    assert [player["name"] for player in record["players"]] == table.match.names
    assert [player["kind"] for player in record["players"]] == ["person", "program", "bot"]


def test_there_is_none_while_the_seed_is_secret():
    assert refusal(record_of, start_table(2).match) == "game_in_play"


def test_it_is_the_same_before_and_after_settlement(django_assert_max_num_queries):
    table = resigned()
    before = record_of(table.match)
    settle(table.id)
    match = Match.objects.listed().get(pk=table.id)
    with django_assert_max_num_queries(3):
        assert record_of(match) == before


def test_standings_changed_in_the_database_are_found_out():
    table = resigned()
    settle(table.id)
    table.match.seats.filter(position=0).update(score=50)
    assert fault(record_of(table.match)) == "standings[0].score is 50, but should be 0."


def test_a_rigged_match_still_has_a_record_which_shows_it():
    table = start_table(2)
    seat, last = table.state.awaited, table.state.deck[-1]
    table.arrange(*(" ".join(p.hand) for p in table.state.players), top=last, turn_of=seat)
    table.play(seat, c.Draw(), c.Discard(last)).play(0, c.Resign())
    assert fault(record_of(table.match)).startswith(f'Event 3 "drew": card is "{last}", but')

    table.match.events.filter(sequence=3).update(data={"type": "drew", "seat": seat, "card": "H1"})
    assert fault(record_of(table.match)).startswith('Event 3 "drew": card is "H1", but')


def test_downloads_are_limited(client):
    address = reverse("record", args=[resigned().id])
    client.force_login(user("Ada"))
    assert [client.get(address).status_code for _ in range(31)] == [200] * 30 + [429]
