"""Holding the reference's settlement to the result that a record states."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping

from misdeal.importing.records import Disagreement, Record, Skip
from misdeal_oracles.betting import Hand
from misdeal_oracles.pots import Settlement

# A site that deals in nickels divides what is left after rake by them.
_RAKED_SPLIT_SLACK = 5
# A record that states no rake may lack a tenth of the pot, and in a cash game a jackpot drop as well.
_MOST_RAKE = 0.1
_MOST_DROP_IN_BIG_BLINDS = 2


def check_payout(
    record: Record, hand: Hand, settled: Settlement, behind: Mapping[int, int], unseen: set[int]
) -> int:
    """The rake, if the record bears out `settled`. `behind` is the record's stacks before the payout."""
    result = record.result
    kept = {seat: stack + settled.returned.get(seat, 0) for seat, stack in hand.stacks.items()}
    if result.returned and kept != {seat: behind[seat] + result.returned.get(seat, 0) for seat in behind}:
        raise Disagreement(
            f"the record returns {_by_seat(result.returned)} uncalled, "
            f"the reference {_by_seat(settled.returned)}"
        )
    if result.stacks:
        taken = {seat: result.stacks[seat] - kept[seat] for seat in kept}
        return _check_takings(record, settled, taken, 0, unseen)
    try:
        return _check_takings(record, settled, result.won, 0, unseen)
    except Disagreement as first:
        if result.returned or not settled.returned:
            raise
        # Some sites return nothing, and count an uncalled bet as won.
        taken = {seat: result.won.get(seat, 0) - settled.returned.get(seat, 0) for seat in kept}
        try:
            return _check_takings(record, settled, taken, sum(settled.returned.values()), unseen)
        except Disagreement:
            raise first from None


def _check_takings(
    record: Record, settled: Settlement, taken: Mapping[int, int], uncalled: int, unseen: set[int]
) -> int:
    taken = {seat: chips for seat, chips in taken.items() if chips}
    due: Counter[int] = sum(map(Counter, settled.shares), Counter())
    payouts = f"the record pays {_by_seat(taken)}, the reference {_by_seat(due)}"
    rake = due.total() - sum(taken.values())
    _check_pots(record, settled, rake, uncalled, payouts)

    if not unseen.isdisjoint({*taken, *due}):
        # Nobody can tell who should have won, but nobody can win a pot that they were not in.
        for seat, chips in taken.items():
            if not 0 < chips <= sum(pot.amount for pot in settled.pots if seat in pot.seats):
                raise Disagreement(f"the record pays seat {seat} {chips}, more than it was eligible for")
        return rake
    if any(seat in record.forfeited and seat not in taken for seat in due):
        raise Skip("a winning hand was mucked")

    splits = sum(len(shares) > 1 for shares in settled.shares)
    slack = _RAKED_SPLIT_SLACK * splits if rake else 0
    if taken.keys() != due.keys() or not all(0 < taken[seat] <= due[seat] + slack for seat in due):
        smallest_chip = math.gcd(*taken.values(), *(c for pot in settled.pots for c in pot.paid.values()))
        if splits and all(abs(taken.get(seat, 0) - due[seat]) < smallest_chip for seat in {*taken, *due}):
            raise Skip("a pot split in larger chips", f"the smallest was worth {smallest_chip}")
        raise Disagreement(payouts + (f" before {rake} of rake" if rake else ""))
    for index, winners in record.result.winners.items():
        expected = set(settled.shares[index]) if index < len(settled.shares) else set()
        if winners != expected:
            name = f"side pot {index}" if index else "the main pot"
            raise Disagreement(
                f"the record gives {name} to seats {sorted(winners)}, the reference to {sorted(expected)}"
            )
    return rake


def _check_pots(record: Record, settled: Settlement, rake: int, uncalled: int, payouts: str) -> None:
    result = record.result
    pots = [pot.amount for pot in settled.pots]
    total = sum(pots)
    # Exports from tracking programs state the total after rake.
    if result.total is not None and result.total - uncalled not in (total, total - (result.rake or 0)):
        raise Disagreement(f"the record's total pot is {result.total}, the reference's {total}")
    if result.rake is not None and rake != result.rake:
        raise Disagreement(f"{payouts} before {result.rake} of rake")
    drop = _MOST_DROP_IN_BIG_BLINDS * record.table.big_blind if record.cash else 0
    if result.rake is None and not 0 <= rake <= min(_MOST_RAKE * total + drop, total / 2):
        raise Disagreement(f"{payouts}, and rake cannot explain the gap")
    if result.pots and not (
        len(result.pots) == len(pots)
        and all(0 <= ours - theirs <= rake for ours, theirs in zip(pots, result.pots, strict=True))
    ):
        after = f" after {rake} of rake" if rake else ""
        raise Disagreement(f"the record's pots are {list(result.pots)}{after}, the reference's {pots}")


def _by_seat(chips: Mapping[int, int]) -> str:
    return " and ".join(f"{chips[seat]} to seat {seat}" for seat in sorted(chips)) or "nothing"
