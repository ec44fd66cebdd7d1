"""Misreadings of amounts, stacks and the size of the pot."""

from collections.abc import Callable
from typing import Any

from misdeal_oracles.betting import Hand
from misdeal_oracles.entries import WAGERS, Entry
from misdeal_oracles.misreadings import rulebook
from misdeal_oracles.misreadings.catalogue import last_own_move, misreading
from misdeal_oracles.misreadings.rulebook import Rule
from misdeal_oracles.objections import Illegal, Matters
from misdeal_oracles.reference import Reference
from misdeal_oracles.rules import Rules
from misdeal_oracles.table import Table


def _amount(name: str, does: str, total: Callable[[Hand, int], int]) -> None:
    """Adds a misreading of amounts. `total` gives the street total that one is taken to mean."""

    class Amount(Reference):
        words: tuple[str, ...] = ("bet", "raise")

        def play(self, hand: Hand, entry: Entry, matters: Matters) -> None:
            if hand.waiting and entry.word in self.words:
                entry = entry._replace(amount=total(hand, entry.amount))
            super().play(hand, entry, matters)

    misreading(name, does, rulebook.AMOUNTS, first=True)(Amount)

    @misreading(f"{name}_in_all_ins_too", f"{does}, all-ins too", rulebook.AMOUNTS, first=True)
    class EveryAmount(Amount):
        words = WAGERS


def _entry(
    name: str,
    does: str,
    wrong: Callable[[Hand, Entry], Entry | None],
    *also: type,
    rule: Rule = rulebook.STACK,
) -> None:
    """Adds a misreading of a move. `wrong` gives what that is taken for, or None if it is refused."""

    @misreading(name, does, rule, also=also)
    class Taken(Reference):
        def play(self, hand: Hand, entry: Entry, matters: Matters) -> None:
            if (taken := wrong(hand, entry) if hand.waiting else entry) is None:
                raise Illegal("over_stack", does)
            super().play(hand, taken, matters)


def _low_wager(name: str, does: str, when: Callable[[Hand, int], bool]) -> None:
    def taken(hand: Hand, entry: Entry) -> Entry:
        is_low = _is_wager(entry) and entry.amount <= hand.current_bet and when(hand, entry.amount)
        return Entry("call" if hand.to_call else "check") if is_low else entry

    _entry(name, does, taken, rule=rulebook.WAGER)


def _charged_twice(name: str, does: str, when: Callable[[Hand], object]) -> None:
    @misreading(name, does, rulebook.AMOUNTS, first=True)
    class ChargedTwice(Hand):
        def _pay_call(self, seat: int) -> None:
            if self.to_call and when(self):
                self.paid = {**self.paid, seat: self.paid[seat] + self.bets[seat]}
                self.bets[seat] = 0
            super()._pay_call(seat)


def _stacks(name: str, does: str, wrong: Callable[[int], int]) -> None:
    @misreading(name, does, rulebook.WHOLE_CHIPS)
    class Stacks(Reference):
        def read(self, request: Any, rules: Rules, for_target: bool) -> tuple[Table, list[Any]]:
            table, entries = super().read(request, rules, for_target)
            table.stacks = {seat: wrong(stack) for seat, stack in table.stacks.items()}
            if min(table.stacks.values()) < 1:
                raise Illegal("number_too_small", does)
            return table, entries


def _earlier_bets(hand: Hand) -> int:
    seat = hand.actor
    return hand.paid[seat] - min(hand.table.antes()[seat], hand.table.stacks[seat])


def _is_wager(entry: Entry) -> bool:
    return entry.word in ("bet", "raise")


def _in_24_bits(number: int) -> int:
    step = 1 << max(0, number.bit_length() - 24)
    return round(number / step) * step


@misreading(
    "stated_maximum_omits_own_bet",
    "states the chips behind as the largest raise, yet takes more",
    rulebook.STACK,
)
class _MaximumIsTheChipsBehind(Hand):
    @property
    def raise_range(self) -> tuple[int, int] | None:
        limits, behind = super().raise_range, self.stacks[self.actor]
        return limits and (min(limits[0], behind), min(limits[1], behind))


class _NoRaiseWithoutChipsBehind(_MaximumIsTheChipsBehind):
    @property
    def may_raise(self) -> bool:
        return super().may_raise and self.stacks[self.actor] > self.current_bet


_amount(
    "amount_read_as_raise_by",
    "reads an amount as the chips above the current bet",
    lambda hand, amount: hand.current_bet + amount,
)
_amount(
    "amount_read_as_chips_added",
    "reads an amount as the chips added",
    lambda hand, amount: hand.bets[hand.actor] + amount,
)
_amount(
    "amount_read_as_hand_total",
    "reads an amount as the total of the hand's bets",
    lambda hand, amount: amount - _earlier_bets(hand),
)
_amount(
    "amount_read_as_total_with_ante",
    "reads an amount as all that was put in, with the ante",
    lambda hand, amount: amount - hand.paid[hand.actor],
)

