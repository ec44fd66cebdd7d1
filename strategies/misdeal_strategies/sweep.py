"""Every stack assignment and every betting sequence on small tables."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

from misdeal_oracles import Rules
from misdeal_oracles.betting import Hand
from misdeal_oracles.names import BB_ANTE
from misdeal_oracles.table import NO_SEAT, Table, blind_seats
from misdeal_strategies.choices import Choices
from misdeal_strategies.facts import OF_A_TABLE
from misdeal_strategies.hands import ruled
from misdeal_strategies.playing import Spot
from misdeal_strategies.scope import Scope
from misdeal_strategies.seating import plain_table
from misdeal_strategies.stream import Mix
from misdeal_strategies.writing import Case, legal_case
from misdeal_strategies.wrong_moves import conclude, illegal_neighbours

BIG_BLIND = 2
_BOARD = ("2c", "7d", "9h", "Js", "Kd")
_SHORT_BOARD = ("6c", *_BOARD[1:])
_PLAIN = frozenset({"extra_fields"})
_NEIGHBOURS = (
    "not_reopened",
    "no_opponent",
    "below_minimum",
    "check_facing_bet",
    "over_stack",
    "over_pot_limit",
    "not_all_in",
)


@dataclass(frozen=True)
class Bounds:
    """How far a sweep goes. Short all-ins can add up to reopen from four players and five chips on."""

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
    for table in (table for game in mix.games for table in _tables(bounds, mix.of_game(game))):
        board = _BOARD if _BOARD[0] in table.variant.deck else _SHORT_BOARD
        ahead = [Spot(Hand(table, mix.rules), (), board).run_out()]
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
    least, most = scope.limits.stacks(BIG_BLIND)
    for size in (size for size in scope.sizes if size <= bounds.players):
        depths = product(range(least, min(most, bounds.chips) + 1), repeat=size)
        for plain, stacks in product(_forced(bounds, scope, size), depths):
            table = replace(plain, stacks=dict(enumerate(stacks)))
            is_left_out = "short_blind" in scope.without and OF_A_TABLE["short_blind"](table)
            if not (is_left_out or OF_A_TABLE["short straddle"](table)):
                yield table


def _forced(bounds: Bounds, scope: Scope, size: int) -> Iterator[Table]:
    """A table for each way to post that the game has."""
    variant = scope.variant
    plain = replace(plain_table(size, BIG_BLIND, 1, variant), ante=bounds.ante)
    if not variant.has_blinds:
        yield replace(plain, ante=bounds.ante or 1)
        return
    for bb_ante in (0, BIG_BLIND) if BB_ANTE in scope.options else (0,):
        straddle_seat = blind_seats(plain.seats)[2] if bounds.straddle and size > 3 else NO_SEAT
        yield replace(plain, bb_ante=bb_ante, straddle_seat=straddle_seat)
        if variant.allows_button_blind and bounds.ante in (0, BIG_BLIND):
            yield replace(plain, bb_ante=bb_ante, sb_seat=NO_SEAT, bb_seat=plain.button)


def _betting_state(hand: Hand) -> Hashable:
    """All that the rest of the betting depends on. What is in the pot is part of it only under a limit."""
    players = tuple(
        (hand.stacks[seat], hand.bets[seat], hand.acted_at.get(seat) if hand.stacks[seat] else None)
        if seat in hand.live
        else None
        for seat in hand.table.seats
    )
    table, pot = hand.table, hand.limit and (hand.limit, hand.pot)
    game = table.variant.name, table.bb_ante, table.has_button_blind
    return game, pot, hand.street, hand.waiting, hand.current_bet, hand.increment, players


def _legal_moves(spot: Spot) -> Iterator[Spot]:
    hand = spot.hand
    if hand.table.variant.all_in_only:
        yield spot.folded()
        yield from [spot.pushed()] if hand.raise_is_answerable or not hand.can_exceed_bet else ()
        return
    if hand.to_call or hand.rules.free_fold == "accept":
        yield spot.folded()
    yield spot.called()
    if hand.raise_is_legal:
        yield from map(spot.raised_to, range(hand.minimum, min(hand.maximum + 1, hand.all_in)))
        yield from [spot.pushed()] if hand.maximum == hand.all_in else ()
