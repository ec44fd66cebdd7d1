from random import Random

import pytest
from hypothesis import find, given, settings
from hypothesis.errors import InvalidArgument

from misdeal_oracles import Rules, judge
from misdeal_strategies import decisions, finished_hands, tables
from misdeal_strategies.features import features_of

HOUSE = Rules(min_raise="double", underraise="half_rule", allin_amount="chips_behind", short_blind="posted")
FEW = settings(max_examples=30)


@FEW
@given(decisions(rules=HOUSE) | finished_hands(rules=HOUSE))
def test_a_legal_case_is_legal_under_its_rules(case):
    assert judge(case.op, case.request, HOUSE).verdict() == case.ruling.verdict()
    assert case.ruling.status == "ok"


@FEW
@given(tables())
def test_a_table_is_legal_and_unplayed(request):
    assert judge("decide", request).reason in ("no_cards_shown", "nobody_to_act")


@FEW
@given(
    decisions(
        without=["ante", "straddle", "seat_gaps", "short_blind", "heads_up", "big_chips", "listing_order"]
    )
)
def test_features_can_be_left_out(case):
    assert features_of(case.request, case.ruling) <= {"extra_fields", "big_stacks"}


def test_the_simplest_decision_is_the_first_of_a_heads_up_hand():
    # Hypothesis stops short on about one seed in eight, and which depends on the modules that are loaded.
    found = (find(decisions(), lambda case: True, random=Random(seed)).request["hand"] for seed in range(4))
    assert (2, 2, []) in (
        (len(each["players"]), each["big_blind"], each["actions"]["entries"]) for each in found
    )


def test_bad_arguments_are_refused_at_once():
    with pytest.raises(InvalidArgument, match="did you mean straddle"):
        decisions(without=["stradle"])
    with pytest.raises(InvalidArgument, match="must be a Rules"):
        decisions(rules={"min_raise": "double"})
    with pytest.raises(InvalidArgument, match="cannot do without"):
        finished_hands(without=["settle"])
