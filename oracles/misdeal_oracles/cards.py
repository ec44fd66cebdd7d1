"""Cards, and the hands that they make."""

from collections import Counter
from functools import lru_cache

RANKS = "23456789TJQKA"
SUITS = "cdhs"
DECK = tuple(rank + suit for rank in RANKS for suit in SUITS)
SHORT_DECK = DECK[DECK.index("6c") :]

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
WHEELS = ((STRAIGHT, 5), (STRAIGHT_FLUSH, 5))
SHORT_WHEELS = ((STRAIGHT, 9), (STRAIGHT_FLUSH, 9))
"""A-6-7-8-9, in a deck that has no five."""

_VALUES = {rank: value for value, rank in enumerate(RANKS, start=2)}
ACE = 14

Strength = tuple[int, ...]
"""A category, then the values that break ties within it. The greater tuple wins."""


# An Omaha showdown has up to 150 hands for each player, and is ranked more than once.
@lru_cache(maxsize=2048)
def strength(cards: tuple[str, ...], low_ace: int = 1) -> Strength:
    """The best five-card hand among five to nine cards. Suits never break a tie."""
    values = sorted([_VALUES[card[0]] for card in cards], reverse=True)
    distinct = list(dict.fromkeys(values))
    # The sort is stable, so among equal counts the higher value stays first.
    first, second = sorted(distinct, key=values.count, reverse=True)[:2]
    first_count, second_count = values.count(first), values.count(second)
    flush = _flush(cards)

    if top := _straight_top(flush, low_ace):
        return (STRAIGHT_FLUSH, top)
    if first_count == 4:
        return (QUADS, first, *_kickers(1, distinct, first))
    if first_count == 3 and second_count >= 2:
        return (
            FULL_HOUSE,
            first,
            next(each for each in distinct if each != first and values.count(each) > 1),
        )
    if flush:
        return (FLUSH, *flush[:5])
    if top := _straight_top(distinct, low_ace):
        return (STRAIGHT, top)
    if first_count == 3:
        return (TRIPS, first, *_kickers(2, distinct, first))
    if second_count == 2:
        return (TWO_PAIR, first, second, *_kickers(1, distinct, first, second))
    if first_count == 2:
        return (PAIR, first, *_kickers(3, distinct, first))
    return (HIGH_CARD, *values[:5])


def has_two_sets(cards: tuple[str, ...]) -> bool:
    return list(Counter(card[0] for card in cards).values()).count(3) == 2


def _flush(cards: tuple[str, ...]) -> list[int]:
    """The values, highest first, of a suit that has five cards or more. Empty if none has."""
    text = "".join(cards)
    for suit in SUITS:
        if text.count(suit) >= 5:
            return sorted([_VALUES[card[0]] for card in cards if card[1] == suit], reverse=True)
    return []


def _straight_top(distinct: list[int], low_ace: int) -> int:
    """The top card of the highest straight among values that descend, or 0. An ace also plays low."""
    values = [*distinct, low_ace] if ACE in distinct else distinct
    for start in range(len(values) - 4):
        if values[start] - values[start + 4] == 4:
            return values[start]
    return 0


def _kickers(count: int, distinct: list[int], *used: int) -> list[int]:
    return [value for value in distinct if value not in used][:count]