_entry(
    "all_in_call_refused",
    "refuses an allin entry that is only a call",
    lambda hand, entry: None if entry.word == "allin" and not hand.can_exceed_bet else entry,
)
_entry(
    "exact_all_in_call_refused",
    "refuses an allin entry for exactly the current bet",
    lambda hand, entry: None if entry.word == "allin" and hand.all_in == hand.current_bet else entry,
)
_entry(
    "short_call_refused",
    "refuses a call with too few chips",
    lambda hand, entry: None if entry.word == "call" and hand.all_in < hand.current_bet else entry,
)
_entry(
    "whole_stack_raise_refused",
    "refuses a bet or raise of exactly the stack",
    lambda hand, entry: None if _is_wager(entry) and entry.amount == hand.all_in else entry,
)
_entry(
    "short_all_in_needs_its_word",
    "takes an all-in below the minimum as allin, but not as a bet or raise",
    lambda hand, entry: None if _is_wager(entry) and entry.amount == hand.all_in < hand.minimum else entry,
)
_entry(
    "maximum_omits_own_bet",
    "leaves the chips already bet out of the largest raise",
    lambda hand, entry: None if _is_wager(entry) and entry.amount > hand.stacks[hand.actor] else entry,
    _MaximumIsTheChipsBehind,
)
_entry(
    "maximum_is_the_chips_behind",
    "lets no raise go above the chips behind, not even an all-in",
    lambda hand, entry: None if entry.amount > max(hand.stacks[hand.actor], hand.current_bet) else entry,
    _NoRaiseWithoutChipsBehind,
)
_entry(
    "amounts_in_small_blinds",
    "refuses a bet or raise that is no multiple of the small blind",
    lambda hand, entry: (
        None
        if _is_wager(entry) and entry.amount % hand.table.small_blind and entry.amount != hand.all_in
        else entry
    ),
    rule=rulebook.WHOLE_CHIPS,
)
_entry(
    "amount_fitted_into_range",
    "accepts a bet or raise of any size, too small or too large",
    lambda hand, entry: (
        entry._replace(amount=min(max(entry.amount, hand.minimum), hand.all_in))
        if _is_wager(entry) and hand.can_exceed_bet
        else entry
    ),
)
_entry(
    "all_in_amount_unchecked",
    "does not check an all-in's amount against the stack",
    lambda hand, entry: entry._replace(amount=hand.allin_amount()) if entry.word == "allin" else entry,
)

_low_wager(
    "raise_to_current_bet_is_a_call",
    "takes a raise to exactly the current bet for a call",
    lambda hand, amount: amount == hand.current_bet > 0,
)
_low_wager(
    "whole_stack_raise_may_be_a_call",
    "takes a raise of the whole stack that does not exceed the bet",
    lambda hand, amount: amount == hand.all_in,
)
_low_wager(
    "low_wager_is_a_call", "accepts a bet or raise that does not exceed the current bet", lambda *_: True
)

_charged_twice(
    "blind_charged_twice",
    "charges a blind who calls the whole bet again",
    lambda hand: not last_own_move(hand),
)
_charged_twice("call_charged_twice", "charges a player who acts again and calls the whole bet", last_own_move)
_charged_twice(
    "call_ignores_chips_in", "charges every caller the whole bet, whatever they have in", lambda _: True
)

_stacks("stacks_in_single_precision", "holds stacks in single precision", _in_24_bits)
_stacks(
    "stacks_wrap_at_32_bits",
    "lets stacks wrap round at 32 bits",
    lambda stack: (stack + 2**31) % 2**32 - 2**31,
)


@misreading("overbet_accepted", "accepts a bet of more than the stack", rulebook.STACK)
class _Overbet(Reference):
    def play(self, hand: Hand, entry: Entry, matters: Matters) -> None:
        if not (hand.waiting and _is_wager(entry) and entry.amount > hand.all_in > hand.current_bet):
            return super().play(hand, entry, matters)
        seat, lent = hand.actor, entry.amount - hand.all_in
        hand.stacks[seat] += lent
        super().play(hand, entry, matters)
        hand.stacks[seat] -= lent
        return None


_entry(
    "overbet_cut_to_stack",
    "takes a bet of more than the stack for an all-in",
    lambda hand, entry: entry._replace(amount=min(entry.amount, hand.all_in)) if _is_wager(entry) else entry,
)


@misreading("short_call_overdraws", "does not fit a call to the stack", rulebook.STACK)
class CallOverdraws(Hand):
    def _pay_call(self, seat: int) -> None:
        self.stacks[seat] -= self.current_bet - self.bets[seat]
        self.bets[seat] = self.current_bet


