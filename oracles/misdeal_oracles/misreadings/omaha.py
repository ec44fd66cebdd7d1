"""Misreadings of the pot limit, and of which cards play in Omaha."""

from collections.abc import Callable, Iterable
from itertools import combinations

from misdeal_oracles.betting import Hand
from misdeal_oracles.entries import Entry
from misdeal_oracles.misreadings import rulebook
from misdeal_oracles.misreadings.catalogue import misreading
from misdeal_oracles.misreadings.rulebook import Rule
from misdeal_oracles.names import PREFLOP
from misdeal_oracles.objections import Matters
from misdeal_oracles.pots import Dealer
from misdeal_oracles.reference import Reference
from misdeal_oracles.variants import Cards


def _limit(name: str, does: str, wrong: Callable[[Hand, int], int], rule: Rule = rulebook.POT_LIMIT) -> None:
    """Adds a wrong pot limit. `wrong` is given the hand and the right one."""

    @misreading(name, does, rule)
    class Limit(Hand):
        @property
        def limit(self) -> int | None:
            right = super().limit
            return right and max(self.minimum, wrong(self, right))


def _within(name: str, does: str, wrong: Callable[[Hand, int, int], bool]) -> None:
    """Adds a misreading that states the limit rightly. `wrong` is given a raise's total and the limit."""

    @misreading(name, does, rulebook.POT_LIMIT)
    class Within(Hand):
        def is_within_limit(self, total: int) -> bool:
            return self.limit is None or wrong(self, total, self.limit)


def _playing(name: str, does: str, wrong: Callable[[Cards, Cards], Iterable[Cards]], *games: str) -> None:
    @misreading(name, does, rulebook.TWO_CARDS, only_in=games)
    class Playing(Dealer):
        def selections(self, hole_cards: Cards) -> Iterable[Cards]:
            return (
                wrong(hole_cards, self.hand.board) if len(hole_cards) > 2 else super().selections(hole_cards)
            )


def _using(hole_cards: Cards, board: Cards, *counts: int) -> list[Cards]:
    return [
        own + shared
        for count in counts
        for own in combinations(hole_cards, count)
        for shared in combinations(board, 5 - count)
    ]


def _preflop(hand: Hand, chips: int) -> int:
    return chips if hand.street == PREFLOP else 0


def _small_blind_to_complete(hand: Hand) -> int:
    table = hand.table
    posted = max(table.small_blind, hand.bets.get(table.sb_seat, 0))
    return 0 if hand.actor == table.sb_seat else max(0, table.big_blind - posted)


_limit("pot_limit_ignored", "plays Omaha with no limit", lambda hand, right: max(right, hand.all_in))
_limit(
    "pot_counted_before_call",
    "counts the pot for the limit before the call",
    lambda hand, right: right - hand.full_call,
)
_limit(
    "pot_limit_omits_current_bet",
    "takes the pot after the call for the largest total",
    lambda hand, right: right - hand.current_bet,
)
_limit(
    "pot_limit_is_the_pot",
    "takes the pot as it stands for the largest total",
    lambda hand, right: right - hand.current_bet - hand.full_call,
)
_limit(
    "pot_limit_ignores_chips_in",
    "counts a whole call into the pot limit, whatever the player has in",
    lambda hand, right: right + hand.bets[hand.actor],
)
_limit(
    "pot_limit_is_chips_to_add",
    "takes the chips that a pot raise adds for its total",
    lambda hand, right: right - hand.bets[hand.actor],
)
_limit(
    "pot_limit_omits_street_bets",
    "leaves this street's bets out of the pot limit",
    lambda hand, right: right - sum(hand.bets.values()),
)
_limit(
    "pot_limit_omits_folded_bets",
    "leaves the bets of folded players out of the pot limit",
    lambda hand, right: right - sum(bet for seat, bet in hand.bets.items() if seat not in hand.live),
)
_limit(
    "pot_limit_omits_folded_chips",
    "leaves all that folded players put in out of the pot limit",
    lambda hand, right: (
        right - sum(chips for seat, chips in hand.contributions().items() if seat not in hand.live)
    ),
)
_limit(
    "pot_limit_never_counts_antes",
    "leaves the antes out of the pot limit on every street",
    lambda hand, right: right - sum(Hand(hand.table, hand.rules).paid.values()),
)
_limit(
    "small_blind_counts_as_big",
    "counts the small blind as a big one in the pot limit",
    lambda hand, right: right + _preflop(hand, _small_blind_to_complete(hand)),
)
_limit("pot_limit_one_chip_high", "puts the pot limit one chip too high", lambda _, right: right + 1)
_limit("pot_limit_one_chip_low", "puts the pot limit one chip too low", lambda _, right: right - 1)
_limit(
    "missing_blind_lowers_pot_limit",
    "counts only what a short or dead blind posted into the pot limit",
    lambda hand, right: right - _preflop(hand, hand.unposted_blinds),
    rulebook.FULL_BLINDS,
)
_limit(
    "missing_blind_counts_after_the_flop",
    "still counts a short or dead blind as full after the flop",
    lambda hand, right: right + (Hand(hand.table, hand.rules).unposted_blinds if hand.street else 0),
    rulebook.FULL_BLINDS,
)

