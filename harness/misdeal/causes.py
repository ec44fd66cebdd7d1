"""Telling one cause of mismatches from another.

A shrunk case keeps only the complications that its failure needs: a straddle, say, or two short all-ins.
These traits and the symptom make a cause. A mismatch with that symptom and at least those traits is put down
to it; any other is shrunk to see whether it is something new.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from misdeal.shrinking.plain_cards import are_plain
from misdeal_oracles.betting import FLOP, RIVER, Hand, Move
from misdeal_oracles.pots import Settlement
from misdeal_strategies import Case
from misdeal_strategies.features import HAND_FIELDS, features_of

# A failure that needs one of these is taken to be another fault than one which does not.
DISTINCTIVE = frozenset(
    {
        "ante",
        "straddle",
        "short_blind",
        "seat_gaps",
        "listing_order",
        "extra_fields",
        "fields left out",
        "large numbers",
        "turn or river",
        "7 players",
        "particular cards",
    }
)
_TABLE_FEATURES = frozenset({"ante", "straddle", "short_blind", "seat_gaps", "listing_order", "extra_fields"})
_LARGE = 2**15

# For these the wrong step may lie anywhere in the hand, not only on its last street.
_ANYWHERE = ("refused", "crash", "hang", "protocol")


class Cause(NamedTuple):
    symptom: str
    traits: frozenset[str]

    def explains(self, other: Cause) -> bool:
        return self.symptom == other.symptom and self.traits <= other.traits

    def covers(self, other: Cause) -> bool:
        """For two shrunk cases: whether `other` is this fault, in no plainer a form."""
        return self.explains(other) and not (other.traits - self.traits) & DISTINCTIVE


def cause_of(case: Case, symptom: str) -> Cause:
    if symptom.startswith("departure"):
        return Cause(symptom, frozenset())
    return Cause(symptom, traits_of(case, anywhere=symptom.startswith(_ANYWHERE)))


def traits_of(case: Case, *, anywhere: bool = False) -> frozenset[str]:
    ruling, hand = case.ruling, case.ruling.hand
    traits = {ruling.reason} if ruling.reason else set()
    if hand is None:
        return frozenset(traits)
    table = hand.table
    traits |= features_of(case.request, ruling) & _TABLE_FEATURES
    traits.update(f"{count} players" for count in range(5, len(table.seats) + 1))
    if not case.request["hand"].keys() >= set(HAND_FIELDS):
        traits.add("fields left out")
    if max(table.stacks.values()) >= _LARGE:
        traits.add("large numbers")

    street = hand.moves[-1].street if hand.finished and hand.moves else hand.street
    if ruling.op == "settle" and ruling.status == "ok":
        traits.update(_payout_traits(hand, ruling.settlement))
        if not anywhere:
            return frozenset(traits)
    traits.update(
        ("after the flop", "turn or river", "river")[: street - FLOP + 1] if street <= RIVER else ()
    )
    for each in range(street + 1):
        moves = [move for move in hand.moves if move.street == each]
        if anywhere or each == street:
            traits.update(_betting_traits(moves))
        else:
            traits.update("earlier " + trait for trait in _betting_traits(moves) if trait in _LASTING)
    if hand.waiting and not anywhere:
        traits.update(_decision_traits(hand))
    return frozenset(traits)


_LASTING = ("raise", "all-in", "fold")


def _betting_traits(moves: Sequence[Move]) -> Iterator[str]:
    raises = [move for move in moves if move.kind == "raise"]
    shorts = sum(move.short for move in raises)
    yield from ("raise", "2 raises", "3 raises", "4 raises", "5 raises")[: len(raises)]
    yield from ("short all-in", "2 short all-ins", "3 short all-ins", "4 short all-ins")[:shorts]
    if len(raises) > shorts:
        yield "full raise"
    for move in moves:
        if move.kind == "fold":
            yield "fold"
        elif move.all_in:
            yield "all-in"
            if not move.short:
                yield "full all-in" if move.kind == "raise" else "all-in call"


def _decision_traits(hand: Hand) -> Iterator[str]:
    if hand.reach(hand.actor) <= hand.minimum:
        yield "short actor"
    if all(hand.reach(seat) < hand.minimum for seat in hand.live if seat != hand.actor):
        yield "short opponents"


def _payout_traits(hand: Hand, settled: Settlement) -> Iterator[str]:
    yield from ("side pot", "2 side pots", "3 side pots", "4 side pots")[: len(settled.pots) - 1]
    yield from ("tie", "three-way tie", "four-way tie")[: max(map(len, settled.shares)) - 1]
    if any(len(set(shares.values())) > 1 for shares in settled.shares):
        yield "odd chip"
    if settled.returned:
        yield "uncalled bet"
    if any(seat not in hand.live for pot in settled.pots for seat in pot.paid):
        yield "dead money"
    holdings = [hand.table.hole_cards[seat] for seat in settled.strengths]
    if holdings and not are_plain(hand.board, holdings):
        yield "particular cards"
