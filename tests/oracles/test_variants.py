"""Another game is a variant, and the rest follows from it."""

from dataclasses import replace

from misdeal_oracles import Rules, Ruling
from misdeal_oracles.betting import Hand
from misdeal_oracles.variants import Variant
from misdeal_strategies.seating import plain_table


class PotLimit(Variant):
    def raise_limit(self, hand):
        return min(hand.all_in, hand.current_bet + hand.pot + hand.to_call)


def test_the_largest_raise_is_the_variants():
    hand = Hand(replace(plain_table(3, 100, 10_000), variant=PotLimit()), Rules())
    # A call of 100 makes the pot 250, and that much more is 350.
    assert Ruling("decide", hand).field("max_raise_to") == 350
