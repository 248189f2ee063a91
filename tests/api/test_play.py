import pytest

from games.api.routes import play
from games.engine import commands as c
from games.history.download import record_of
from games.matches.play import call
from games.models import Match
from games.rates import Rate
from tests.api.programs import Program, refused
from tests.positions import JUNK, NEARLY, attack, discard
from tests.tables import start_table, table_with, user

OPEN = {"allows_programs": True}


def types(view):
    return [move["type"] for move in view["legal_moves"]]


def test_a_match_is_won_and_read_back(ada):
    table = table_with(NEARLY, JUNK[1], top="B6", victory_figure=1, **OPEN)
    view = ada.view(table)
    assert set(view["hand"]) == set(NEARLY.split()) and view["waits_for_me"]
    assert view["legal_moves"] == [{"type": "draw"}, {"type": "resign"}]
    assert refused(ada.get(f"tables/{table.id}/record")) == (409, "not_over")
    assert ada.play(table, "draw").json()["view"]["gained"] == "B6"
    view = ada.play(table, "declare").json()["view"]
    assert (view["ending"], view["last_game"]["army"]["points"]) == ("victory", 60)
    assert view["legal_moves"] == []
    assert ada.read(f"tables/{table.id}/record") == record_of(table.match)
    while Rate.RECORDS.spend(user("Ada").pk):
        pass
    assert refused(ada.get(f"tables/{table.id}/record")) == (429, "too_often")


def test_a_repeated_order_does_nothing(ada):
    table = table_with(*JUNK, **OPEN)
    answers = [ada.play(table, "draw", id="once").json() for _ in range(2)]
    assert answers[0] == answers[1] and answers[0]["accepted"] == "once"
    assert table.event_types() == ["drew"]


@pytest.mark.parametrize(
    ("move", "fields", "answer"),
    [
        ("declare", {}, (409, "draw_first")),
        ("draw", {"step": 99}, (409, "stale")),
        ("draw", {"step": "1"}, (400, "malformed")),
        ("draw", {"seat": 1}, (400, "malformed")),
        ({"type": "draw", "card": "H1"}, {}, (400, "malformed")),
        ({"type": "discard", "card": "Z9"}, {}, (400, "malformed")),
        ("instruct", {}, (409, "not_sealed")),
    ],
)
def test_refusals_are_the_sockets_own(ada, move, fields, answer):
    table = table_with(*JUNK, **OPEN)
    assert refused(ada.play(table, move, **fields)) == answer
    assert table.event_types() == []


def test_a_malformed_order_names_its_field(ada):
    response = ada.play(table_with(*JUNK, **OPEN), {"type": "discard"})
    assert response.json()["fields"] == {"move.discard.card": "Field required"}


def test_a_race_claim_obeys_the_same_clock_as_a_persons(ada, clock):
    table = table_with(*JUNK[:2], top="B9", turn_of=1, **OPEN).play(1, c.Draw(), discard("B9"))
    assert refused(ada.play(table, "claim")) == (409, "false_start")
    clock.advance(1000)
    assert refused(ada.play(table, "claim", token="guess")) == (409, "bad_token")
    assert "B9" in ada.play(table, "claim").json()["view"]["hand"]


def test_standing_orders_and_votes_are_orders_too(ada):
    table = table_with(*JUNK, claims="sealed", **OPEN)
    view = ada.play(table, {"type": "instruct", "wanted": ["B9"], "gift": "H1"}).json()["view"]
    assert view["standing_orders"] == {"ask": False, "wanted": ["B9"], "gift": "H1"}
    view = ada.play(table, {"type": "vote", "turn_hours": 24}).json()["view"]
    assert view["motion"] == {"turn_hours": 24, "agreed": [0]}


def test_a_seat_is_taken_back_from_its_stand_in(ada):
    table = table_with(*JUNK, **OPEN)
    call(table.id, c.StandIn(0))
    assert types(ada.view(table)) == ["resign", "return"]
    assert "draw" in types(ada.play(table, "return").json()["view"])


