"""Misreadings of which hand is the better."""

from collections.abc import Callable
from itertools import combinations

from misdeal_oracles.cards import (
    ACE,
    CATEGORIES,
    FLUSH,
    FULL_HOUSE,
    HIGH_CARD,
    PAIR,
    QUADS,
    RANKS,
    STRAIGHT,
    STRAIGHT_FLUSH,
    SUITS,
    TRIPS,
    TWO_PAIR,
    WHEELS,
    Strength,
    has_two_sets,
    strength,
)
from misdeal_oracles.misreadings import rulebook
from misdeal_oracles.misreadings.catalogue import misreading
from misdeal_oracles.pots import Dealer
from misdeal_oracles.variants import Cards

# How many values of a strength name the hand itself. The rest are kickers.
_MADE = {HIGH_CARD: 1, PAIR: 1, TWO_PAIR: 2, TRIPS: 1, QUADS: 1}


def _ranking(name: str, does: str, wrong: Callable[[Strength, Cards], Strength]) -> None:
    """Adds a wrong ranking. `wrong` is given the right hand and its cards, the hole cards first."""

    @misreading(name, does, rulebook.RANKING)
    class Ranking(Dealer):
        def made_hand(self, cards: Cards) -> Strength:
            return wrong(super().made_hand(cards), cards)


def _values(cards: Cards) -> list[int]:
    return sorted((RANKS.index(card[0]) + 2 for card in cards), reverse=True)


def _best_but(cards: Cards, is_missed: Callable[[Strength], bool]) -> Strength:
    return max((each for each in map(strength, combinations(cards, 5)) if not is_missed(each)), default=(0,))


def _without_wheel(right: Strength, cards: Cards) -> Strength:
    if right not in WHEELS:
        return right
    plain = (FLUSH if right[0] == STRAIGHT_FLUSH else HIGH_CARD, ACE, 5, 4, 3, 2)
    return max(plain, _best_but(cards, lambda each: each in WHEELS))


def _third_pair_is_no_kicker(right: Strength, cards: Cards) -> Strength:
    values = _values(cards)
    if right[0] != TWO_PAIR:
        return right
    return (*right[:3], max(each for each in values if values.count(each) == 1))


def _straight_and_flush(right: Strength, cards: Cards) -> Strength:
    if right[0] not in (FLUSH, STRAIGHT_FLUSH):
        return right
    unsuited = tuple(card[0] + SUITS[place % 4] for place, card in enumerate(cards))
    run = _best_but(unsuited, lambda each: each[0] != STRAIGHT)
    return (STRAIGHT_FLUSH, run[1]) if run[0] else right


def _swapped(lower: int) -> None:
    one, other = CATEGORIES[lower : lower + 2]
    swap = {lower: lower + 1, lower + 1: lower}
    name = f"{one}_beats_{other}".replace(" ", "_")

    @misreading(name, f"ranks {one} above {other}", rulebook.RANKING)
    class Swapped(Dealer):
        def made_hand(self, cards: Cards) -> Strength:
            right, order = super().made_hand(cards), self.hand.table.variant.order(self.hand.rules)
            is_wrong_here = order.index(lower) < order.index(lower + 1)
            return (swap.get(right[0], right[0]), *right[1:]) if is_wrong_here else right


for _lower in range(STRAIGHT_FLUSH):
    _swapped(_lower)

_ranking(
    "kickers_ignored", "lets no kicker break a tie", lambda right, _: right[: 1 + _MADE.get(right[0], 5)]
)
_ranking(
    "only_first_kicker_counts",
    "looks at the first kicker only",
    lambda right, _: right[: 2 + _MADE.get(right[0], 5)],
)
_ranking("only_category_counts", "ties all hands of one kind", lambda right, _: right[:1])
_ranking(
    "sixth_card_plays",
    "lets a fourth kicker break a tie between pairs",
    lambda right, cards: (
        (*right, *[each for each in _values(cards) if each != right[1]][3:4]) if right[0] == PAIR else right
    ),
)
_ranking(
    "unplayed_hole_cards_break_ties",
    "lets hole cards that do not play break a tie",
    lambda right, cards: (*right, *_values(cards[:-5])),
)
_ranking("wheel_missed", "does not take A-2-3-4-5 for a straight", _without_wheel)
_ranking(
    "wheel_ranked_ace_high",
    "ranks A-2-3-4-5 as an ace-high straight",
    lambda right, _: (right[0], ACE) if right in WHEELS else right,
)
_ranking(
    "straight_flush_missed",
    "ranks a straight flush as a flush",
    lambda right, _: (FLUSH, *range(right[1], right[1] - 5, -1)) if right[0] == STRAIGHT_FLUSH else right,
)
_ranking(
    "straight_and_flush_combined",
    "takes any straight with any flush for a straight flush",
    _straight_and_flush,
)
_ranking(
    "flush_ranked_by_top_card",
    "compares flushes by their top card only",
    lambda right, _: right[:2] if right[0] == FLUSH else right,
)
_ranking(
    "full_house_ranked_by_trips",
    "compares full houses by their three of a kind only",
    lambda right, _: right[:2] if right[0] == FULL_HOUSE else right,
)
_ranking(
    "two_sets_are_no_full_house",
    "ranks two sets of three as three of a kind",
    lambda right, cards: (
        (TRIPS, right[1], *sorted(set(_values(cards)) - {right[1]}, reverse=True))
        if has_two_sets(cards)
        else right
    ),
)
_ranking("third_pair_is_no_kicker", "does not let a third pair supply the kicker", _third_pair_is_no_kicker)