@misreading(
    "raise_charged_twice", "charges a raiser the whole amount, whatever they have in", rulebook.AMOUNTS
)
class _RaiseChargedTwice(Hand):
    def raise_to(self, total: int) -> None:
        seat = self.actor
        self.paid = {**self.paid, seat: self.paid[seat] + self.bets[seat]}
        self.bets[seat], lift = 0, total - self.current_bet
        super().raise_to(total)
        self.increment = max(self.increment, lift)


@misreading(
    "short_all_in_leaves_price", "does not lift the price to call after a short all-in", rulebook.AMOUNTS
)
class _PriceLeft(Hand):
    def raise_to(self, total: int) -> None:
        seat, waiting = self.actor, self.waiting[1:]
        super().raise_to(total)
        if self.last_move.short:
            self.current_bet = self.acted_at[seat] = self.last_move.bet_faced
            self._ask(waiting)


class _BetHasFallen(Hand):
    @property
    def raise_is_answerable(self) -> bool:
        others = (seat for seat in self.live if seat != self.actor and self.stacks[seat])
        return any(self.reach(seat) > self.current_bet for seat in others)

    @property
    def to_call(self) -> int:
        return max(0, super().to_call)

    def _pay_call(self, seat: int) -> None:
        self._put_in(seat, max(self.current_bet, self.bets[seat]))


@misreading(
    "all_in_call_lowers_bet",
    "lets an allin entry for less than the bet lower the bet",
    rulebook.STACK,
    also=(_BetHasFallen,),
)
class _AllInLowersBet(Reference):
    def play(self, hand: Hand, entry: Entry, matters: Matters) -> None:
        super().play(hand, entry, matters)
        if entry.word == "allin":
            lowered, hand.current_bet = hand.current_bet - hand.last_move.total, hand.last_move.total
            hand.acted_at = {seat: faced - lowered for seat, faced in hand.acted_at.items()}


def _lowers_the_bet(name: str, does: str, when: Callable[[Hand, int], bool]) -> None:
    @misreading(name, does, rulebook.WAGER, also=(_BetHasFallen,))
    class Lowers(Reference):
        def play(self, hand: Hand, entry: Entry, matters: Matters) -> None:
            try:
                super().play(hand, entry, matters)
            except Illegal as refusal:
                if refusal.reason != "not_above_bet" or not when(hand, entry.amount):
                    raise
                hand.raise_to(entry.amount)


_lowers_the_bet(
    "whole_stack_raise_lowers_bet",
    "takes a raise of the whole stack for the new bet, even if no higher",
    lambda hand, amount: amount == hand.all_in,
)
_lowers_the_bet(
    "low_wager_lowers_bet", "takes any raise for the new bet, even if no higher", lambda _, amount: amount > 0
)


@misreading("to_call_exceeds_stack", "does not fit the price of a call to the stack", rulebook.STACK)
class _PriceExceedsStack(Hand):
    @property
    def to_call(self) -> int:
        return self.current_bet - self.bets[self.actor]


@misreading("pot_omits_street_bets", "leaves this street's bets out of the pot", rulebook.POT)
class _PotOmitsBets(Hand):
    @property
    def pot(self) -> int:
        return super().pot - sum(self.bets.values())

    def pot_fraction(self, total: int) -> float:
        return (total - self.current_bet) / max(1, self.pot + self.to_call)


@misreading("pot_omits_earlier_streets", "counts only this street's bets in the pot", rulebook.POT)
class _PotOmitsEarlierStreets(_PotOmitsBets):
    @property
    def pot(self) -> int:
        return sum(self.bets.values())


@misreading("pot_omits_antes", "leaves the antes out of the pot", rulebook.POT)
class _PotOmitsAntes(Hand):
    @property
    def pot(self) -> int:
        return super().pot - sum(Hand(self.table, self.rules).paid.values())


def _fraction(name: str, does: str, wrong: Callable[[Hand, int, float], float]) -> None:
    @misreading(name, does, rulebook.POT)
    class Fraction(Hand):
        def pot_fraction(self, total: int) -> float:
            return wrong(self, total, super().pot_fraction(total))


_fraction(
    "pot_fraction_before_call",
    "takes a pot fraction before the call",
    lambda hand, total, _: (total - hand.current_bet) / max(1, hand.pot),
)
_fraction(
    "pot_fraction_of_the_total",
    "takes a raise's total for its part of the pot",
    lambda hand, total, _: total / (hand.pot + hand.to_call),
)
_fraction(
    "pot_fraction_rounded", "rounds a pot fraction to two places", lambda hand, total, right: round(right, 2)
)
