"""The confirmed faults of PyPokerEngine."""

from __future__ import annotations

from conformance import situations
from conformance.fault import Fault
from conformance.faults import common
from conformance.finding import Finding
from misdeal_oracles.cards import WHEELS
from misdeal_oracles.names import PREFLOP


def _opens_to_one_and_a_half_blinds(finding: Finding) -> bool:
    hand = finding.hand
    return situations.minimum_is_low(finding) and hand.street == PREFLOP and not situations.raises(hand)


def _short_all_in_is_not_offered(finding: Finding) -> bool:
    hand = finding.hand
    return finding.shows("may_raise:denied") and hand.reach(hand.actor) < hand.minimum


def _ante_takes_the_option(finding: Finding) -> bool:
    table = finding.hand.table
    return (
        table.ante > 0
        and situations.loses_the_turn(finding)
        and any(
            hand.street == PREFLOP and hand.waiting == (table.bb_seat,) and not hand.to_call
            for hand in finding.hands
        )
    )


def _heads_up_button_acts_first(finding: Finding) -> bool:
    heads_up = len(finding.hand.table.seats) == 2
    return heads_up and any(hand.street != PREFLOP and hand.waiting for hand in finding.hands)


def _odd_chip_is_lost(finding: Finding) -> bool:
    errors = situations.payout_errors(finding)
    return bool(errors) and max(errors) <= 0 and -sum(errors) < len(errors) ** 2


def _wheel_is_missed(finding: Finding) -> bool:
    return any(strength in WHEELS for strength in situations.showdown_strengths(finding))


def _tie_is_missed(finding: Finding) -> bool:
    return finding.shows("payout") and any(len(shares) > 1 for shares in finding.ruling.settlement.shares)


def _kickers_are_misjudged(finding: Finding) -> bool:
    categories = [strength[0] for strength in situations.showdown_strengths(finding)]
    return len(set(categories)) < len(categories)


FAULTS = (
    Fault(
        "opens_to_one_and_a_half_blinds",
        "min_raise",
        3,
        "The first raise may be to one and a half big blinds.",
        _opens_to_one_and_a_half_blinds,
    ),
    common.SHORT_ALL_IN_SHRINKS_INCREMENT,
    Fault(
        "short_all_in_is_not_offered",
        "min_raise",
        4,
        "The legal actions leave out an all-in below the minimum, though the engine takes one.",
        _short_all_in_is_not_offered,
    ),
    common.SHORT_ALL_IN_REOPENS,
    common.RAISE_AGAINST_NOBODY,
    common.ALL_IN_FOR_LESS_COUNTS_AS_RAISE,
    Fault(
        "ante_takes_the_option",
        "order",
        2,
        "With an ante, the big blind is not asked when everyone limps.",
        _ante_takes_the_option,
    ),
    Fault(
        "heads_up_button_acts_first",
        "order",
        2,
        "Heads-up, the small blind acts first after the flop too.",
        _heads_up_button_acts_first,
    ),
    Fault(
        "odd_chip_is_lost", "side_pots", 8, "The odd chip of a split pot goes to nobody.", _odd_chip_is_lost
    ),
    Fault("wheel_is_missed", "side_pots", 8, "A-2-3-4-5 is not a straight.", _wheel_is_missed),
    Fault(
        "tie_is_missed",
        "side_pots",
        8,
        "Hole cards that do not play break a tie.",
        _tie_is_missed,
    ),
    Fault(
        "kickers_are_misjudged",
        "side_pots",
        8,
        "Hands of one kind are ranked by their hole cards instead of their kickers, so the worse can win.",
        _kickers_are_misjudged,
    ),
)
