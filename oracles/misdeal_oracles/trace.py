"""A hand entry by entry. The terminal story, the HTML table, PHH and the shrinker are all views of this."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from misdeal_oracles.betting import Hand, Move
from misdeal_oracles.entries import read_entry
from misdeal_oracles.legality import play
from misdeal_oracles.objections import Matters, Objection
from misdeal_oracles.rules import Rules
from misdeal_oracles.table import read_table


class Step(NamedTuple):
    entry: Any
    """As the request has it."""
    before: Hand
    after: Hand

    @property
    def move(self) -> Move | None:
        """The move that was made. None for a board entry."""
        return self.after.last_move if self.after.street == self.before.street else None

    @property
    def cards(self) -> tuple[str, ...]:
        return self.after.board[len(self.before.board) :]


class Trace(NamedTuple):
    start: Hand
    """After the forced bets."""
    steps: Sequence[Step]
    unplayed: Sequence[Any]
    """The entry that drew an objection, and those after it."""

    @property
    def hands(self) -> list[Hand]:
        return [self.start, *(step.after for step in self.steps)]

    @property
    def end(self) -> Hand:
        return self.steps[-1].after if self.steps else self.start


def trace_of(request: Any, rules: Rules) -> Trace | None:
    """A request's hand entry by entry. None if the table itself draws an objection."""
    try:
        table, entries = read_table(request, rules)
    except Objection:
        return None
    start = before = Hand(table, rules)
    matters, steps = Matters(rules), []
    with suppress(Objection):
        for entry in entries:
            after = before.copy()
            play(after, read_entry(entry, "", matters), matters)
            steps.append(Step(entry, before, after))
            before = after
    return Trace(start, steps, entries[len(steps) :])


def hands_before_moves(hand: Hand) -> Iterator[Hand]:
    """The hand as each of its moves met it."""
    before = type(hand)(hand.table, hand.rules)
    for move in hand.moves:
        while before.street < move.street:
            before.deal(hand.board[len(before.board) : max(3, len(before.board) + 1)])
        yield before.copy()
        if move.kind == "fold":
            before.fold()
        elif move.kind == "raise":
            before.raise_to(move.total)
        else:
            before.call()
