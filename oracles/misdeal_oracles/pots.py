"""Cutting the chips into pots, and paying them out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from misdeal_oracles.betting import Hand
from misdeal_oracles.cards import Strength
from misdeal_oracles.variants import Cards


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
    """As the game ranks them. Empty when there is no showdown."""
    stacks: Mapping[int, int]
    knockouts: Mapping[int, tuple[int, ...]]


Chips = Mapping[int, int]


class Dealer:
    """Rules 7 to 9, for one hand."""

    def __init__(self, hand: Hand) -> None:
        self.hand = hand

    def pots_so_far(self) -> list[Pot]:
        """The pots from the antes and the finished streets."""
        chips = self.hand.to_be_matched(self.hand.paid)
        return self.with_bb_ante(self.cut(chips), chips)

    def uncalled(self, contributions: Chips) -> dict[int, int]:
        """Rule 7: the largest total is cut back to the second largest, and the rest returned."""
        second, largest = sorted(contributions.values())[-2:]
        return {seat: largest - second for seat, chips in contributions.items() if chips > second}

    def contenders(self, contributions: Chips) -> Sequence[int]:
        return self.hand.live

    def cut(self, contributions: Chips) -> list[Pot]:
        """Rule 7: pots are cut at the live players' totals; folded chips fill the layers they reach."""
        live = self.contenders(contributions)
        levels = sorted({contributions[seat] for seat in live})
        pots = []
        floor = 0
        for level in levels:
            # Players who fold for free can leave chips above every live total. The last pot takes them.
            ceiling = level if level != levels[-1] else max(contributions.values())
            paid = {
                seat: min(chips, ceiling) - floor for seat, chips in contributions.items() if chips > floor
            }
            if amount := sum(paid.values()):
                pots.append(Pot(amount, tuple([seat for seat in live if contributions[seat] >= level]), paid))
            floor = level
        return pots

    def with_bb_ante(self, pots: list[Pot], contributions: Chips) -> list[Pot]:
        """The big-blind ante is dead money, which every live player can win."""
        ante, seat = self.hand.bb_ante, self.hand.table.bb_seat
        if not ante:
            return pots
        everyone = tuple(self.contenders(contributions))
        # One who is all-in on that ante alone is in no other pot.
        main, *sides = pots if pots and pots[0].seats == everyone else [Pot(0, everyone, {}), *pots]
        return [Pot(main.amount + ante, everyone, {**main.paid, seat: main.paid.get(seat, 0) + ante}), *sides]

    def selections(self, hole_cards: Cards) -> Iterable[Cards]:
        return self.hand.table.variant.selections(hole_cards, self.hand.board)

    def made_hand(self, cards: Cards) -> Strength:
        return self.hand.table.variant.made_hand(cards)

    def ranked(self, made: Strength) -> Strength:
        return self.hand.table.variant.ranked(made, self.hand.rules)

    def strength(self, hole_cards: Cards) -> Strength:
        return max([self.ranked(self.made_hand(cards)) for cards in self.selections(hole_cards)])

    def winners(self, pots: Sequence[Pot], strengths: Mapping[int, Strength]) -> list[Sequence[int]]:
        """Rule 8 (TDA 2024, 21): each pot goes by itself to its best hands."""
        bests = [max(strengths.get(seat, ()) for seat in pot.seats) for pot in pots]
        return [
            [seat for seat in pot.seats if strengths.get(seat, ()) == best]
            for pot, best in zip(pots, bests, strict=True)
        ]

    def shares(self, pots: Sequence[Pot], winners: Sequence[Sequence[int]]) -> list[dict[int, int]]:
        return [self.split(pot.amount, seats) for pot, seats in zip(pots, winners, strict=True)]

    def split(self, amount: int, winners: Sequence[int]) -> dict[int, int]:
        """Rule 8: odd chips go one each (Robert's Rules), from the button's left (TDA 2024, 20)."""
        share, odd = divmod(amount, len(winners))
        if self.hand.rules.odd_chips == "first_winner":
            return {seat: share + (odd if place == 0 else 0) for place, seat in enumerate(winners)}
        return {seat: share + (1 if place < odd else 0) for place, seat in enumerate(winners)}

    def knocked_out_by(self, winners_of_own_pots: Sequence[Sequence[int]]) -> Sequence[int]:
        """Rule 9: a player left with nothing is knocked out by the winners of their last pot."""
        return winners_of_own_pots[-1] if winners_of_own_pots else ()

    def settle(self) -> Settlement:
        """Pay out a finished hand. Everyone at a showdown must have hole cards."""
        hand = self.hand
        contributions, stacks = hand.to_be_matched(hand.contributions()), dict(hand.stacks)
        returned = self.uncalled(contributions)
        for seat, chips in returned.items():
            contributions[seat] -= chips
            stacks[seat] += chips

        shown = hand.live if len(hand.live) > 1 else ()
        strengths = {seat: self.strength(hand.table.hole_cards[seat]) for seat in shown}
        pots = self.with_bb_ante(self.cut(contributions), contributions)
        winners = self.winners(pots, strengths)
        shares = self.shares(pots, winners)
        for won in shares:
            for seat, chips in won.items():
                stacks[seat] += chips

        knockouts = {
            seat: tuple(
                self.knocked_out_by([by for pot, by in zip(pots, winners, strict=True) if seat in pot.seats])
            )
            for seat in hand.live
            if not stacks[seat]
        }
        return Settlement(returned, pots, shares, strengths, stacks, knockouts)
