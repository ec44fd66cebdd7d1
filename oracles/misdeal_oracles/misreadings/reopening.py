"""Misreadings of who may raise."""

from collections.abc import Callable
from typing import NamedTuple

from misdeal_oracles.betting import Hand, Move
from misdeal_oracles.entries import WAGERS, Entry
from misdeal_oracles.misreadings import rulebook
from misdeal_oracles.misreadings.catalogue import last_own_move, last_short_lifts, misreading, raises_of
from misdeal_oracles.misreadings.rulebook import Rule
from misdeal_oracles.names import PREFLOP
from misdeal_oracles.objections import Matters
from misdeal_oracles.reference import Reference


class _Facing(NamedTuple):
    """What has happened on this street, and since the actor last acted."""

    hand: Hand
    raises: list[Move]
    since: list[Move]
    own: Move | None

    @property
    def risen(self) -> int:
        return sum(move.lift for move in self.since)

    @property
    def any_full(self) -> bool:
        return not all(move.short for move in self.since)


def _facing(hand: Hand) -> _Facing:
    raises, acted_at = raises_of(hand), hand.acted_at.get(hand.actor, -1)
    return _Facing(hand, raises, [move for move in raises if move.total > acted_at], last_own_move(hand))


def _opens(name: str, does: str, when: Callable[[_Facing], object]) -> None:
    @misreading(name, does, rulebook.REOPENING)
    class Opens(Hand):
        @property
        def open_to_actor(self) -> bool:
            return super().open_to_actor or bool(when(_facing(self)))


def _closes(name: str, does: str, when: Callable[[_Facing], object], rule: Rule = rulebook.ADDING_UP) -> None:
    @misreading(name, does, rule)
    class Closes(Hand):
        @property
        def open_to_actor(self) -> bool:
            facing = _facing(self)
            # What only another misreading has opened stays open, so that the two can be told apart.
            is_rightly_open = facing.own is None or facing.risen >= self.increment or facing.any_full
            return super().open_to_actor and not (facing.raises and is_rightly_open and when(facing))


def _counts_as_acting(name: str, does: str, when: Callable[[Hand], bool]) -> None:
    """What reopens the betting for a player who has acted, rightly or not, then does so for this one."""

    @misreading(name, does, rulebook.ADDING_UP)
    class Counts(Hand):
        @property
        def open_to_actor(self) -> bool:
            if self.actor not in self.acted_at and when(self) and (raises := raises_of(self)):
                as_if = self.copy()
                as_if.acted_at[self.actor] = raises[0].bet_faced
                return as_if.open_to_actor
            return super().open_to_actor


def _limped(it: _Facing) -> bool:
    return it.own is not None and it.own.kind == "call" and it.since == it.raises


def _checked(it: _Facing) -> bool:
    return it.own is not None and it.own.kind == "check"


def _count_starts_again(it: _Facing) -> bool:
    """Once short all-ins have added up they are forgotten, and the next one stands alone."""
    count = 0
    for lift in last_short_lifts(it.raises):
        count = 0 if count + lift >= it.hand.increment else count + lift
    return it.own is not None and not it.any_full and count > 0


def _count_by_largest_lift_starts_again(it: _Facing) -> bool:
    """The same, where a lift as large as any before it passes for a full raise."""
    largest = count = 0
    for move in it.raises:
        if move.lift >= largest and move in it.since:
            return False
        largest = max(largest, move.lift)
        count = count + move.lift if move.all_in and count + move.lift < largest else 0
    return it.own is not None and count > 0


_opens("any_all_in_reopens", "reopens the betting after any all-in", lambda _: True)
_opens(
    "half_a_raise_reopens",
    "reopens the betting after half a raise",
    lambda it: 2 * it.risen >= it.hand.increment,
)
_opens(
    "over_half_a_raise_reopens",
    "reopens the betting after more than half a raise",
    lambda it: 2 * it.risen > it.hand.increment,
)
_opens(
    "one_blind_reopens",
    "reopens the betting after a rise of one blind",
    lambda it: it.risen >= it.hand.table.largest_blind,
)
_opens(
    "one_big_blind_reopens",
    "reopens the betting after a rise of one big blind, straddle or not",
    lambda it: it.risen >= it.hand.table.big_blind,
)
_opens(
    "one_chip_short_reopens",
    "reopens the betting one chip short of a full raise",
    lambda it: it.risen == it.hand.increment - 1,
)
_opens("limper_may_raise", "lets a limper raise a short all-in", _limped)
_opens(
    "caller_may_raise",
    "lets anyone who has called raise a short all-in",
    lambda it: it.own and it.own.kind == "call",
)
_opens("checker_may_raise", "lets a player who checked raise a short all-in", _checked)
_opens(
    "limper_or_checker_may_raise",
    "lets a limper or a player who checked raise a short all-in",
    lambda it: _limped(it) or _checked(it),
)
_opens(
    "only_the_raiser_is_barred",
    "lets anyone who has only called or checked raise a short all-in",
    lambda it: it.own and it.own.kind != "raise",
)
_opens(
    "first_short_all_in_reopens",
    "reopens the betting after a short all-in until there is a full raise",
    lambda it: (
        all(move.short for move in it.raises)
        and it.risen >= max([move.lift for move in it.raises], default=0)
    ),
)
_opens(
    "any_all_in_reopens_unraised_street",
    "reopens the betting after any all-in on a street with no full raise",
    lambda it: all(move.short for move in it.raises),
)
_opens(
    "all_ins_add_up_for_the_table",
    "adds short all-ins up for the table, not for each player",
    lambda it: sum(last_short_lifts(it.raises)) >= it.hand.increment,
)
_opens(
    "full_then_short_all_in_reopens",
    "lets a short all-in reopen the betting after a full all-in",
    lambda it: any(move.all_in and not move.short for move in it.raises),
)

