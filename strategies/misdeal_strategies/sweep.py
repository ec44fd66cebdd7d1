"""Every stack assignment and every betting sequence on small tables."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

from misdeal_oracles import Rules
from misdeal_oracles.betting import Hand
from misdeal_oracles.table import Table, blind_seats
from misdeal_strategies.choices import Choices
from misdeal_strategies.hands import ruled
from misdeal_strategies.playing import Spot
from misdeal_strategies.scope import Scope
from misdeal_strategies.seating import plain_table
from misdeal_strategies.stream import Mix
from misdeal_strategies.writing import Case, legal_case
from misdeal_strategies.wrong_moves import conclude, illegal_neighbours

BIG_BLIND = 2
_BOARD = ("2c", "7d", "9h", "Js", "Kd")
_PLAIN = frozenset({"extra_fields"})
_NEIGHBOURS = ("not_reopened", "no_opponent", "below_minimum", "check_facing_bet", "over_stack")


@dataclass(frozen=True)
class Bounds:
    """Four players with five chips are the least at which two short all-ins can add up to reopen."""

    players: int = 4
    chips: int = 5
    ante: int = 0
    straddle: bool = False


class Visit(NamedTuple):
    spot: Spot
    legal: bool


def visits(bounds: Bounds, mix: Mix) -> Iterator[Visit]:
    """Where each move from each betting state leads, in an order that is always the same."""
    seen: set[Hashable] = set()
    for table in _tables(bounds, mix):
        ahead = [Spot(Hand(table, mix.rules), (), _BOARD).run_out()]
        while ahead:
            spot = ahead.pop()
            if spot.hand.waiting or "settle" not in mix.without:
                yield Visit(spot, legal=True)
            if not spot.hand.waiting or (state := _betting_state(spot.hand)) in seen:
                continue
            seen.add(state)
            ahead += (after.run_out() for after in _legal_moves(spot))
            for name, after in illegal_neighbours(spot) if "illegal" not in mix.without else ():
                if name in _NEIGHBOURS and ("settle" not in mix.without or after.run_out().hand.waiting):
                    yield Visit(after, legal=False)


def case_of(choices: Choices, visit: Visit, rules: Rules) -> Case:
    if visit.legal:
        return legal_case(choices, visit.spot, _PLAIN)
    return ruled(conclude(choices, visit.spot, go_on=False), rules)


def _tables(bounds: Bounds, scope: Scope) -> Iterator[Table]:
    without, (least, most) = scope.without, scope.limits.stacks(BIG_BLIND)
    for size in (size for size in scope.sizes if size <= bounds.players):
        plain = replace(plain_table(size, BIG_BLIND, 1), ante=bounds.ante)
        seats = plain.seats
        if bounds.straddle and size > 3:
            plain.straddle_seat = blind_seats(seats)[2]
        for stacks in product(range(least, min(most, bounds.chips) + 1), repeat=size):
            table = replace(plain, stacks=dict(enumerate(stacks)))
            spare = {seat: stacks[seat] - owed for seat, owed in table.forced_bets().items()}
            # A straddler who cannot cover the straddle is an open matter.
            if spare.get(table.straddle_seat, 0) >= 0 and (
                "short_blind" not in without or min(spare.values()) > 0
            ):
                yield table


def _betting_state(hand: Hand) -> Hashable:
    """All that the rest of the betting depends on. What is already in the pot is no part of it."""
    players = tuple(
        (hand.stacks[seat], hand.bets[seat], hand.acted_at.get(seat) if hand.stacks[seat] else None)
        if seat in hand.live
        else None
        for seat in hand.table.seats
    )
    return hand.street, hand.waiting, hand.current_bet, hand.increment, players


def _legal_moves(spot: Spot) -> Iterator[Spot]:
    hand = spot.hand
    if hand.to_call or hand.rules.free_fold == "accept":
        yield spot.after({"action": "fold"}, None)
    yield spot.called()
    if hand.raise_is_legal:
        for total in range(hand.minimum, hand.maximum):
            yield spot.after({"action": hand.opening_word, "amount": total}, total)
        yield spot.after({"action": "allin", "amount": hand.allin_amount()}, hand.all_in)
