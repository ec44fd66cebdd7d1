"""The confirmed faults of texasholdem."""

from __future__ import annotations

from conformance import situations
from conformance.fault import Fault
from conformance.faults import common
from conformance.finding import Finding
from misdeal_oracles.betting import Hand
from misdeal_oracles.names import PREFLOP


def _limper_may_raise(finding: Finding) -> bool:
    return situations.reopens(finding) and all(move.short for move in situations.raises(finding.hand))


def _reopens_for_the_table(finding: Finding) -> bool:
    return situations.reopens(finding) and len(situations.short_all_ins(finding.hand)) > 1


def _short_all_in_is_summed(hand: Hand) -> bool:
    """The last raise is short, and an earlier one came from a player who is all-in by now."""
    raises = situations.raises(hand)
    return bool(raises) and raises[-1].short and any(not hand.stacks[move.seat] for move in raises[:-1])


def _full_raises_are_summed_too(finding: Finding) -> bool:
    return situations.reopens(finding) and any(map(_short_all_in_is_summed, finding.hands))


def _summed_all_ins_become_increment(finding: Finding) -> bool:
    return finding.shows("min_raise_to:high", "refused") and any(map(_short_all_in_is_summed, finding.hands))


def _preflop_bets_linger(finding: Finding) -> bool:
    return situations.all_in_from_forced_bets(finding) and finding.hand.street != PREFLOP


FAULTS = (
    Fault(
        "short_blind_lowers_price",
        "amounts",
        1,
        "A short big blind lowers the price to call and the minimum raise.",
        ("short_blind_lowers_price",),
        house_rule="`--rule short_blind=posted`",
    ),
    Fault(
        "odd_chips_to_one_seat",
        "side_pots",
        8,
        "Several odd chips all go to the first winner.",
        ("odd_chips_to_one_seat",),
        house_rule="`--rule odd_chips=first_winner`",
    ),
    Fault(
        "limper_may_raise",
        "reopening",
        5,
        "A street's first short all-in reopens the betting for a player who limped or checked.",
        _limper_may_raise,
        names=(
            "any_all_in_reopens_unraised_street",
            "first_short_all_in_reopens",
            "limper_or_checker_may_raise",
        ),
    ),
    Fault(
        "reopens_for_the_table",
        "reopening",
        5,
        "Short all-ins add up for the table, so they reopen for a player who called one of them.",
        _reopens_for_the_table,
        names=("all_ins_add_up_for_the_table",),
    ),
    Fault(
        "full_raises_are_summed_too",
        "reopening",
        5,
        "A short all-in is added to the earlier full raises of anyone now all-in, and so reopens.",
        _full_raises_are_summed_too,
        names=("full_then_short_all_in_reopens",),
    ),
    common.RAISE_AGAINST_NOBODY,
    Fault(
        "summed_all_ins_become_increment",
        "min_raise",
        4,
        "The sum of the all-ins becomes the increment.",
        _summed_all_ins_become_increment,
        names=("summed_all_ins_become_increment", "all_raises_of_all_in_players_summed"),
    ),
    common.ALL_IN_FOR_LESS_COUNTS_AS_RAISE,
    Fault(
        "preflop_bets_linger",
        "amounts",
        7,
        "When a blind is all-in for less, the main pot's preflop bets count toward every later street.",
        _preflop_bets_linger,
    ),
)
