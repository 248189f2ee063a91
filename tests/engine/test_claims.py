import pytest

from games.engine import ClaimMode, Deck, parse_cards
from games.engine import commands as c
from games.engine.commands import Bid
from tests.positions import JUNK, NEARLY, attack, cards, discard, game, with_players


def offered(card="B6", **options):
    """Seat 0 has just discarded; seat 3 could win with B6."""
    return game(*JUNK, NEARLY, top=f"{card} B9 B10", **options).play(0, c.Draw(), discard(card))


def test_rule_15_the_first_to_claim_takes_the_card_and_the_turn():
    g = offered().close(Bid(1, 500), Bid(2, 400))
    assert (g.state.awaited, g.hand(2), g.pile(0)) == (2, cards(JUNK[2] + " B6"), ())
    assert g.refusal(2, c.Draw()) == "already_drawn"
    assert g.play(2, discard("B1")).state.awaited == 3


def test_rule_15_not_your_own_discard():
    assert offered().refusal(0, c.Claim()) == "own_discard"


def test_rule_16_a_card_uncovered_by_a_claim_is_dead():
    g = offered(piles=["E3", "E9"]).close(Bid(2, 400))
    assert g.pile(0) == parse_cards("E3")
    assert g.refusal(1, c.Claim()) == "nothing_to_claim"
    assert g.play(2, discard("B1")).state.offer.card == "B1"


def test_rule_17_a_discard_can_be_claimed_until_someone_draws():
    assert offered().close().play(3, c.Claim()).state.awaited == 3
    assert offered().close().play(1, c.Draw()).refusal(3, c.Claim()) == "nothing_to_claim"


def test_nobody_draws_while_the_window_is_open():
    assert offered().refusal(1, c.Draw()) == "window_open"


@pytest.mark.parametrize("move", [c.Claim(), c.Pass()])
def test_an_answer_in_an_open_window_is_no_event(move):
    g = offered()
    before = g.state
    assert g.play(2, move).state == before


@pytest.mark.parametrize(
    ("bids", "attacks", "winner"),
    [
        ([Bid(1, 400, 1), Bid(3, 410, 2)], (0, 9, 0, 0), 3),
        ([Bid(1, 400, 1), Bid(3, 411, 5)], (0, 0, 0, 9), 1),
        ([Bid(1, 400, 2), Bid(3, 405, 2)], (0, 1, 0, 2), 3),
        ([Bid(3, 400), Bid(2, 405)], (0, 0, 0, 0), 2),
        ([Bid(3, 400), Bid(2, 408), Bid(1, 416)], (0, 0, 0, 0), 2),
    ],
)
def test_rule_18_dead_heats_go_by_fingers_then_attacks_then_nearness(bids, attacks, winner):
    g = offered()
    g.state = with_players(g.state, attacks=attacks)
    assert g.close(*bids).state.awaited == winner


def test_rule_19_a_claimed_card_and_its_twin_cannot_go_straight_back():
    g = game(*JUNK[:2], "B6 B1 E7 H12 O12", top="B6", deck=Deck(copies=2))
    g.play(0, c.Draw(), discard("B6")).close(Bid(2, 400))
    assert g.hand(2).count("B6") == 2
    assert g.refusal(2, discard("B6")) == "just_claimed"


def test_rule_19_a_claimed_card_may_be_played_as_an_attack():
    assert offered("SKULL").close(Bid(2, 400)).play(2, attack("SKULL", 0)).pile(0) == ("SKULL",)


def test_rule_19_a_claimed_card_may_be_the_face_down_card():
    g = game(JUNK[0], "H2 H3 H4 H5 H6", top="B9").play(0, c.Draw(), discard("B9"))
    assert g.close(Bid(1, 400)).play(1, c.Declare()).state.face_down == "B9"


def test_sealed_claims_go_to_the_nearest_clockwise():
    assert offered(claims=ClaimMode.SEALED).close(Bid(3), Bid(2)).state.awaited == 2


def test_a_sealed_claim_that_declares_comes_first():
    g = offered(claims=ClaimMode.SEALED).close(Bid(1), Bid(3, declare=True))
    assert g.state.last_game.winner == 3


def test_a_claim_cannot_declare_without_an_army():
    assert offered().refusal(1, c.Claim(declare=True)) == "no_army"


def test_after_a_sealed_window_only_the_next_player_may_take_the_card():
    g = offered(claims=ClaimMode.SEALED).close()
    assert g.refusal(3, c.Claim()) == "window_closed"
    assert g.play(1, c.Claim()).view(1).gained == "B6"
