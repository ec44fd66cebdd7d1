"""Misreadings that make something of an entry which should be refused."""

from collections.abc import Callable

from misdeal_oracles.betting import Hand
from misdeal_oracles.entries import BOARD, WORDS, Entry
from misdeal_oracles.misreadings import rulebook
from misdeal_oracles.misreadings.catalogue import misreading
from misdeal_oracles.misreadings.rulebook import Rule
from misdeal_oracles.names import RIVER
from misdeal_oracles.objections import Illegal, Matters
from misdeal_oracles.reference import Reference

_OF_A_MOVE = (
    "below_minimum",
    "not_above_bet",
    "over_stack",
    "wrong_allin_amount",
    "not_reopened",
    "no_opponent",
    "over_pot_limit",
    "check_facing_bet",
)


def _takes(
    name: str,
    does: str,
    reasons: tuple[str, ...],
    then: Callable[[Hand, Entry], object],
    words: tuple[str, ...] = (*WORDS, BOARD),
    rule: Rule = rulebook.CLOSING,
) -> None:
    """Adds a misreading in which an entry that is illegal for one of `reasons` has the effect `then`."""

    @misreading(name, does, rule)
    class Takes(Reference):
        def play(self, hand: Hand, entry: Entry, matters: Matters) -> None:
            try:
                super().play(hand, entry, matters)
            except Illegal as refusal:
                if refusal.reason not in reasons or entry.word not in words:
                    raise
                then(hand, entry)


def _check_without_paying(hand: Hand, entry: Entry) -> None:
    hand._record(hand.actor, "check")
    hand.acted_at[hand.actor] = hand.current_bet
    hand._pass_turn()


def _pass_for_now(hand: Hand, entry: Entry) -> None:
    hand._record(hand.actor, "check")
    hand.waiting = (*hand.waiting[1:], hand.actor)


def _deal_early(hand: Hand, entry: Entry) -> None:
    if hand.street == RIVER or len(entry.cards) != (1 if hand.street else 3):
        raise Illegal("wrong_card_count", "no such board entry is left")
    hand.deal(entry.cards)


_takes(
    "check_facing_bet_accepted",
    "lets a player check when there is a bet to call",
    ("check_facing_bet",),
    _check_without_paying,
    rule=rulebook.CHECKING,
)
_takes(
    "check_facing_bet_passes_the_turn",
    "lets a player check when there is a bet to call, and asks again later",
    ("check_facing_bet",),
    _pass_for_now,
    rule=rulebook.CHECKING,
)
_takes(
    "check_played_as_call",
    "plays a check facing a bet as a call",
    ("check_facing_bet",),
    lambda hand, _: hand.call(),
    rule=rulebook.CHECKING,
)
_takes(
    "early_board_accepted",
    "deals the next street while the betting is open",
    ("board_too_early",),
    _deal_early,
)
_takes(
    "check_after_closing_ignored",
    "passes over a check after the betting has closed",
    ("board_is_due",),
    lambda *_: None,
    ("check",),
)
_takes(
    "entries_after_the_end_ignored",
    "passes over entries after the end of the hand",
    ("after_the_end",),
    lambda *_: None,
)
_takes(
    "underraise_is_a_call",
    "plays an undersized bet or raise as a check or call",
    ("below_minimum",),
    lambda hand, _: hand.call(),
    rule=rulebook.MINIMUM,
)
_takes(
    "underraise_is_a_fold",
    "plays an undersized bet or raise as a fold",
    ("below_minimum",),
    lambda hand, _: hand.fold(),
    rule=rulebook.MINIMUM,
)
_takes(
    "underraise_ignored",
    "passes over an undersized bet or raise, and asks that player again",
    ("below_minimum",),
    lambda *_: None,
    rule=rulebook.MINIMUM,
)
_takes(
    "illegal_move_ignored",
    "passes over any illegal move, and asks that player again",
    _OF_A_MOVE,
    lambda *_: None,
    rule=rulebook.REFUSING,
)