_closes(
    "short_all_ins_never_add_up",
    "never adds short all-ins up to a full raise",
    lambda it: it.own and not it.any_full,
)
_closes(
    "all_ins_never_reopen",
    "does not reopen the betting after an all-in, however large",
    lambda it: it.own and all(move.all_in for move in it.since),
)
_counts_as_acting(
    "short_all_in_bars_those_yet_to_act",
    "bars a player who has yet to act from raising a short all-in",
    lambda _: True,
)
_closes(
    "short_all_in_bars_everyone", "lets nobody raise after a short all-in", lambda it: it.raises[-1].short
)
_closes(
    "last_short_all_in_bars_those_yet_to_act",
    "bars a player who has yet to act whenever the last all-in was short",
    lambda it: not it.own and it.raises[-1].short,
)
_closes(
    "only_full_raise_opens_for_those_yet_to_act",
    "bars a player who has yet to act until there is a full raise",
    lambda it: not it.own and not it.any_full,
)
_closes(
    "short_all_in_cancels_full_raise",
    "lets a short all-in close betting that a full raise had reopened",
    lambda it: it.own and 0 < sum(last_short_lifts(it.since)) < it.hand.increment,
)
_closes(
    "only_the_last_raise_reopens",
    "closes the betting to all who have acted if the last all-in was short",
    lambda it: it.own and it.raises[-1].short,
)
_closes(
    "third_short_all_in_closes",
    "closes the betting again at a third short all-in",
    lambda it: it.own and len(it.since) > 2 and not it.any_full,
)
_closes(
    "later_short_all_in_closes",
    "forgets short all-ins once they add up, so one more closes the betting",
    _count_starts_again,
)
_closes(
    "all_ins_forgotten_at_largest_lift",
    "forgets short all-ins once they match the street's largest raise",
    _count_by_largest_lift_starts_again,
)
_closes(
    "exact_raise_does_not_reopen",
    "wants more than a full raise to reopen the betting",
    lambda it: it.own and it.risen == it.hand.increment,
)
_closes(
    "exact_all_in_does_not_reopen",
    "does not reopen the betting after an all-in of exactly a full raise",
    lambda it: it.own and it.risen == it.hand.increment and len(it.since) == 1 and it.since[0].all_in,
)
_closes(
    "exact_sum_does_not_reopen",
    "does not reopen the betting when all-ins add up to exactly a raise",
    lambda it: it.own and it.risen == it.hand.increment and not it.any_full,
)
_counts_as_acting(
    "big_blind_counts_as_acting",
    "bars the big blind from raising a short all-in",
    lambda hand: hand.street == PREFLOP and hand.actor == hand.table.bb_seat,
)
_counts_as_acting(
    "straddle_counts_as_acting",
    "bars the straddler from raising a short all-in",
    lambda hand: hand.street == PREFLOP and hand.actor == hand.table.straddle_seat,
)


@misreading(
    "betting_stays_closed_on_the_next_street",
    "keeps a player who acted on an earlier street from opening the betting",
    rulebook.ADDING_UP,
)
class _StaysClosed(Hand):
    @property
    def open_to_actor(self) -> bool:
        is_opened = not self.street or self.current_bet >= self.increment
        return super().open_to_actor and (is_opened or all(move.seat != self.actor for move in self.moves))


def _capped(most: int) -> None:
    does = f"allows only {most} bets and raises on a street"
    _closes(f"raises_capped_at_{most}", does, lambda it: len(it.raises) >= most, rulebook.NO_CAP)


for _most in range(2, 21):
    _capped(_most)


@misreading(
    "raise_offered_without_chips", "offers a raise to a player who can at most call", rulebook.RAISING
)
class _WithoutChips(Hand):
    @property
    def may_raise(self) -> bool:
        return super().may_raise or (self.open_to_actor and self.opponent_has_chips)


@misreading(
    "raise_needs_the_bet_behind",
    "allows a raise only if the chips behind exceed the current bet",
    rulebook.RAISING,
)
class _BetBehind(Hand):
    @property
    def open_to_actor(self) -> bool:
        return super().open_to_actor and self.stacks[self.actor] > self.current_bet


@misreading(
    "raise_offered_without_opponent", "offers a raise when every opponent is all-in", rulebook.RAISING
)
class _WithoutOpponent(Hand):
    @property
    def opponent_has_chips(self) -> bool:
        return True


def _unchecked(name: str, does: str, when: Callable[[Hand, Entry], bool], *also: type) -> None:
    """Adds a misreading in which such an entry may raise, though the betting is closed."""

    @misreading(name, does, rulebook.REOPENING, also=also)
    class Unchecked(Reference):
        def play(self, hand: Hand, entry: Entry, matters: Matters) -> None:
            if hand.waiting and when(hand, entry):
                hand.acted_at.pop(hand.actor, None)
            super().play(hand, entry, matters)


class _AllInOffered(Hand):
    @property
    def raise_range(self) -> tuple[int, int] | None:
        may_shove = self.can_exceed_bet and self.opponent_has_chips and self.is_within_limit(self.all_in)
        return super().raise_range or ((self.all_in, self.all_in) if may_shove else None)


_unchecked(
    "all_in_entry_skips_reopening",
    "lets an allin entry raise when the betting is closed",
    lambda _, entry: entry.word == "allin",
)
_unchecked(
    "reopening_not_enforced",
    "works out who may raise, but does not enforce it",
    lambda _, entry: entry.word in WAGERS,
)
_unchecked(
    "all_in_is_always_open",
    "lets a player raise all-in when the betting is not reopened",
    lambda hand, entry: entry.word == "allin" or entry.amount == hand.all_in,
    _AllInOffered,
)
