"""The line of play in a player's words. A solver's parser goes by these, and can slip on any of them."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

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
        table = hand.table
        blinds = hand.actor == table.sb_seat, hand.actor == table.bb_seat
        yield (
            *blinds,
            len(table.seats) == 2,
            hand.actor in hand.acted_at,
            hand.to_call <= hand.bets[hand.actor],
        )
