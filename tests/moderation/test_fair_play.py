"""The fair-play view flags, and does nothing else."""

from accounts.models import Sanction
from benchmarks import fair_play as simulation
from games.engine import commands as c
from games.matches import play
from games.models import Notice
from games.moderation import fair_play, signs
from tests.moderation.cases import logged, page_of
from tests.ratings.results import played
from tests.tables import start_table, user


def grab_everything(clock, times_ms):
    """Bo claims each of Ada's discards, after that long."""
    table = start_table().arrange("H1 D3 E5 O7 B9", "H12 D10 E8 O2 B4")
    for ms in times_ms:
        hand = table.play(0, c.Draw()).view(0).hand
        table.play(0, c.Discard(hand[0]))
        clock.advance(ms)
        table.play(1, c.Claim())
        table.play(1, c.Discard(next(card for card in table.view(1).hand if card != hand[0])))
        table.play(0, c.Pass())
    return table


def test_a_script_is_flagged_and_its_rival_is_not(mod, clock, monkeypatch):
    monkeypatch.setattr(signs, "FEWEST_REACTIONS", 5)
    monkeypatch.setattr(signs, "FEWEST_DISCARDS", 5)
    grab_everything(clock, [120, 121, 122, 123, 124])
    page = mod.get(page_of(user("Bo"))).text
    assert page.count("⚑") == 3 and "a median of 122 ms" in page and "claimed: 5 of 5" in page
    assert "⚑" not in mod.get(page_of(user("Ada"))).text
    assert not (logged() or Sanction.objects.exists() or Notice.objects.exists())


def test_what_passes_while_a_stand_in_plays_is_not_counted(clock):
    table = grab_everything(clock, [400])
    play.call(table.id, c.StandIn(1))
    table.play(0, c.Draw()).play(0, c.Discard(table.view(0).hand[0]))
    assert fair_play.of(user("Bo")).appetite == signs.Appetite(claims=1, discards=1)


def test_a_rival_who_keeps_resigning_is_flagged_on_the_winners_page(mod):
    for _ in range(5):
        assert "keeps losing" not in mod.get(page_of(user("Ada"))).text
        played("Ada", "Bo", turns=0)
    assert "keeps losing" in mod.get(page_of(user("Ada"))).text
    assert "keeps losing" not in mod.get(page_of(user("Bo"))).text


def test_simulated_cheats_are_mostly_flagged_and_the_honest_hardly_ever():
    for name, rate in simulation.rates(players=200, games=10).items():
        if name.startswith("Honest"):
            assert rate <= 0.03, name
        elif "imitating" not in name:
            assert rate >= 0.75, name
