"""Hole cards for players whose cards the record does not show, since a request cannot do without."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import combinations

from misdeal.importing.records import Cards
from misdeal_oracles.cards import DECK, strength


def any_cards(board: Cards) -> Cards:
    """For a decision, on which the cards have no bearing."""
    return tuple(card for card in DECK if card not in board)[:2]


def losing_cards(unseen: Sequence[int], shown: Mapping[int, Cards], board: Cards) -> dict[int, Cards]:
    """For a showdown: cards that lose to every hand shown, or else the weakest that there are."""
    taken = set(board).union(*shown.values())
    weakest_shown = min((strength(cards + board) for cards in shown.values()), default=None)
    chosen: dict[int, Cards] = {}
    for seat in unseen:
        pairs = list(combinations([card for card in DECK if card not in taken], 2))
        losing = (pair for pair in pairs if weakest_shown is None or strength(pair + board) < weakest_shown)
        chosen[seat] = next(losing, ()) or min(pairs, key=lambda pair: strength(pair + board))
        taken.update(chosen[seat])
    return chosen
