"""From the forced bets that a history lists to the table of a request, where one can express them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from misdeal.importing.records import UNREADABLE, Cards, Skip
from misdeal_oracles.table import LAST_SEAT, MOST_PLAYERS, NO_SEAT, Table, blind_seats, clockwise
from misdeal_oracles.variants import HOLDEM, Variant

DEAD_BLIND = "a dead blind"
_NO_BIG_BLIND = "no big blind"


@dataclass(kw_only=True)
class ForcedBets:
    """What each seat posted, in the order of posting."""

    antes: dict[int, int] = field(default_factory=dict)
    small: dict[int, int] = field(default_factory=dict)
    big: dict[int, int] = field(default_factory=dict)
    """The big blind or the button blind, and players who posted one to be dealt in."""
    straddles: dict[int, int] = field(default_factory=dict)
    button_blind: bool = False
    dead_small_blind: bool = False
    """Said outright. It is needed only where the posts cannot show it."""
    stakes: tuple[int, int] = (0, 0)
    """The table's blinds, for when one is not posted in full."""
    bb_ante: int = 0
    """The table's big-blind ante, likewise."""

    def stakes_posted(self, stacks: Mapping[int, int]) -> tuple[int, int]:
        """`stakes`, scaled down to a blind that is smaller although its player had more to post."""
        small, big = self.stakes
        for posts, stated in ((self.big, big), (self.small, small)):
            for seat, posted in posts.items():
                if 0 < posted < min(stated, stacks[seat] - self.antes.get(seat, 0)):
                    return small * posted // stated, big * posted // stated
        return small, big

    def bb_ante_paid(self, table: Table) -> int:
        seat = table.bb_seat
        return max(0, min(self.antes.get(seat, 0), table.stacks[seat]) - table.ante)


def seat_numbers(players: Collection[int], button: int | None = None) -> dict[int, int]:
    """A history's seats count from 1, and ours from 0. At a table of ten any gaps are closed.

    A `button` at an empty seat is numbered too, if there is room for it.
    """
    if not 2 <= len(players) <= HOLDEM.most_players:
        raise Skip("more than ten players" if len(players) > 2 else "fewer than two players")
    recorded = {*players, button} if button and len(players) < MOST_PLAYERS else set(players)
    if min(recorded) >= 1 and max(recorded) <= LAST_SEAT + 1:
        return {seat: seat - 1 for seat in recorded}
    return {seat: place for place, seat in enumerate(sorted(recorded))}


def seat_table(
    variant: Variant,
    stacks: Mapping[int, int],
    button: int | None,
    forced: ForcedBets,
    cards: Mapping[int, Cards],
) -> Table:
    """The table of a record. `button` may be an empty seat. If it is None, the blinds tell where it is."""
    if forced.button_blind and not variant.allows_button_blind:
        raise Skip("a button blind outside short deck")
    # With two players a request has no dead button, and the small blind has the same position.
    if button is None or (button not in stacks and len(stacks) == 2):
        button = _button_by_blinds(variant, stacks, forced)
    seats = clockwise(stacks, button)
    if variant.has_blinds:
        forced = _with_empty_blinds(stacks, seats, forced)
        sb_seat, bb_seat, straddle_seat = _seats_of_blinds(seats, forced)
    else:
        sb_seat, bb_seat, straddle_seat = blind_seats(seats, dead_small_blind=forced.dead_small_blind)
    behind = {seat: max(stack - forced.antes.get(seat, 0), 0) for seat, stack in stacks.items()}

    def nominal(posts: Mapping[int, int], seat: int, stake: int) -> int:
        posted = posts.get(seat, 0)
        return posted if seat in posts and behind[seat] > posted else max(posted, stake)

    def posted_in_full(seat: int, posted: int, due: int) -> bool:
        return min(posted, behind[seat]) == min(due, behind[seat])

    ante, bb_ante = _antes(stacks, forced, bb_seat)
    big_blind = nominal(forced.big, bb_seat, forced.stakes[1] or (0 if variant.has_blinds else ante))
    usual_small_blind = forced.stakes[0] if 0 < forced.stakes[0] <= big_blind else big_blind // 2
    small_blind = nominal(forced.small, sb_seat, usual_small_blind)
    if small_blind > big_blind:
        raise Skip("a small blind above the big blind")
    post_seats = tuple(seat for seat in forced.big if seat != bb_seat)
    if not all(posted_in_full(seat, forced.big[seat], big_blind) for seat in post_seats):
        raise Skip("a post other than one big blind")
    for seat, posted in forced.straddles.items():
        if seat != straddle_seat or len(seats) < 4 or not posted_in_full(seat, posted, 2 * big_blind):
            raise Skip("another kind of straddle", "only two big blinds, first to act of four or more")
    return Table(
        variant=variant,
        big_blind=big_blind,
        small_blind=small_blind,
        ante=ante,
        bb_ante=bb_ante,
        seats=seats,
        dead_button=NO_SEAT if button in stacks else button,
        sb_seat=sb_seat,
        bb_seat=bb_seat,
        straddle_seat=straddle_seat if forced.straddles else NO_SEAT,
        post_seats=post_seats,
        stacks=dict(sorted(stacks.items())),
        hole_cards=cards,
    )


