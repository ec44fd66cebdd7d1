"""A house rule that the run was not told of is a misreading too."""

from functools import cache
from typing import Any

from misdeal_oracles.misreadings import rulebook
from misdeal_oracles.misreadings.catalogue import misreading
from misdeal_oracles.misreadings.rulebook import Rule
from misdeal_oracles.names import Op
from misdeal_oracles.reference import Reference, Ruling
from misdeal_oracles.rules import DEFAULT_RULES, HOUSE_RULES, ONLY_IN, Rules

_OTHER_VALUES = {
    "min_raise": ("raise_must_also_double", "wants a raise to double the bet too", rulebook.MINIMUM),
    "underraise": ("half_rule", "mends an undersized raise by the half rule", rulebook.MINIMUM),
    "straddle_open": (
        "straddle_ignored_in_preflop_minimum",
        "lets a straddle be raised by one big blind",
        rulebook.STRADDLE,
    ),
    "postflop_min_bet": (
        "straddle_ignored_in_postflop_minimum",
        "forgets the straddle in the minimum bet after the flop",
        rulebook.STRADDLE,
    ),
    "allin_amount": (
        "all_in_read_as_chips_behind",
        "reads an all-in's amount as the chips behind",
        rulebook.AMOUNTS,
    ),
    "short_blind": (
        "short_blind_lowers_price",
        "lets a short blind lower the price to call",
        rulebook.BLINDS,
    ),
    "odd_chips": ("odd_chips_to_one_seat", "gives all the odd chips to the first winner", rulebook.ODD_CHIPS),
    "bb_ante_order": (
        "bb_ante_paid_before_blind",
        "has a short big blind pay the big-blind ante before the blind",
        rulebook.BLIND_FIRST,
    ),
    "bomb_min_bet": (
        "bomb_minimum_is_the_ante",
        "takes the ante for a bomb pot's minimum bet",
        rulebook.BOMB_MINIMUM,
    ),
    "pot_limit_antes": (
        "antes_left_out_of_pot_limit",
        "leaves the antes out of the pot limit before the flop",
        rulebook.POT_LIMIT,
    ),
    "short_deck_trips": (
        "short_deck_trips_beat_straight",
        "ranks three of a kind above a straight in short deck",
        rulebook.SHORT_DECK,
    ),
}


@cache
def _with(rules: Rules, changes: tuple[tuple[str, str], ...]) -> Rules:
    return rules.updated(dict(changes))


def _playing(**changes: str) -> type[Reference]:
    class Playing(Reference):
        def judge(
            self, op: Op, request: Any, rules: Rules = DEFAULT_RULES, *, for_target: bool = False
        ) -> Ruling:
            return super().judge(op, request, _with(rules, tuple(changes.items())), for_target=for_target)

    return Playing


for _rule, (_name, _does, _right) in _OTHER_VALUES.items():
    _usual, _other, *_third = HOUSE_RULES[_rule]
    misreading(_name, _does, _right, house_rule=f"{_rule}={_other}")(_playing(**{_rule: _other}))
    misreading(
        f"{_rule}_as_by_default",
        f"plays {_rule}={_usual}",
        Rule(_right.topic, f"This run has {_rule}={' or '.join([_other, *_third])}", "its house rules"),
        house_rule=f"{_rule}={_usual}",
        only_in=ONLY_IN.get(_rule, ()),
    )(_playing(**{_rule: _usual}))

misreading(
    "straddle_ignored_in_minimum",
    "takes the big blind for a full raise even with a straddle",
    rulebook.STRADDLE,
    house_rule="straddle_open=plus_big_blind --rule postflop_min_bet=big_blind",
)(_playing(straddle_open="plus_big_blind", postflop_min_bet="big_blind"))
