"""Cutting the chips into pots, and paying them out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from misdeal_oracles.betting import Hand
from misdeal_oracles.cards import Strength


class Pot(NamedTuple):
    amount: int
    seats: tuple[int, ...]
    """Who is eligible, from the button's left."""
    paid: Mapping[int, int]
    """Who paid how much into this layer, folded players included."""


@dataclass(frozen=True, slots=True)
class Settlement:
    returned: Mapping[int, int]
    pots: Sequence[Pot]
    shares: Sequence[Mapping[int, int]]
    """For each pot, what each of its winners takes."""
    strengths: Mapping[int, Strength]
    """Empty when there is no showdown."""
    stacks: Mapping[int, int]
    knockouts: Mapping[int, tuple[int, ...]]


def cut_pots(contributions: Mapping[int, int], live: Sequence[int]) -> list[Pot]:
    """Rule 7 (TDA 21): pots are cut at the live players' totals; folded chips fill the layers they reach."""
    levels = sorted({contributions[seat] for seat in live})
    pots = []
    floor = 0
    for level in levels:
        # Players who fold for free can leave chips above every live total. The last pot takes them.
        ceiling = level if level != levels[-1] else max(contributions.values())
        paid = {seat: min(chips, ceiling) - floor for seat, chips in contributions.items() if chips > floor}
        if amount := sum(paid.values()):
            pots.append(Pot(amount, tuple([seat for seat in live if contributions[seat] >= level]), paid))
        floor = level
    return pots


def uncalled(contributions: Mapping[int, int]) -> dict[int, int]:
    """Rule 7: the largest total is cut back to the second largest, and the rest returned."""
    second, largest = sorted(contributions.values())[-2:]
    return {seat: largest - second for seat, chips in contributions.items() if chips > second}


def split(amount: int, winners: Sequence[int], odd_chips: str) -> dict[int, int]:
    """Rule 8 (TDA 20): odd chips go one each to the winners, starting at the button's left."""
    share, odd = divmod(amount, len(winners))
    if odd_chips == "first_winner":
        return {seat: share + (odd if place == 0 else 0) for place, seat in enumerate(winners)}
    return {seat: share + (1 if place < odd else 0) for place, seat in enumerate(winners)}


def settle(hand: Hand) -> Settlement:
    """Pay out a finished hand. Everyone at a showdown must have hole cards."""
    contributions = hand.contributions()
    stacks = dict(hand.stacks)
    returned = uncalled(contributions)
    for seat, chips in returned.items():
        contributions[seat] -= chips
        stacks[seat] += chips

    table, contenders = hand.table, hand.live if len(hand.live) > 1 else ()
    strengths = {seat: table.variant.strength(table.hole_cards[seat], hand.board) for seat in contenders}
    pots = cut_pots(contributions, hand.live)
    shares = []
    last_pot_winners = {}
    for pot in pots:
        best = max(strengths.get(seat, ()) for seat in pot.seats)
        winners = tuple(seat for seat in pot.seats if strengths.get(seat, ()) == best)
        shares.append(split(pot.amount, winners, hand.rules.odd_chips))
        for seat, chips in shares[-1].items():
            stacks[seat] += chips
        last_pot_winners.update(dict.fromkeys(pot.seats, winners))

    # Rule 9: a player left with nothing is knocked out by the winners of their last pot.
    knockouts = {seat: last_pot_winners[seat] for seat in hand.live if not stacks[seat]}
    return Settlement(returned, pots, shares, strengths, stacks, knockouts)
