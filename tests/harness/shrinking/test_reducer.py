"""The shrinker by itself: a fixed request, and a predicate."""

import pytest

from misdeal.shrinking.order import size_of
from misdeal.shrinking.reducer import shrink
from misdeal.shrinking.search import Terms
from misdeal_oracles import Rules
from misdeal_oracles.misreadings import misread
from misdeal_strategies.hands import ruled
from misdeal_strategies.scope import Scope
from misdeal_strategies.writing import Draft
from shorthand import RUN_OUT, hand

# The first two tie, and no other hand improves on this board.
HOLDINGS = dict(enumerate(["AhAs", "AcAd", "KcKd", "KhKs", "QcQd", "QhQs", "TcTd", "ThTs", "8c8d"]))
NINE_ALL_IN = hand([375] * 9, f"allin:375 {'call ' * 8}{RUN_OUT}", HOLDINGS)
FIVE_STACKS = hand(
    [900, 900, 700, 300, 500],
    f"allin:300 allin:500 allin:900 call call {RUN_OUT}",
    dict(list(HOLDINGS.items())[:5]),
)


def has_an_odd_chip(case):
    settled = case.op == "settle" and case.ruling.settlement
    return bool(settled) and any(
        pot.amount % len(won) for pot, won in zip(settled.pots, settled.shares, strict=True)
    )


def has_four_pots(case):
    return len(case.ruling.field("pots")) >= 4


@pytest.mark.parametrize(
    ("request_", "still_fails", "least"),
    [
        # Two who tie, and a third whose chips make the pot odd: two moves and three board entries.
        (NINE_ALL_IN, has_an_odd_chip, (3, 5)),
        # Three short calls under two deep blinds: five moves and the flop.
        (FIVE_STACKS, has_four_pots, (5, 6)),
    ],
)
def test_it_ends_within_one_entry_of_the_smallest_hand(request_, still_fails, least):
    start = ruled(Draft("settle", request_), Rules())
    assert start.ruling.status == "ok" and still_fails(start)
    small, is_least = shrink(start, still_fails, Terms(scope=Scope(), calls=1000))
    size, (players, entries) = size_of(small), least
    assert (is_least, size.players, size.entries <= entries + 1) == (True, players, True)


def test_it_keeps_to_its_calls_and_gives_the_best_so_far():
    start, tried = ruled(Draft("settle", NINE_ALL_IN), Rules()), []
    small, is_least = shrink(start, lambda case: not tried.append(case), Terms(scope=Scope(), calls=3))
    assert (len(tried), is_least, size_of(small) < size_of(start)) == (3, False, True)


def test_a_wrong_move_that_the_parser_passes_over_is_shrunk_with_the_same_players_cards():
    passing_over = misread(frozenset(["illegal_move_ignored"]))
    moves = "call call fold call call check 2c7d9h bet:300 call raise:450"
    start = ruled(Draft("decide", hand([9000] * 6, moves, 3, ante=10)), Rules())

    def still_fails(case):
        return passing_over.judge(case.op, case.request).status == "ok"

    assert start.ruling.reason == "below_minimum" and still_fails(start)
    size = size_of(shrink(start, still_fails, Terms(scope=Scope(), calls=1000)).case)
    assert (size.players, size.entries) == (2, 1)
