import hashlib
import hmac
from collections import Counter

import pytest

from games.engine import STANDARD_DECK, Chance
from tests.positions import CHANCE


def test_pinned_vectors():
    """Stored matches are checked against their seeds, so these may never change."""
    assert CHANCE.commitment == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"
    assert CHANCE.shuffled(range(10), "steal", 7) == (3, 2, 4, 0, 1, 7, 9, 5, 6, 8)
    assert " ".join(CHANCE.shuffled(STANDARD_DECK.cards, "deal", 1)[:8]) == (
        "B10 H10 E10 STEAL_1 STEAL_2 H5 B12 POTION"
    )


def test_the_encoding_is_the_documented_one():
    block = hmac.new(bytes(range(32)), b"frenetic/1/deal/12/0", hashlib.sha256).digest()
    items = list(range(6))
    for word, last in enumerate(range(5, 0, -1)):
        other = int.from_bytes(block[4 * word : 4 * word + 4], "big") % (last + 1)
        items[last], items[other] = items[other], items[last]
    assert CHANCE.shuffled(range(6), "deal", 12) == tuple(items)


def test_every_order_is_about_as_likely():
    orders = Counter(CHANCE.shuffled("abc", "deal", sequence) for sequence in range(6000))
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())


def test_a_seed_is_32_bytes_and_stays_out_of_tracebacks():
    assert repr(CHANCE) == "Chance()"
    with pytest.raises(ValueError, match="32 bytes"):
        Chance(b"short")
