"""Hole cards for players whose cards the record does not show, since a request cannot do without."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice

from misdeal.importing.records import Cards
from misdeal_oracles import Rules
from misdeal_oracles.cards import Strength
from misdeal_oracles.variants import Variant

# Six cards that all lose may not exist, and proving that takes far longer than finding some that do.
_MOST_TRIES = 500


def any_cards(variant: Variant, board: Cards) -> Cards:
    """Hole cards for a decision, on which the cards have no bearing."""
    return variant.holding(variant.spare_cards(board))


def losing_cards(
    variant: Variant, rules: Rules, unseen: Sequence[int], shown: Mapping[int, Cards], board: Cards
) -> dict[int, Cards]:
    """For a showdown: cards that lose to as many of the hands shown as can be found."""

    @cache
    def strength(cards: Cards) -> Strength:
        return variant.strength(cards, board, rules)

    def losing_to(rival: Strength, spare: Cards) -> Iterator[Cards]:
        grown = _grown((), spare, lambda pair: strength(pair) < rival)
        return (cards for cards in islice(grown, _MOST_TRIES) if len(cards) == variant.hole_cards)

    taken = set(board).union(*shown.values())
    rivals = sorted(set(map(strength, shown.values())))
    chosen: dict[int, Cards] = {}
    for seat in unseen:
        spare = tuple(variant.spare_cards(taken))
        losing = (cards for rival in rivals for cards in losing_to(rival, spare))
        chosen[seat] = next(losing, ()) or variant.holding(iter(spare))
        taken.update(chosen[seat])
    return chosen


def _grown(held: Cards, spare: Cards, loses: Callable[[Cards], bool]) -> Iterator[Cards]:
    """Ever larger holdings, depth first. No game plays more than two hole cards, so every pair must lose."""
    for at, card in enumerate(spare):
        if all(loses((other, card)) for other in held):
            yield (*held, card)
            yield from _grown((*held, card), spare[at + 1 :], loses)
