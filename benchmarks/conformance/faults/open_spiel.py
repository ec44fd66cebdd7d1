"""The confirmed faults of open-spiel's `universal_poker`."""

from __future__ import annotations

from conformance import situations
from conformance.fault import Fault
from conformance.finding import Finding


def _short_blind_segfaults(finding: Finding) -> bool:
    return finding.topic == "crash" and bool(situations.short_blinds(finding))


def _chips_are_split_into_fractions(finding: Finding) -> bool:
    # Each pot's odd chips move a seat's share by less than one.
    errors = situations.payout_errors(finding)
    return bool(situations.odd_chips(finding)) and max(map(abs, errors)) < len(finding.ruling.settlement.pots)


FAULTS = (
    Fault(
        "short_blind_segfaults",
        "crash",
        1,
        "A stack below its blind kills the process with a segmentation fault.",
        _short_blind_segfaults,
    ),
    Fault(
        "short_all_in_shrinks_increment",
        "min_raise",
        4,
        "After a short all-in, the next minimum raise is too low.",
        situations.short_all_in_shrinks_increment,
    ),
    Fault(
        "short_all_in_reopens", "reopening", 5, "Any short all-in reopens the betting.", situations.reopens
    ),
    Fault(
        "last_player_is_asked",
        "order",
        6,
        "The last player with chips is asked to act though nobody has bet more.",
        situations.last_player_is_asked,
    ),
    Fault(
        "chips_are_split_into_fractions",
        "side_pots",
        8,
        "A pot is split exactly, into fractions of a chip.",
        _chips_are_split_into_fractions,
        house_rule="No switch: its payoffs are real numbers by design",
    ),
)