_within("pot_limit_not_enforced", "works out the pot limit, but does not enforce it", lambda *_: True)
_within(
    "all_in_above_pot_limit_accepted",
    "lets a stack above the pot limit go all-in",
    lambda hand, total, limit: total <= limit or total == hand.all_in,
)
_within(
    "one_chip_over_pot_limit_accepted",
    "accepts a raise one chip over the pot limit",
    lambda _, total, limit: total <= limit + 1,
)


class _OffersThePot(Reference):
    def play_offer(self, hand: Hand, entry: Entry, matters: Matters) -> None:
        if entry.amount == hand.limit == hand.maximum and hand.raise_is_legal:
            hand.raise_to(entry.amount)
        else:
            super().play_offer(hand, entry, matters)


@misreading(
    "exact_pot_limit_refused",
    "refuses a raise of exactly the pot limit",
    rulebook.POT_LIMIT,
    also=(_OffersThePot,),
)
class _ExactRefused(Hand):
    def is_within_limit(self, total: int) -> bool:
        return super().is_within_limit(total) and total != self.limit


@misreading("overbet_cut_to_pot_limit", "takes a raise above the pot limit for the pot", rulebook.POT_LIMIT)
class _CutToLimit(Reference):
    def play(self, hand: Hand, entry: Entry, matters: Matters) -> None:
        if hand.waiting and entry.word == "allin" and entry.amount == hand.allin_amount():
            entry = entry if hand.maximum == hand.all_in else Entry(hand.opening_word, hand.maximum)
        elif hand.waiting and entry.word in ("bet", "raise") and hand.maximum < entry.amount <= hand.all_in:
            entry = entry._replace(amount=hand.maximum)
        super().play(hand, entry, matters)


@misreading("all_in_skips_pot_limit", "does not hold an allin entry to the pot limit", rulebook.POT_LIMIT)
class _AllInSkipsLimit(Reference):
    def play(self, hand: Hand, entry: Entry, matters: Matters) -> None:
        is_over = hand.waiting and hand.maximum < hand.all_in and hand.raise_is_legal
        if is_over and entry.word == "allin" and entry.amount == hand.allin_amount():
            hand.raise_to(hand.all_in)
        else:
            super().play(hand, entry, matters)


_playing(
    "any_five_cards_play",
    "makes an Omaha hand from any five cards",
    # Among ten cards or more two suits can make a flush, so the sets are kept to nine.
    lambda own, board: [some + board for some in combinations(own, 4)] + list(combinations(own, 5)),
)
_playing(
    "one_hole_card_may_play",
    "lets an Omaha hand use just one hole card",
    lambda own, board: _using(own, board, 1, 2),
)
_playing(
    "at_most_two_hole_cards_play",
    "lets an Omaha hand use one hole card or none",
    lambda own, board: _using(own, board, 0, 1, 2),
)
_playing(
    "three_hole_cards_may_play",
    "lets an Omaha hand use three hole cards",
    lambda own, board: _using(own, board, 2, 3),
)
_playing(
    "at_least_two_hole_cards_play",
    "lets an Omaha hand use more than two hole cards",
    lambda own, board: _using(own, board, 2, 3, 4, 5),
)
_playing(
    "omaha_board_may_play",
    "lets the board play by itself in Omaha",
    lambda own, board: _using(own, board, 0, 2),
)
_playing(
    "first_two_hole_cards_play_as_holdem",
    "plays the first two hole cards as in hold'em",
    lambda own, board: [own[:2] + board],
)
_playing(
    "only_first_two_hole_cards_play",
    "looks at the first two hole cards only",
    lambda own, board: _using(own[:2], board, 2),
)
_playing(
    "only_first_four_hole_cards_play",
    "looks at the first four hole cards only",
    lambda own, board: _using(own[:4], board, 2),
    "plo5",
    "plo6",
)
_playing(
    "sixth_hole_card_ignored",
    "ignores the sixth hole card",
    lambda own, board: _using(own[:5], board, 2),
    "plo6",
)
