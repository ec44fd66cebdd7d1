"""The confirmed faults of PyPokerEngine."""

from __future__ import annotations

from conformance import situations
from conformance.fault import Fault
from conformance.faults import common
from conformance.finding import Finding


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
        ("increment_is_big_minus_small", "largest_blind_counts_as_a_raise"),
    ),
    common.SHORT_ALL_IN_REOPENS,
    common.SHORT_ALL_IN_SHRINKS_INCREMENT,
    Fault(
        "short_all_in_is_not_offered",
        "min_raise",
        4,
        "The legal actions leave out an all-in below the minimum, though the engine takes one.",
        ("short_all_in_not_offered",),
    ),
    common.RAISE_AGAINST_NOBODY,
    common.ALL_IN_FOR_LESS_COUNTS_AS_RAISE,
    Fault(
        "ante_takes_the_option",
        "order",
        2,
        "With an ante, the big blind is not asked when everyone limps.",
        ("option_lost_with_ante",),
    ),
    Fault(
        "heads_up_button_acts_first",
        "order",
        2,
        "Heads-up, the small blind acts first after the flop too.",
        ("heads_up_postflop_order_swapped",),
    ),
    Fault(
        "odd_chip_is_lost", "side_pots", 8, "The odd chip of a split pot goes to nobody.", ("odd_chip_lost",)
    ),
    Fault("wheel_is_missed", "showdown", 8, "A-2-3-4-5 is not a straight.", ("wheel_missed",)),
    Fault(
        "tie_is_missed",
        "showdown",
        8,
        "Hole cards that do not play break a tie.",
        _tie_is_missed,
        names=("unplayed_hole_cards_break_ties",),
    ),
    Fault(
        "kickers_are_misjudged",
        "showdown",
        8,
        "Hands of one kind are ranked by their hole cards instead of their kickers, so the worse can win.",
        _kickers_are_misjudged,
    ),
)
