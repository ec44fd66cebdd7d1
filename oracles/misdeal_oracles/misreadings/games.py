"""Misreadings of bomb pots, all-in-or-fold, short deck and the big-blind ante."""

from collections.abc import Callable
from dataclasses import replace

from misdeal_oracles.betting import Hand
from misdeal_oracles.cards import ACE, FLUSH, FULL_HOUSE, SHORT_DECK, SHORT_WHEELS, Strength, strength
from misdeal_oracles.entries import Entry
from misdeal_oracles.misreadings import rulebook
from misdeal_oracles.misreadings.catalogue import misreading
from misdeal_oracles.names import BB_ANTE
from misdeal_oracles.objections import Illegal, Matters
from misdeal_oracles.pots import Chips, Dealer, Pot, Settlement
from misdeal_oracles.reference import Reference
from misdeal_oracles.rules import Rules
from misdeal_oracles.table import Table
from misdeal_oracles.variants import HOLDEM, Cards


@misreading("bomb_pot_posts_blinds", "takes the blinds in a bomb pot too", rulebook.BOMB_POT)
class _BombPostsBlinds(Hand):
    def __init__(self, table: Table, rules: Rules) -> None:
        super().__init__(table, rules)
        if not table.variant.has_blinds:
            for seat, blind in replace(table, variant=HOLDEM).blinds().items():
                self._put_in(seat, blind)


@misreading(
    "bomb_pot_has_preflop_round", "has a round of betting before a bomb pot's flop", rulebook.BOMB_POT
)
class _BombHasPreflop(Hand):
    def _open_preflop(self) -> None:
        super()._open_preflop()
        self._ask(self.table.after(self.table.largest_blind_seat))


def _pushing(name: str, does: str, *words: str) -> None:
    @misreading(name, does, rulebook.ALL_IN_OR_FOLD)
    class Pushing(Reference):
        def play(self, hand: Hand, entry: Entry, matters: Matters) -> None:
            try:
                super().play(hand, entry, matters)
            except Illegal as refusal:
                if refusal.reason != "not_all_in" or entry.word not in words:
                    raise
                table, hand.table = hand.table, replace(hand.table, variant=HOLDEM)
                try:
                    super().play(hand, entry, matters)
                finally:
                    hand.table = table


_pushing("limp_accepted", "accepts a limp in all-in-or-fold", "call")
_pushing("small_raise_accepted", "accepts a raise of less than the stack in all-in-or-fold", "raise")


@misreading(
    "push_has_ordinary_minimum", "states hold'em's minimum raise in all-in-or-fold", rulebook.ALL_IN_OR_FOLD
)
class _OrdinaryMinimum(Hand):
    @property
    def raise_range(self) -> tuple[int, int] | None:
        limits = super().raise_range
        return limits and (min(limits[0], self.minimum), limits[1])


def _short_deck(name: str, does: str, wrong: Callable[[Strength, Cards], Strength]) -> None:
    @misreading(name, does, rulebook.SHORT_DECK)
    class Ranking(Dealer):
        def made_hand(self, cards: Cards) -> Strength:
            right = super().made_hand(cards)
            return wrong(right, cards) if self.hand.table.variant.deck is SHORT_DECK else right


_short_deck(
    "short_deck_full_house_beats_flush",
    "ranks a full house above a flush in short deck",
    lambda right, _: ({FLUSH: FULL_HOUSE, FULL_HOUSE: FLUSH}.get(right[0], right[0]), *right[1:]),
)
_short_deck(
    "short_wheel_missed",
    "does not take A-6-7-8-9 for a straight",
    lambda right, cards: strength(cards) if right in SHORT_WHEELS else right,
)
_short_deck(
    "short_wheel_ranked_ace_high",
    "ranks A-6-7-8-9 as an ace-high straight",
    lambda right, _: (right[0], ACE) if right in SHORT_WHEELS else right,
)


@misreading(
    "best_short_wheel_ranked_ace_high",
    "ranks A-6-7-8-9 as ace-high where it is the only straight",
    rulebook.SHORT_DECK,
)
class _OnlyWheelIsHigh(Dealer):
    def strength(self, hole_cards: Cards) -> Strength:
        right, variant = super().strength(hole_cards), self.hand.table.variant
        is_wheel = variant.deck is SHORT_DECK and variant.as_made(right, self.hand.rules) in SHORT_WHEELS
        return (right[0], ACE) if is_wheel else right


@misreading(
    "bb_ante_counts_as_live", "counts the big-blind ante toward the big blind's bet", rulebook.BB_ANTE
)
class _LiveAnte(Hand):
    def __init__(self, table: Table, rules: Rules) -> None:
        super().__init__(table, rules)
        self.paid[table.bb_seat] -= self.bb_ante
        self.bets[table.bb_seat] += self.bb_ante
        self.bb_ante = 0
        self._open_preflop()

    @property
    def to_call(self) -> int:
        return max(0, super().to_call)

    def _pay_call(self, seat: int) -> None:
        if self.to_call:
            super()._pay_call(seat)


@misreading(
    "bb_ante_raises_the_price",
    "counts the big-blind ante as live, and has the others match it",
    rulebook.BB_ANTE,
    also=(_LiveAnte,),
)
class _AnteIsCalled(Hand):
    def _open_preflop(self) -> None:
        self.current_bet = max(self.current_bet, self.bets[self.table.bb_seat])
        super()._open_preflop()


@misreading(
    "bb_ante_returned_as_uncalled",
    "settles the big-blind ante like a bet, and returns it as uncalled",
    rulebook.DEAD_ANTE,
)
class _AnteIsReturned(Dealer):
    def settle(self) -> Settlement:
        self.hand = self.hand.copy()
        self.hand.bb_ante = 0
        return super().settle()


@misreading(
    "bb_ante_layered_like_a_bet",
    "cuts pots at the big-blind ante, and returns it as uncalled",
    rulebook.DEAD_ANTE,
)
class _AnteIsLayered(Hand):
    def __init__(self, table: Table, rules: Rules) -> None:
        super().__init__(table, rules)
        self.bb_ante = 0


@misreading("pot_omits_bb_ante", "leaves the big-blind ante out of the pot", rulebook.POT, only_in=(BB_ANTE,))
class _PotOmitsAnte(Hand):
    @property
    def pot(self) -> int:
        return super().pot - self.bb_ante


@misreading("bb_ante_in_last_pot", "puts the big-blind ante in the last side pot", rulebook.DEAD_ANTE)
class _AnteInLastPot(Dealer):
    def with_bb_ante(self, pots: list[Pot], contributions: Chips) -> list[Pot]:
        if not pots:
            return super().with_bb_ante(pots, contributions)
        return [*pots[:-1], pots[-1]._replace(amount=pots[-1].amount + self.hand.bb_ante)]


@misreading("bb_ante_lost", "puts the big-blind ante in no pot", rulebook.DEAD_ANTE)
class _AnteLost(Dealer):
    def with_bb_ante(self, pots: list[Pot], contributions: Chips) -> list[Pot]:
        return pots
