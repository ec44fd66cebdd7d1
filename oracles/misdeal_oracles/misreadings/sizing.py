"""Misreadings of the minimum raise."""

from collections.abc import Callable

from misdeal_oracles.betting import Hand, Move
from misdeal_oracles.entries import Entry
from misdeal_oracles.misreadings import rulebook
from misdeal_oracles.misreadings.catalogue import last_own_move, last_short_lifts, misreading, raises_of
from misdeal_oracles.names import PREFLOP
from misdeal_oracles.objections import Illegal, Matters
from misdeal_oracles.reference import Reference
from misdeal_oracles.rules import Rules
from misdeal_oracles.table import Table


def _minimum(name: str, does: str, wrong: Callable[[Hand, int], int]) -> None:
    """Adds a wrong minimum. `wrong` is given the hand and the right one."""

    @misreading(name, does, rulebook.MINIMUM)
    class Minimum(Hand):
        @property
        def minimum(self) -> int:
            return max(self.current_bet + 1, wrong(self, super().minimum))


def _increment(name: str, does: str, wrong: Callable[[Hand, Move], int | None]) -> None:
    """Adds a wrong size of a full raise. `wrong` gives it after a raise, or None where it is right."""

    @misreading(name, does, rulebook.INCREMENT)
    class Increment(Hand):
        def _increment_after(self, move: Move) -> int:
            return wrong(self, move) or super()._increment_after(move)


def _enough(name: str, does: str, wrong: Callable[[Hand, int, bool], bool]) -> None:
    """Adds a misreading that states the minimum rightly. `wrong` gets a total, and whether it is enough."""

    @misreading(name, does, rulebook.MINIMUM, also=(_OffersByTheRules,))
    class Enough(Hand):
        def is_enough(self, total: int) -> bool:
            return wrong(self, total, super().is_enough(total))


class _OffersByTheRules(Reference):
    def play_offer(self, hand: Hand, entry: Entry, matters: Matters) -> None:
        _play_regardless(super().play_offer, hand, entry, matters, hand.minimum)


def _play_regardless(
    play: Callable[[Hand, Entry, Matters], None], hand: Hand, entry: Entry, matters: Matters, least: int
) -> None:
    """As `play`, but an all-in, or a raise to `least` or more, is never too small."""
    try:
        play(hand, entry, matters)
    except Illegal as refusal:
        total = hand.all_in if entry.word == "allin" else entry.amount
        if refusal.reason != "below_minimum" or total < min(least, hand.all_in):
            raise
        hand.raise_to(total)


def _gap_to_next_highest_bet(hand: Hand) -> int:
    lower = (bet for bet in hand.bets.values() if bet < hand.current_bet)
    return hand.current_bet - max(lower, default=hand.current_bet)


def _last_lift(hand: Hand) -> int:
    return next((move.lift for move in reversed(raises_of(hand))), hand.increment)


def _highest_repeat(hand: Hand) -> int:
    return max((move.total + move.lift for move in raises_of(hand)), default=0)


def _has_checked(hand: Hand) -> bool:
    return (own := last_own_move(hand)) is not None and own.kind == "check"


def _lifts_of_all_in_players(hand: Hand) -> int:
    return sum(move.lift for move in raises_of(hand) if not hand.stacks[move.seat])


