"""The line of play, street by street."""

from misdeal_oracles import judge
from misdeal_strategies.lines import lines_of
from shorthand import DEEP, hand


def test_each_street_is_told_in_a_players_words():
    moves = "raise:300 call call 2c7d9h check check bet:100 raise:200 fold call Js check bet:100 fold"
    ruling = judge("settle", hand([DEEP] * 3, moves))
    assert lines_of(ruling.hand) == [
        {"1 raises", "raise 1 is larger than it need be"},
        {"2 raises", "continuation bet", "check-raise", "another folds"},
        {"1 raises", "another leads", "the opener folds"},
    ]
