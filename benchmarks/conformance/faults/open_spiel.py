"""The confirmed faults of open-spiel's `universal_poker`."""

from __future__ import annotations

from conformance import situations
from conformance.fault import Fault
from conformance.faults import common
from conformance.finding import Finding


def _short_blind_segfaults(finding: Finding) -> bool:
    return finding.topic == "crash" and bool(situations.short_blinds(finding))


def _blinds_all_in_hangs(finding: Finding) -> bool:
    return finding.topic == "hang" and not any(finding.hands[0].stacks.values())


FAULTS = (
    Fault(
        "short_blind_segfaults",
        "crash",
        1,
        "A stack below its blind kills the process with a segmentation fault.",
        _short_blind_segfaults,
    ),
    Fault(
        "blinds_all_in_hangs",
        "hang",
        6,
        "When the blinds put everyone all-in, dealing the last hole card never returns.",
        _blinds_all_in_hangs,
    ),
    common.SHORT_ALL_IN_REOPENS,
    common.SHORT_ALL_IN_SHRINKS_INCREMENT,
    common.LAST_PLAYER_IS_ASKED,
    Fault(
        "chips_are_split_into_fractions",
        "side_pots",
        8,
        "A pot is split exactly, into fractions of a chip.",
        ("chips_split_into_fractions",),
        house_rule="No switch: its payoffs are real numbers by design",
    ),
)