def _button_by_blinds(variant: Variant, stacks: Mapping[int, int], forced: ForcedBets) -> int:
    if not forced.big:
        raise Skip(_NO_BIG_BLIND) if variant.has_blinds else Skip(UNREADABLE, "no seat has the button")
    first = next(iter(forced.small or forced.big))
    if forced.button_blind or (len(stacks) == 2 and forced.small):
        return first
    return clockwise(stacks, first)[-2]


def _with_empty_blinds(stacks: Mapping[int, int], seats: tuple[int, ...], forced: ForcedBets) -> ForcedBets:
    """Adds the blinds who were all-in for the ante, as a history has no line for posting nothing."""
    spent = {seat for seat, ante in forced.antes.items() if stacks[seat] <= ante}
    sb_seat, bb_seat, _ = blind_seats(seats, button_blind=forced.button_blind)
    if not forced.small and sb_seat not in forced.big and sb_seat in spent:
        forced = replace(forced, small={sb_seat: 0})
    if not forced.big and bb_seat in spent and forced.stakes[1]:
        forced = replace(forced, big={bb_seat: 0})
    return forced


def _seats_of_blinds(seats: tuple[int, ...], forced: ForcedBets) -> tuple[int, int, int]:
    """As `blind_seats`, once it is sure that the blinds were posted there."""
    if not forced.big:
        raise Skip(_NO_BIG_BLIND)
    if len(forced.small) > 1:
        raise Skip(DEAD_BLIND)
    if len(seats) == 2 and not forced.small and not forced.button_blind:
        raise Skip("no small blind with two players", "a request needs three for a dead small blind")
    due = blind_seats(seats, dead_small_blind=not forced.small, button_blind=forced.button_blind)
    sb_seat = next(iter(forced.small), NO_SEAT)
    if sb_seat != due[0] or due[1] not in forced.big or sb_seat in forced.big:
        raise Skip("blinds out of their usual seats")
    return due


def _antes(stacks: Mapping[int, int], forced: ForcedBets, bb_seat: int) -> tuple[int, int]:
    """What everyone owes, and what the big blind owes besides."""
    antes = {seat: forced.antes.get(seat, 0) for seat in stacks}

    def all_paid(ante: int, payers: Collection[int]) -> bool:
        return all(min(antes[seat], stacks[seat]) == min(ante, stacks[seat]) for seat in payers)

    if not forced.bb_ante and all_paid(max(antes.values()), antes):
        return max(antes.values()), 0
    others = antes.keys() - {bb_seat}
    ante = max(antes[seat] for seat in others)
    if not all_paid(ante, others) or antes[bb_seat] < min(ante, stacks[bb_seat]):
        raise Skip("unequal antes")
    is_all_in = antes[bb_seat] + forced.big.get(bb_seat, 0) >= stacks[bb_seat]
    return ante, max(antes[bb_seat] - ante, forced.bb_ante if is_all_in else 0)
