from games.engine import GameResult, best_combination, parse_card, parse_cards
from games.engine import commands as c
from games.engine import events as e
from games.matches.settlement import settle
from games.models import Tally
from games.ratings import tallies
from tests.positions import JUNK, NEARLY, discard
from tests.ratings.results import played
from tests.tables import table_with, user

CARD = parse_card("H1")
RUN, FIVE = "H1 H2 H3 H4 H5", "H7 D7 E7 O7 B7"


def won(seat, hand):
    return e.GameWon(GameResult(seat, best_combination(parse_cards(hand)), (), ()), CARD)


def race(*reactions):
    bids = tuple(c.Bid(seat, ms) for seat, ms in reactions)
    return e.Claimed(bids[0].seat, CARD, 3, bids)


def counted(*events):
    """Seats 0 and 1 are people's."""
    found = {0: Tally(), 1: Tally()}
    tallies.count(found, events)
    return found.values()


def reactions(tally):
    timed = (tally.reactions, tally.total_reaction_ms, tally.best_reaction_ms)
    return (*timed, tally.races, tally.races_won)


def test_armies_are_counted_for_their_winners():
    found = counted(won(0, RUN), won(1, FIVE), won(0, RUN), won(2, RUN))
    assert [(each.run, each.five_of_a_kind) for each in found] == [(2, 0), (0, 1)]


def test_lost_claims_are_timed_too_but_sealed_ones_are_not():
    sealed = e.Claimed(0, CARD, 3, ())
    found = counted(race((0, 400)), race((1, 300), (0, 500)), race((0, 350), (2, 900)), sealed)
    assert list(map(reactions, found)) == [(3, 1250, 350, 2, 1), (1, 300, 300, 1, 1)]


def test_what_a_stand_in_does_is_not_counted():
    deeds = (won(0, RUN), race((0, 900)))
    own, _ = counted(e.StoodIn(0), *deeds, e.Returned(0), *deeds, e.Resigned(0), *deeds)
    assert (own.run, own.reactions) == (1, 1)


def test_settlement_tallies_a_claim_that_won_the_match(clock):
    table = table_with(JUNK[1], NEARLY, top="B6", victory_figure=1)
    table.play(0, c.Draw(), discard("B6"))
    clock.advance(450)
    settle(table.play(1, c.Claim(declare=True)).run_out_the_clock(clock).id)
    tally = user("Bo").tallies.get()
    assert (tally.place, tally.unbeatable_run, reactions(tally)) == (1, 1, (1, 450, 450, 0, 0))


def test_a_guided_game_is_not_tallied():
    played("Ada", "Bo", guided=True)
    assert not Tally.objects.exists()
