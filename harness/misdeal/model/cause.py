"""Telling one cause of mismatches from another.

A shrunk case keeps only the complications that its failure needs: a straddle, say, or two short all-ins.
These traits and the symptom make a cause. A mismatch with that symptom and at least those traits is put down
to it; any other is shrunk to see whether it is something new.
"""

from __future__ import annotations

from typing import NamedTuple

from misdeal_oracles.symptoms import Symptom

TABLE_FEATURES = frozenset({"ante", "straddle", "seat_gaps", "listing_order", "extra_fields"})

# A failure that needs one of these is taken to be another fault than one which does not.
ODDITIES = TABLE_FEATURES | {
    "fields left out",
    "large numbers",
    "posts",
    "button not in the lowest seat",
    "turn or river",
    "7 players",
    "2 short all-ins",
    "particular cards",
    "particular cards that tie",
    "a wheel",
    "two sets",
}


class Cause(NamedTuple):
    symptom: Symptom
    traits: frozenset[str]

    def explains(self, other: Cause) -> bool:
        return self.symptom == other.symptom and self.traits <= other.traits

    def covers(self, other: Cause) -> bool:
        """For two shrunk cases: whether `other` is this fault, in no plainer a form."""
        return self.explains(other) and not (other.traits - self.traits) & ODDITIES