_minimum(
    "minimum_is_twice_the_bet",
    "takes twice the current bet for the minimum",
    lambda hand, right: 2 * hand.current_bet or right,
)
_minimum(
    "minimum_is_twice_the_bet_or_a_blind",
    "takes twice the current bet, and at least one blind, for the minimum",
    lambda hand, _: max(2 * hand.current_bet, hand.table.largest_blind),
)
_minimum(
    "minimum_is_one_blind_more",
    "takes the bet plus one blind for the minimum",
    lambda hand, _: hand.current_bet + hand.table.largest_blind,
)
_minimum(
    "minimum_is_one_big_blind_more",
    "takes the bet plus one big blind for the minimum, even with a straddle",
    lambda hand, _: hand.current_bet + hand.table.big_blind,
)
_minimum(
    "minimum_counts_from_last_lift",
    "sizes the minimum raise by a short all-in, not by the last full raise",
    lambda hand, _: hand.current_bet + _last_lift(hand),
)
_minimum(
    "minimum_counts_from_next_highest_bet",
    "counts the minimum from the gap between the two highest bets",
    lambda hand, _: hand.current_bet + max(_gap_to_next_highest_bet(hand), hand.table.largest_blind),
)
_minimum(
    "short_opening_all_in_completed",
    "lets a short opening all-in be completed to one bet",
    lambda hand, right: hand.increment if hand.current_bet < hand.increment else right,
)
_minimum(
    "all_in_extra_left_out",
    "leaves a short all-in's extra out of the minimum",
    lambda hand, right: right - sum(last_short_lifts(raises_of(hand))),
)
_minimum(
    "minimum_is_highest_so_far",
    "sizes the minimum by a short all-in, unless the old one was higher",
    lambda hand, right: max(right - sum(last_short_lifts(raises_of(hand))), _highest_repeat(hand)),
)
_minimum(
    "minimum_capped_by_opponent",
    "caps the minimum at the deepest opponent's stack",
    lambda hand, right: min(right, max(hand.reach(seat) for seat in hand.live if seat != hand.actor)),
)
_minimum("minimum_one_chip_high", "puts the minimum one chip too high", lambda _, right: right + 1)
_minimum("minimum_one_chip_low", "puts the minimum one chip too low", lambda _, right: right - 1)
_minimum(
    "check_raise_has_no_minimum",
    "lets a check-raise be of any size",
    lambda hand, right: 0 if _has_checked(hand) else right,
)
_minimum(
    "option_raise_sized_as_bet",
    "holds a blind's raise of its own option only to a minimum bet",
    lambda hand, right: hand.increment if hand.bets[hand.actor] == hand.current_bet else right,
)
_minimum(
    "chips_added_held_to_minimum",
    "holds the chips that a raiser adds, not the total, to the minimum",
    lambda hand, right: right + hand.bets[hand.actor],
)
_minimum(
    "no_minimum_bet",
    "has no minimum for the first bet of a street",
    lambda hand, right: right if hand.current_bet else 0,
)
_minimum(
    "minimum_is_one_big_blind",
    "takes any raise whose total is at least one big blind",
    lambda hand, _: hand.table.big_blind,
)
_minimum("no_minimum", "has no minimum raise", lambda *_: 0)

_increment(
    "increment_is_chips_added",
    "takes the chips that a raiser added for the size of the raise",
    lambda hand, move: None if move.short else move.total - _bet_before(hand, move),
)
_increment(
    "increment_is_raise_total",
    "takes a raise's total for its size",
    lambda _, move: None if move.short else move.total,
)
_increment(
    "increment_never_grows",
    "takes one blind for a full raise, however large the last raise was",
    lambda hand, _: hand.increment,
)
_increment(
    "opening_bet_leaves_increment",
    "does not let a street's opening bet set the size of a raise",
    lambda hand, move: None if move.bet_faced else hand.increment,
)
_increment(
    "full_all_in_leaves_increment",
    "does not let a full all-in set the size of a raise",
    lambda hand, move: hand.increment if move.all_in else None,
)
_increment(
    "short_all_in_shrinks_increment",
    "lets a short all-in set the size of a full raise, and so reopen",
    lambda _, move: move.lift if move.short else None,
)
_increment(
    "short_opening_all_in_shrinks_increment",
    "lets a short opening all-in set the size of a raise, and so reopen",
    lambda _, move: None if move.bet_faced else move.lift,
)
_increment(
    "short_all_in_shrinks_increment_to_a_blind",
    "lets a short all-in set the size of a full raise, down to one blind",
    lambda hand, move: max(move.lift, hand.table.largest_blind) if move.short else None,
)
_increment(
    "summed_all_ins_become_increment",
    "makes the sum of short all-ins the size of a full raise",
    lambda hand, move: max(hand.increment, sum(last_short_lifts(raises_of(hand)))) if move.short else None,
)
_increment(
    "all_raises_of_all_in_players_summed",
    "sums every raise of the all-in players into the size of a raise",
    lambda hand, move: max(hand.increment, _lifts_of_all_in_players(hand)) if move.short else None,
)
_increment(
    "any_raise_sized_by_chips_added",
    "sizes any raise or all-in by the chips added",
    lambda hand, move: max(hand.increment, move.total - _bet_before(hand, move)),
)
_increment(
    "any_raise_sized_by_total",
    "sizes any raise or all-in by its total",
    lambda hand, move: max(hand.increment, move.total),
)

