"""What a mistake is known by without a name: its symptom, and what its smallest case could not lose."""

from __future__ import annotations

from typing import NamedTuple

from misdeal_oracles.names import BB_ANTE
from misdeal_oracles.symptoms import Symptom
from misdeal_oracles.variants import GAMES, HOLDEM

TABLE_FEATURES = frozenset({"ante", "straddle", "seat_gaps", "listing_order", "extra_fields"})

# The traits that few hands have. Shrinking gets rid of them first.
ODDITIES = TABLE_FEATURES | {
    "fields left out",
    "large numbers",
    "posts",
    *(name for name in (*GAMES, BB_ANTE) if name != HOLDEM.name),
    "dead button",
    "button blind",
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
