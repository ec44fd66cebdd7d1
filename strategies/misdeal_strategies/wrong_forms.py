"""Requests that break the format in one place. They only propose: the reference says what is illegal."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from misdeal_oracles.betting import Hand
from misdeal_oracles.table import NO_SEAT, Table
from misdeal_strategies.choices import Choices
from misdeal_strategies.dealing import draw_board
from misdeal_strategies.form_edits import EDITS, Edit, edits_of_the_table
from misdeal_strategies.playing import Spot
from misdeal_strategies.scope import Scope
from misdeal_strategies.seating import plain_table, with_deep_stacks
from misdeal_strategies.writing import Draft, legal_case, shown_by
from misdeal_strategies.wrong_moves import conclude


def editable(choices: Choices, spot: Spot) -> Draft:
    """The legal request of `spot`, with entries of its own."""
    own = spot._replace(entries=tuple(dict(entry) for entry in spot.entries))
    op, request, _ = legal_case(choices, own, frozenset({"extra_fields"}))
    return Draft(op, request)


class Forms:
    """Deals out the ways to break a request, so that each has come before any comes again."""

    def __init__(self, choices: Choices) -> None:
        self._choices = choices
        self._put_off: list[Edit] = []

    def broken(self, spot: Spot) -> Draft:
        """The request of a decision or a finished hand, with one thing broken."""
        choices, table = self._choices, spot.hand.table
        draft = editable(choices, spot)
        own = edits_of_the_table(table, spot.hand.rules)
        if own and choices.chance(0.2) and choices.pick(own)(choices, draft.request, spot):
            return draft
        for edit in self._put_off:
            if edit(choices, draft.request, spot):
                self._put_off.remove(edit)
                return draft
        while not (edit := choices.vary(EDITS))(choices, draft.request, spot):
            self._put_off += [] if edit in self._put_off else [edit]
        return draft


def no_object(choices: Choices, spot: Spot) -> Draft:
    """A request that is some other JSON value."""
    op, request = editable(choices, spot)
    others: list[Any] = [[request], None, "hand", [], 7]
    return Draft(op, choices.pick(others))


def wrong_table(choices: Choices, table: Table, scope: Scope) -> Draft:
    """A table that cannot be, at the stakes of `table`, played as a parser that trusted it would play it."""
    size, damage = choices.vary(_DAMAGES)
    count = table.variant.most_players + 1 if size == _TOO_MANY else size
    if count in scope.sizes or size == _TOO_MANY:
        table = replace(plain_table(count, table.big_blind, 1, table.variant), ante=table.ante)
    broken = damage(replace(with_deep_stacks(table, scope.limits), post_seats=()))
    spot = Spot(Hand(broken, scope.rules), (), draw_board(choices, table.variant)).run_out()
    # The deck may not last for a showdown, and no move makes sense without a big blind.
    if spot.hand.waiting and (size == _TOO_MANY or broken.big_blind <= 0):
        return Draft("decide", shown_by(choices, spot, spot.hand.actor))
    return conclude(choices, spot)


def _swapped(table: Table) -> Table:
    return replace(table, sb_seat=table.bb_seat, bb_seat=table.sb_seat)


def _straddled_by_the_button(table: Table) -> Table:
    return replace(table, straddle_seat=table.button)


_AS_DRAWN, _TOO_MANY = 0, -1
# Each with its number of players.
_DAMAGES: tuple[tuple[int, Callable[[Table], Table]], ...] = (
    (_TOO_MANY, lambda table: table),
    (_AS_DRAWN, lambda table: replace(table, big_blind=0, small_blind=0)),
    (_AS_DRAWN, lambda table: replace(table, big_blind=-2, small_blind=-1)),
    (_AS_DRAWN, lambda table: replace(table, stacks={**table.stacks, table.seats[0]: 0})),
    (3, lambda table: replace(table, stacks={**table.stacks, table.button: 0})),
    (2, _swapped),
    (3, _swapped),
    (2, lambda table: replace(table, dead_button=2)),
    (3, lambda table: replace(table, sb_seat=table.button)),
    (3, lambda table: replace(table, sb_seat=table.button, bb_seat=table.sb_seat)),
    (4, lambda table: replace(table, bb_seat=table.after(table.bb_seat)[0])),
    (3, lambda table: replace(table, sb_seat=NO_SEAT, bb_seat=table.button, straddle_seat=NO_SEAT)),
    (4, lambda table: replace(table, straddle_seat=table.bb_seat)),
    *((size, _straddled_by_the_button) for size in (2, 3, 3, 4)),
)
