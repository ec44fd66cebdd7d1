"""Cards, and the ranking of hold'em hands."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

RANKS = "23456789TJQKA"
SUITS = "cdhs"
DECK = tuple(rank + suit for rank in RANKS for suit in SUITS)

CATEGORIES = (
    "high card",
    "one pair",
    "two pair",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
)
HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = range(9)

_VALUES = {rank: value for value, rank in enumerate(RANKS, start=2)}
_ACE = 14

Strength = tuple[int, ...]
"""A category, then the values that break ties within it. The greater tuple wins."""


def strength(cards: Iterable[str]) -> Strength:
    """The best five-card hand among five to seven cards. Suits never break a tie."""
    cards = list(cards)
    values = sorted((_VALUES[card[0]] for card in cards), reverse=True)
    suits = [card[1] for card in cards]
    suit = max(SUITS, key=suits.count)
    suited = sorted((_VALUES[card[0]] for card in cards if card[1] == suit), reverse=True)
    # Counter keeps equal counts in the order met, which is highest value first.
    (first, first_count), (second, second_count) = Counter(values).most_common(2)

    def kickers(count: int, *used: int) -> list[int]:
        return [value for value in values if value not in used][:count]

    if top := _straight_top(suited):
        return (STRAIGHT_FLUSH, top)
    if first_count == 4:
        return (QUADS, first, *kickers(1, first))
    if first_count == 3 and second_count >= 2:
        return (FULL_HOUSE, first, second)
    if len(suited) >= 5:
        return (FLUSH, *suited[:5])
    if top := _straight_top(values):
        return (STRAIGHT, top)
    if first_count == 3:
        return (TRIPS, first, *kickers(2, first))
    if second_count == 2:
        return (TWO_PAIR, first, second, *kickers(1, first, second))
    if first_count == 2:
        return (PAIR, first, *kickers(3, first))
    return (HIGH_CARD, *values[:5])


def _straight_top(descending: list[int]) -> int:
    """The top card of the highest straight, or 0. An ace also plays low, in the wheel."""
    if len(descending) < 5:
        return 0
    held = set(descending)
    if _ACE in held:
        held.add(1)
    return next((top for top in descending if held.issuperset(range(top - 4, top))), 0)
