"""What sets one poker game apart from another. Everything else asks the table's variant."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from misdeal_oracles.cards import DECK, Strength, strength

if TYPE_CHECKING:
    from misdeal_oracles.betting import Hand

Cards = tuple[str, ...]


@dataclass(frozen=True)
class Variant:
    """No-limit hold'em. Another game overrides what it does differently."""

    deck: Cards = DECK
    hole_cards: int = 2

    def strength(self, hole_cards: Cards, board: Cards) -> Strength:
        """Any five cards play."""
        return strength(hole_cards + board)

    def raise_limit(self, hand: Hand) -> int:
        """The largest street total to which the actor may raise: with no limit, the whole stack."""
        return hand.all_in

    def spare_cards(self, taken: Collection[str]) -> Iterator[str]:
        return (card for card in self.deck if card not in taken)

    def holding(self, cards: Iterator[str]) -> Cards:
        """One player's hole cards, off the top of `cards`."""
        return tuple(islice(cards, self.hole_cards))


HOLDEM = Variant()
