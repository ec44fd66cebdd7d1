"""The line of play in a player's words. A solver's parser goes by these, and can slip on any of them."""

from collections.abc import Hashable, Iterator
from itertools import pairwise, product

from misdeal_oracles.betting import Hand, Move


def lines_of(hand: Hand) -> list[set[str]]:
    """What happened on each street so far, such as a check-raise."""
    lines, aggressor = [], None
    for street in range(hand.street + 1):
        moves = [move for move in hand.moves if move.street == street]
        lines.append(set(_events(moves, aggressor)))
        aggressor = next((move.seat for move in reversed(moves) if move.kind == "raise"), None)
    return lines


def _events(moves: list[Move], aggressor: int | None) -> Iterator[str]:
    """The `aggressor` raised last on the street before."""
    raises = [move for move in moves if move.kind == "raise"]
    yield f"{min(len(raises), 3)} raises"
    if raises and aggressor is not None:
        yield "continuation bet" if raises[0].seat == aggressor else "another leads"
    if raises and raises[-1].lift > raises[-1].increment_faced:
        yield f"raise {min(len(raises), 3)} is larger than it need be"
    last: dict[int, str] = {}
    for move in moves:
        if move.kind == "raise" and move.seat in last:
            yield f"{last[move.seat]}-raise"
        if move.kind == "fold" and move.street:
            yield "the opener folds" if move.seat == moves[0].seat else "another folds"
        last[move.seat] = move.kind


def setting_of(hand: Hand) -> Iterator[Hashable]:
    """What a parser may go by where the hand stands, to say who is to act and what they may do."""
    *earlier, now = lines_of(hand)
    is_heads_up = len(hand.live) == 2
    yield hand.street, is_heads_up
    yield from ((bool(earlier), event) for event in now)
    yield from (("after", event, is_heads_up) for line in earlier[-1:] for event in line)
    if hand.waiting and not earlier:
        table, actor = hand.table, hand.actor
        place = actor == table.sb_seat, actor == table.bb_seat, len(table.seats) == 2
        yield *place, actor in hand.acted_at, hand.to_call <= hand.bets[actor]


def marks_of_the_line(hand: Hand) -> Iterator[tuple[Hashable, float]]:
    """The marks of a legal hand's line of play. What is left over from one street may spoil the next."""
    lines = lines_of(hand)
    yield from ((("line", street, event), 0.6) for street, line in enumerate(lines) for event in line)
    yield from ((("lines", *events), 0.6) for pair in pairwise(lines) for events in product(*pair))
    # A request does not say who made each move, so the order shows only where the hand stops.
    if hand.waiting:
        yield from ((("turn", each), 1) for each in setting_of(hand))
        yield from _of_those_left(hand)


def _of_those_left(hand: Hand) -> Iterator[tuple[Hashable, float]]:
    """Most real decisions have two or three players left, and who they are decides who opens a street."""
    table, left, is_postflop = hand.table, len(hand.live), hand.street > 0
    has_folds = is_postflop and any(move.kind == "fold" and move.street == hand.street for move in hand.moves)
    if left < 4 and not has_folds:
        raises = sum(move.kind == "raise" and not move.street for move in hand.moves)
        seated = [seat in hand.live for seat in (table.button, table.sb_seat, table.bb_seat)]
        yield ("left", left, is_postflop, raises > 0, *seated), 2.5 if is_postflop else 0.7
        yield ("left of", left, is_postflop, len(table.seats)), 1.5 if is_postflop else 0.3
        yield ("left after", left, is_postflop, min(raises, 3)), 0.7
