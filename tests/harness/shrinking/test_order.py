from itertools import pairwise

from misdeal.shrinking.order import size_of
from misdeal_oracles import Rules
from misdeal_strategies.hands import ruled
from misdeal_strategies.writing import Draft
from shorthand import hand


def test_smaller_is_fewer_oddities_then_players_then_entries_then_plainer_values():
    table = {"big_blind": 10, "ante": 0, "straddle_seat": -1, "post_seats": []}
    rising = [
        hand([100, 100], "", 0, **table),
        hand([100, 130], "", 0, **table),
        hand([100, 137], "", 0, **table),
        hand([1000, 1000], "", 0, **table | {"big_blind": 100}),
        hand([100, 100], "call", 1, **table),
        hand([100, 100, 100], "", 0, **table),
        hand([100, 100], "", 0, **table | {"ante": 1}),
    ]
    sizes = [size_of(ruled(Draft("decide", request), Rules())) for request in rising]
    assert [smaller < larger for smaller, larger in pairwise(sizes)] == [True] * 6


def test_an_all_in_that_is_short_is_no_plainer_than_one_that_is_full():
    full, short = (
        size_of(ruled(Draft("decide", hand([stack, 1000, 1000], f"allin:{stack}", 1)), Rules()))
        for stack in (200, 150)
    )
    assert full < short
