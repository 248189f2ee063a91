"""The pad's page, adding up by HTTP, and sending in a real table's pad."""

import json

import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import User
from games.models import RealTable
from games.models.series import EVERY_TABLE
from games.rates import Rate
from games.scorepad.lines import MOST_LINES
from games.tournaments import real_tables, stopping
from tests.tournaments.evenings import started

from .writing import END, VOID, army, left, texts, won

RACE = {"seats": 2, "goal": {"victory": "race_to", "figure": 100}}
FIFTY = "H8 H9 H10 H11 H12"


def add_up(rules, lines):
    fields = {"rules": json.dumps(rules), "line": texts(lines)}
    return Client(enforce_csrf_checks=True).post("/scorepad/add/", fields)


def test_a_visitor_finds_the_pad_and_is_made_no_guest(client, db):
    assert 'href="/scorepad/"' in client.get("/").text
    assert client.get("/scorepad/").status_code == 200
    assert not User.objects.exists()


def test_the_spare_copy_is_the_same_for_everyone(ada):
    assert ada.get("/scorepad/spare/").text == Client().get("/scorepad/spare/").text


def test_adding_up_takes_no_cookie_and_no_query(db, django_assert_num_queries):
    with django_assert_num_queries(0):
        first, second = add_up(RACE, [army(1, FIFTY), army(0, "H1 H1 H2 H3 H4")]).json()["totals"]
    assert (first["seats"], first["starter"], first["army"]) == ([[2, 0, 0], [1, 1, 50]], 1, "run")
    assert second["fault"] == {"flaw": "too_many", "seat": 0, "face": "H1"}


def test_every_offer_on_the_page_is_one_that_can_be_added_up(client, db):
    offers = client.get("/scorepad/").context["setup"]["offers"]
    for offer in (each for by_deck in offers.values() for each in by_deck):
        assert add_up(offer["rules"] | {"seats": 8}, [VOID]).json()["totals"]


@pytest.mark.parametrize(
    ("rules", "lines"),
    [
        (RACE | {"seats": 9}, []),
        (RACE | {"goal": {"victory": "race_to", "figure": 49}}, []),
        (RACE | {"deck": {"copies": 10**9}}, []),
        (RACE, [army(0, "H13")]),
        (RACE, [army(0, f"{FIFTY} H1")]),
        (RACE, [won(-1)]),
        (RACE, [{"type": "won", "seat": True}]),
        (RACE, [VOID] * (MOST_LINES + 1)),
    ],
)
def test_what_is_not_a_pad_is_refused(db, rules, lines):
    assert add_up(rules, lines).status_code == 400


@pytest.mark.parametrize(
    ("rate", "lines", "most"),
    [(Rate.PADS_BY_ADDRESS, 100, 300), (Rate.LONG_PADS_BY_ADDRESS, MOST_LINES, 40)],
)
def test_an_address_may_ask_only_so_often(db, rate, lines, most):
    assert all(rate.spend("127.0.0.1") for _ in range(most - 1))
    assert [add_up(RACE, [VOID] * lines).status_code for _ in range(2)] == [200, 429]


@pytest.fixture
def real(db, clock):
    started(4, real_table_count=EVERY_TABLE, options={"victory": "race_to", "victory_figure": 100})
    return RealTable.objects.get()


def address(table):
    return reverse("table_pad", args=[table.round.tournament_id, table.id])


def send(client, table, *lines):
    return client.post(address(table), {"line": texts(lines), "rules": json.dumps(RACE)}).json()


def results(table):
    return [(seat.outcome, seat.place, seat.wins) for seat in real_tables.seats_of(table)]


def test_a_real_table_has_its_names_and_terms_and_only_its_people_open_it(real, client, browser_of):
    seats = real_tables.seats_of(real)
    client.force_login(seats[2].entry.user)
    table = client.get(address(real)).context["filled_in"]
    assert table["names"] == [seat.entry.name for seat in seats]
    assert table["terms"]["rules"]["goal"] == RACE["goal"]
    assert browser_of("Stranger").get(address(real)).status_code == 403


def test_a_real_tables_clock_is_its_rounds_and_stands_still_when_stopped(real, ada, clock):
    def left():
        told = ada.get(f"{address(real)}?clock").json()["clock"]
        return told["ends_in"] - told["stopped_for"]

    whole = real.round.tournament.cap.total_seconds()
    clock.advance(seconds=60)
    assert left() == whole - 60
    stopping.stop(real.round.tournament_id)
    clock.advance(seconds=60)
    assert left() == whole - 60


def test_a_pad_is_added_up_again_and_sending_it_twice_is_harmless(real, ada):
    lines = [army(3, FIFTY), left(3), army(1, "H1 D1 E1 O1 B1"), army(2, FIFTY), army(2, FIFTY)]
    for unfinished in (lines[:-1], [army(0, "H1 H2 H3 H4 H6"), *lines]):
        assert not send(ada, real, *unfinished)["sent"]
    assert real_tables.counted(real_tables.seats_of(real)) is None
    assert [send(ada, real, *lines) for _ in range(2)] == [{"sent": True}] * 2
    assert not send(ada, real, army(0, FIFTY), END)["sent"]
    counted = [("played", 3, 0), ("played", 2, 1), ("played", 1, 2), ("forfeited", 4, 1)]
    assert results(real) == counted


@pytest.mark.parametrize(
    ("lines", "first"), [([army(0, FIFTY), END], ("played", 1, 1)), ([END], ("void", None, 0))]
)
def test_a_match_that_the_clock_ends_counts_as_it_stands_if_a_game_was_won(real, ada, lines, first):
    assert send(ada, real, *lines)["sent"]
    assert results(real)[0] == first