def test_events_come_in_pages_with_their_sequence(ada, monkeypatch):
    monkeypatch.setattr(play, "EVENTS_A_PAGE", 2)
    table = table_with(*JUNK, top="B9", **OPEN).play(0, c.Draw(), discard("B9"))
    pages = [ada.read(f"tables/{table.id}/events", after=after) for after in (0, 2, 4)]
    assert [page["more"] for page in pages] == [True, False, False]
    events = [(event["sequence"], event["type"]) for page in pages for event in page["events"]]
    assert events == [(1, "began"), (2, "dealt"), (3, "drew"), (4, "discarded")]
    assert pages[1]["events"][0]["cards"] == ["B9"]


def test_a_read_only_token_changes_nothing(db, clock):
    table, ada = table_with(*JUNK, **OPEN), Program("Ada", "read")
    assert ada.view(table)["hand"]
    assert refused(ada.play(table, "draw")) == (403, "read_only")
    assert not user("Ada").is_program


@pytest.mark.parametrize("scope", ["read", "play"])
@pytest.mark.parametrize("terms", [{}, {"rated": True}, {"rated": True, **OPEN}], ids=str)
def test_no_token_sees_a_hand_among_people_until_the_match_is_over(db, clock, scope, terms):
    def seen(program):
        return program.view(table), program.read(f"tables/{table.id}/events")

    table = table_with(*JUNK[:2], claims="sealed").play(0, c.Draw())
    Match.objects.update(**terms)
    ada = Program("Ada", scope)
    assert seen(ada) == seen(Program("Dee"))
    code = "read_only" if scope == "read" else "no_programs"
    assert refused(ada.play(table, "resign")) == (403, code)
    table.play(1, c.Resign())
    view, events = seen(ada)
    assert view["seat"] == 0 and len(events["events"][1]["cards"]) == 5


def all_that_is_read(programs, table):
    paths = [f"tables/{table.id}{end}" for end in ("", "/view", "/events", "/record")]
    text = repr([program.get(path).text for program in programs for path in paths])
    window = table.referee.timing.window
    return text.replace(table.id, "").replace(window.token if window else table.id, "")


@pytest.mark.parametrize("card", ["B9", "SKULL", "SWAP_HANDS", "SWAP_CARD", "STEAL_2"])
def test_moving_unseen_cards_changes_no_answer(db, clock, card):
    others = [Program("Cy"), Program("Dee")]

    def seen(hand, top):
        table = table_with(f"{hand} {card}", *JUNK[1:], top=top, **OPEN)
        gift = hand[:2] if card == "SWAP_CARD" else None
        moves = [c.Draw(), discard(card) if card == "B9" else attack(card, 1, gift)]
        return [all_that_is_read(others, table.play(0, move)) for move in moves]

    one = seen("H2 H3 H4 H5", "H6 H8 H9 H10 H11 B2")
    assert one == seen("E2 O4 D9 B3", "O9 D2 D3 D4 D5 D6")
    assert one[1].count(f'"{card}"') > one[0].count(f'"{card}"')


def test_a_sealed_answer_shows_only_to_its_own_seat(ada):
    table = table_with(*JUNK, top="B9", claims="sealed", **OPEN).play(0, c.Draw(), discard("B9"))
    others, cy = [ada, Program("Bo"), Program("Dee")], Program("Cy")
    before = all_that_is_read(others, table)
    assert cy.play(table, "claim").json()["view"]["answer"] == "claim"
    assert all_that_is_read(others, table) == before


def test_the_seed_is_in_no_answer_until_the_end(ada):
    table = start_table(**OPEN)
    seed = bytes(table.match.seed).hex()
    assert seed not in all_that_is_read([ada], table)
    assert seed in all_that_is_read([ada], table.play(0, c.Resign()))
