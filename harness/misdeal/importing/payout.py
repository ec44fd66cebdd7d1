"""Holding the reference's settlement to the result that a record states."""

import math
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from misdeal.importing.records import CUT_OFF, Disagreement, Record, Result, Skip
from misdeal_oracles.betting import Hand
from misdeal_oracles.pots import Settlement

# A site that deals in nickels divides what is left after rake by them.
_RAKED_SPLIT_SLACK = 5
# A record that states no rake may lack a tenth of the pot, and in a cash game a jackpot drop as well.
_MOST_RAKE = 0.1
_MOST_DROP_IN_BIG_BLINDS = 2


class WrongPayout(Disagreement):
    """The betting agreed, and the result did not."""


class Payout(NamedTuple):
    rake: int = 0
    pots_stated: bool = False
    """Whether the record states the pot as the reference counts it."""


def check_payout(
    record: Record, hand: Hand, settled: Settlement, behind: Mapping[int, int], unseen: set[int]
) -> Payout:
    """Raises unless the record bears out `settled`. `behind` is the record's stacks before the payout."""
    result = record.result
    kept = {seat: stack + settled.returned.get(seat, 0) for seat, stack in hand.stacks.items()}
    if result.stacks:
        taken = {seat: result.stacks[seat] - kept[seat] for seat in kept}
        return Payout(_check_takings(record, settled, taken, 0, unseen))

    # By the record's own bets: it may have called a short blind for less than the reference did.
    uncalled = {seat: kept[seat] - behind[seat] for seat in kept if kept[seat] != behind[seat]}
    if result.lacks_figures and _total_fits(result, sum(pot.amount for pot in settled.pots), uncalled):
        raise Skip(CUT_OFF, "the summary is incomplete")

    def paid_as(returned: Mapping[int, int]) -> Payout:
        """What the record does not return of an uncalled bet, it must count as part of the pot."""
        unreturned = {seat: uncalled.get(seat, 0) - returned.get(seat, 0) for seat in kept}
        taken = {seat: result.won.get(seat, 0) - unreturned[seat] for seat in kept}
        shift = sum(unreturned.values())
        return Payout(_check_takings(record, settled, taken, shift, unseen), bool(result.total) and not shift)

    if result.returned:
        if result.returned not in (uncalled, _blind_of_a_walk(hand)):
            raise WrongPayout(
                f"the record returns {_by_seat(result.returned)} uncalled, the reference {_by_seat(uncalled)}"
            )
        return paid_as(result.returned)
    # With no word of an uncalled bet, it was either returned all the same or counted as won.
    try:
        return paid_as(uncalled)
    except WrongPayout:
        with suppress(WrongPayout):
            return paid_as({})
        raise


def _total_fits(result: Result, pot: int, uncalled: Mapping[int, int]) -> bool:
    """Whether the bets bear out the total, as far as it goes. If they do not, no lost text explains it."""
    stated = result.total or 0
    totals = {pot, pot + sum(uncalled.values()) - sum(result.returned.values())}
    if result.ends_in_total and any(
        stated < total and str(total).startswith(str(stated).rstrip("0")) for total in totals
    ):
        return True
    is_after_rake = result.rake is None and stated == sum(result.won.values()) < pot
    return is_after_rake or not totals.isdisjoint((stated, stated + (result.rake or 0)))


def _blind_of_a_walk(hand: Hand) -> dict[int, int]:
    """The big blind of a walk, all of which some converters return, matched or not."""
    walk = len(hand.live) == 1 and all(move.kind == "fold" for move in hand.moves)
    return {seat: hand.bets[seat] for seat in hand.live} if walk else {}


def _check_takings(
    record: Record, settled: Settlement, taken: Mapping[int, int], shift: int, unseen: set[int]
) -> int:
    """The rake. `shift` is how much more the record's pot holds by its way of counting uncalled chips."""
    taken = {seat: chips for seat, chips in taken.items() if chips}
    due: Counter[int] = sum(map(Counter, settled.shares), Counter())
    payouts = f"the record pays {_by_seat(taken)}, the reference {_by_seat(due)}"
    rake = due.total() - sum(taken.values())
    _check_pots(record, settled, rake, shift, payouts)

    if not unseen.isdisjoint({*taken, *due}):
        # Nobody can tell who should have won, but nobody can win a pot that they were not in.
        for seat, chips in taken.items():
            if not 0 < chips <= sum(pot.amount for pot in settled.pots if seat in pot.seats):
                raise WrongPayout(f"the record pays seat {seat} {chips}, more than it was eligible for")
        return rake
    if any(seat in record.forfeited and seat not in taken for seat in due):
        raise Skip("a winning hand was mucked")

    splits = sum(len(shares) > 1 for shares in settled.shares)
    slack = _RAKED_SPLIT_SLACK * splits if rake else 0
    if taken.keys() != due.keys() or not all(0 < taken[seat] <= due[seat] + slack for seat in due):
        smallest_chip = math.gcd(*taken.values(), *(c for pot in settled.pots for c in pot.paid.values()))
        if splits and all(abs(taken.get(seat, 0) - due[seat]) < smallest_chip for seat in {*taken, *due}):
            raise Skip("a pot split in larger chips", f"the smallest was worth {smallest_chip}")
        raise WrongPayout(payouts + (f" before {rake} of rake" if rake else ""))
    for index, winners in record.result.winners.items():
        expected = set(settled.shares[index]) if index < len(settled.shares) else set()
        if winners != expected:
            name = f"side pot {index}" if index else "the main pot"
            raise WrongPayout(
                f"the record gives {name} to seats {sorted(winners)}, the reference to {sorted(expected)}"
            )
    return rake


def _check_pots(record: Record, settled: Settlement, rake: int, shift: int, payouts: str) -> None:
    result = record.result
    pots = [pot.amount for pot in settled.pots]
    total = sum(pots)
    # Exports from tracking programs state the total after rake.
    if result.total is not None and result.total - shift not in (total, total - (result.rake or 0)):
        totals = f"the record's total pot is {result.total}, the reference's {total}"
        raise WrongPayout(f"{totals}: the total contradicts the bets")
    if result.rake is not None and rake != result.rake:
        raise WrongPayout(f"{payouts} before {result.rake} of rake")
    drop = _MOST_DROP_IN_BIG_BLINDS * record.table.big_blind if record.cash else 0
    if result.rake is None and not 0 <= rake <= min(_MOST_RAKE * total + drop, total / 2):
        raise WrongPayout(f"{payouts}, and rake cannot explain the gap")
    if result.pots and not (
        len(result.pots) == len(pots)
        and all(0 <= ours - theirs <= rake for ours, theirs in zip(pots, result.pots, strict=True))
    ):
        after = f" after {rake} of rake" if rake else ""
        raise WrongPayout(f"the record's pots are {list(result.pots)}{after}, the reference's {pots}")


def _by_seat(chips: Mapping[int, int]) -> str:
    return " and ".join(f"{chips[seat]} to seat {seat}" for seat in sorted(chips)) or "nothing"
