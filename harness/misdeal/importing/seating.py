"""From the forced bets that a history lists to the table of a request, where one can express them."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from misdeal.importing.records import Cards, Skip
from misdeal_oracles.table import LAST_SEAT, MOST_PLAYERS, NO_SEAT, Table, blind_seats, clockwise

DEAD_BLIND = "a dead blind"


@dataclass(kw_only=True)
class ForcedBets:
    """Each maps a seat to what it posted, in the order of posting."""

    antes: dict[int, int] = field(default_factory=dict)
    small: dict[int, int] = field(default_factory=dict)
    big: dict[int, int] = field(default_factory=dict)
    """The big blind first, then players who posted one to be dealt in."""
    straddles: dict[int, int] = field(default_factory=dict)
    stakes: tuple[int, int] = (0, 0)
    """The table's blinds, for when a player was too short to post one in full."""


def seat_numbers(recorded: Collection[int]) -> dict[int, int]:
    """A history's seats count from 1, and ours from 0. At a table of ten the gaps are closed."""
    if not 2 <= len(recorded) <= MOST_PLAYERS:
        raise Skip("more than nine players" if len(recorded) > 2 else "fewer than two players")
    if min(recorded) >= 1 and max(recorded) <= LAST_SEAT + 1:
        return {seat: seat - 1 for seat in recorded}
    return {seat: place for place, seat in enumerate(sorted(recorded))}


def seat_table(
    stacks: Mapping[int, int], button: int | None, forced: ForcedBets, cards: Mapping[int, Cards]
) -> Table:
    """`button` is None when it lies at an empty seat. The player before it then has the same position."""
    if button is not None:
        forced = _with_empty_blinds(stacks, button, forced)
    if not forced.big:
        raise Skip("no big blind")
    if len(forced.small) > 1:
        raise Skip(DEAD_BLIND)
    bb_seat, *post_seats = forced.big
    sb_seat = next(iter(forced.small), NO_SEAT)
    ante = _ante(stacks, forced.antes, bb_seat)

    def nominal(seat: int, posted: int, stake: int) -> int:
        return posted if stacks[seat] - ante > posted else max(posted, stake)

    def posted_in_full(seat: int, posted: int, due: int) -> bool:
        behind = max(stacks[seat] - ante, 0)
        return min(posted, behind) == min(due, behind)

    big_blind = nominal(bb_seat, forced.big[bb_seat], forced.stakes[1])
    small_blind = big_blind // 2
    if forced.small:
        small_blind = nominal(sb_seat, forced.small[sb_seat], forced.stakes[0] or small_blind)
    if small_blind >= big_blind:
        raise Skip("a small blind as large as the big blind")
    if not all(posted_in_full(seat, forced.big[seat], big_blind) for seat in post_seats):
        raise Skip("a post other than one big blind")

    is_button = len(stacks) == 2 and sb_seat != NO_SEAT
    first_blind = bb_seat if sb_seat == NO_SEAT else sb_seat
    seats = clockwise(stacks, sb_seat if is_button else clockwise(stacks, first_blind)[-2])
    _, bb_due, straddle_due = blind_seats(seats, dead_small_blind=sb_seat == NO_SEAT)
    if button not in (None, seats[-1]) or bb_seat != bb_due or sb_seat in post_seats:
        raise Skip("blinds out of their usual seats")
    for seat, posted in forced.straddles.items():
        if seat != straddle_due or len(seats) < 4 or not posted_in_full(seat, posted, 2 * big_blind):
            raise Skip("another kind of straddle", "only two big blinds, first to act of four or more")
    return Table(
        big_blind=big_blind,
        small_blind=small_blind,
        ante=ante,
        seats=seats,
        sb_seat=sb_seat,
        bb_seat=bb_seat,
        straddle_seat=next(iter(forced.straddles), NO_SEAT),
        post_seats=tuple(post_seats),
        stacks=dict(sorted(stacks.items())),
        hole_cards=cards,
    )


def _with_empty_blinds(stacks: Mapping[int, int], button: int, forced: ForcedBets) -> ForcedBets:
    """A blind who is all-in for the ante posts nothing, and a history has no line for that."""
    ante = max(forced.antes.values(), default=0)
    sb_seat, bb_seat, _ = blind_seats(clockwise(stacks, button))
    if not forced.small and sb_seat not in forced.big and stacks[sb_seat] <= ante:
        forced = replace(forced, small={sb_seat: 0})
    if not forced.big and stacks[bb_seat] <= ante and forced.stakes[1]:
        forced = replace(forced, big={bb_seat: 0})
    return forced


def _ante(stacks: Mapping[int, int], antes: Mapping[int, int], bb_seat: int) -> int:
    ante = max(antes.values(), default=0)
    if any(min(antes.get(seat, 0), stack) != min(ante, stack) for seat, stack in stacks.items()):
        payers = [seat for seat, paid in antes.items() if paid]
        raise Skip("a big-blind ante" if payers == [bb_seat] else "unequal antes")
    return ante