_enough("minimum_not_enforced", "works out the minimum, but does not enforce it", lambda *_: True)
_enough(
    "one_chip_under_minimum_accepted",
    "accepts a raise one chip under the minimum",
    lambda hand, total, right: right or total == hand.minimum - 1,
)
_enough(
    "exact_minimum_refused",
    "refuses a raise of exactly the minimum",
    lambda hand, total, right: right and (total != hand.minimum or total == hand.all_in),
)
_enough(
    "short_opening_all_in_refused",
    "refuses an opening all-in below the minimum bet",
    lambda hand, total, right: right and (hand.current_bet > 0 or not total == hand.all_in < hand.minimum),
)
_enough(
    "short_all_in_refused",
    "refuses an all-in below the minimum",
    lambda hand, total, right: right and not total == hand.all_in < hand.minimum,
)


def _bet_before(hand: Hand, move: Move) -> int:
    own = [each.total for each in hand.moves[:-1] if (each.seat, each.street) == (move.seat, move.street)]
    return own[-1] if own else Hand(hand.table, hand.rules).bets[move.seat] if move.street == PREFLOP else 0


@misreading(
    "increment_is_big_minus_small",
    "takes the big blind less the small for the first raise's size",
    rulebook.INCREMENT,
)
class _BigMinusSmall(Hand):
    def __init__(self, table: Table, rules: Rules) -> None:
        super().__init__(table, rules)
        self.increment = table.big_blind - table.small_blind


@misreading(
    "largest_blind_counts_as_a_raise",
    "sizes the first raise by the gap between the last two blinds",
    rulebook.INCREMENT,
)
class _LastTwoBlinds(Hand):
    def __init__(self, table: Table, rules: Rules) -> None:
        super().__init__(table, rules)
        self.increment = table.big_blind if table.straddled else table.big_blind - table.small_blind


@misreading(
    "ante_sets_increment", "takes an ante above the blinds for the size of a full raise", rulebook.INCREMENT
)
class _AnteSetsIncrement(Hand):
    def _ask(self, seats: tuple[int, ...]) -> None:
        self.increment = max(self.increment, self.table.ante)
        super()._ask(seats)


def _on_a_new_street(name: str, does: str, wrong: Callable[[Hand], int]) -> None:
    """Adds a wrong increment for a new street. `wrong` gives it, from the hand as the last one ended."""

    @misreading(name, does, rulebook.INCREMENT)
    class NewStreet(Hand):
        def deal(self, cards: tuple[str, ...]) -> None:
            increment = wrong(self)
            super().deal(cards)
            self.increment = increment


_on_a_new_street(
    "increment_carried_over",
    "carries the size of a full raise into the next street",
    lambda hand: hand.increment,
)
_on_a_new_street("least_bet_is_one_chip", "takes even one chip for a full bet after the flop", lambda _: 1)
_on_a_new_street(
    "least_bet_is_the_small_blind",
    "takes the small blind for a full bet after the flop",
    lambda hand: hand.table.small_blind,
)


@misreading(
    "short_all_in_not_offered",
    "states no raise for a stack below the minimum, yet takes its all-in",
    rulebook.MINIMUM,
)
class _ShortAllInNotOffered(Hand):
    @property
    def raise_range(self) -> tuple[int, int] | None:
        return super().raise_range if self.all_in >= self.minimum else None


@misreading("short_stack_may_not_raise", "allows no raise for a stack below the minimum", rulebook.MINIMUM)
class _ShortStackMayNotRaise(_ShortAllInNotOffered):
    def is_enough(self, total: int) -> bool:
        return super().is_enough(total) and self.all_in >= self.minimum


@misreading(
    "underraise_lifted_to_minimum",
    "lifts an undersized raise to the minimum",
    rulebook.MINIMUM,
    house_rule="underraise=lifted",
)
class _Lifted(Reference):
    def play(self, hand: Hand, entry: Entry, matters: Matters) -> None:
        if hand.waiting and entry.word in ("bet", "raise") and hand.current_bet < entry.amount < hand.all_in:
            entry = entry._replace(amount=max(entry.amount, min(hand.minimum, hand.all_in)))
        super().play(hand, entry, matters)


@misreading("offers_ignore_minimum", "does not hold its own offers to the minimum", rulebook.MINIMUM)
class _SmallOffers(Reference):
    def play_offer(self, hand: Hand, entry: Entry, matters: Matters) -> None:
        _play_regardless(super().play_offer, hand, entry, matters, 0)
