from random import Random

import pytest

from games import bots
from games.bots.outlook import outlook
from games.bots.simulation import next_command, simulate
from games.engine import STANDARD_DECK, Chance, Deck, Rules, legal_moves, new_match
from games.engine import commands as c
from tests.positions import JUNK, NEARLY, Game, attack, cards, discard, game, with_players
from tests.random_play import legal_command


def choice(g, seat=0):
    return bots.choose(g.view(seat), Random(0))


@pytest.mark.parametrize(
    ("hand", "mustered", "outs"),
    [(NEARLY, 4, 2), ("H9 D9 E9 O9 SKULL", 4, 1), ("H2 H3 H4 POTION B12", 4, 3)],
)
def test_outlook(hand, mustered, outs):
    assert outlook(cards(hand), STANDARD_DECK) == (mustered, outs)


def test_it_declares_when_it_can():
    assert choice(game(NEARLY, JUNK[1], top="B6").play(0, c.Draw())) == c.Declare()


def test_it_keeps_the_nearest_army_and_sheds_the_dearer_spare():
    assert choice(game(NEARLY, JUNK[1], top="E9").play(0, c.Draw())) == discard("H11")


@pytest.mark.parametrize(
    ("hand", "card", "expected"),
    [
        (NEARLY, "B6", c.Claim(declare=True)),
        (NEARLY, "B9", c.Pass()),
        ("H2 D3 E4 H11 D11", "O5", c.Claim()),
        ("H2 D3 E4 H11 D11", "POTION", c.Claim()),
    ],
)
def test_it_claims_what_brings_an_army_nearer(hand, card, expected):
    g = game(JUNK[0], hand, top=card).play(0, c.Draw(), discard(card))
    assert bots.answer(g.view(1)) == expected


def test_it_attacks_the_leader():
    g = game(NEARLY, *JUNK[1:], top="SKULL").play(0, c.Draw())
    g.state = with_players(g.state, wins=(3, 1, 2))
    assert choice(g) == attack("SKULL", 2)


def test_it_swaps_away_a_poor_hand_but_not_a_good_one():
    assert choice(game(*JUNK[:2], top="SWAP_HANDS").play(0, c.Draw())) == attack("SWAP_HANDS", 1)
    assert choice(game(NEARLY, JUNK[1], top="SWAP_HANDS").play(0, c.Draw())) == discard(
        "SWAP_HANDS"
    )


def test_a_timeout_never_attacks_or_claims():
    g = game(NEARLY, JUNK[1], top="B6 SKULL", turn_of=1).play(1, c.Draw(), discard("B6")).close()
    assert bots.forced_move(g.view(0)) == c.Draw()
    assert bots.forced_move(g.play(0, c.Draw()).view(0)) == discard("SKULL")


@pytest.mark.parametrize("rules", [Rules(2), Rules(8), Rules(4, deck=Deck(4, 8, 2))])
def test_its_moves_are_legal_in_any_position(rules):
    rng = Random(2)
    g = Game(new_match(rules), Chance(rng.randbytes(32))).do(c.Start())
    checked = 0
    while not g.view(0).ending and checked < 300:
        if g.state.awaited is not None and not g.state.window_open:
            seen = g.view(g.state.awaited)
            assert {bots.choose(seen, rng), bots.forced_move(seen)} <= set(legal_moves(seen))
            checked += 1
        g.do(legal_command(g.state, rng))
    assert checked > 50


def test_it_beats_a_random_player():
    rng = Random(2)
    g = Game(new_match(Rules(2))).do(c.Start())
    while not g.view(0).ending:
        if g.state.awaited == 1 and not g.state.window_open:
            g.play(1, rng.choice([m for m in legal_moves(g.view(1)) if m != c.Resign()]))
        else:
            g.do(next_command(g.state, rng))
    assert [player.wins for player in g.state.players] == [5, 0]


def test_a_simulation_is_repeatable_and_accounts_for_every_game():
    summary = simulate(players=4, games=20, seed=7)
    assert summary == simulate(players=4, games=20, seed=7)
    assert summary != simulate(players=4, games=20, seed=8)
    assert sum(summary.wins_by_kind.values()) + summary.void_games == 20
