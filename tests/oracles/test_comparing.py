import pytest

from misdeal_oracles import judge
from misdeal_oracles.comparing import differences
from shorthand import DEEP, RUN_OUT, hand

OPENED = hand([DEEP] * 3, "raise:300", 1)


def symptoms(request, op="decide", **fields):
    return [each.symptom for each in differences(judge(op, request), {"status": "ok", **fields})]


def test_only_the_fields_given_are_compared():
    assert symptoms(OPENED) == symptoms(OPENED, pot=450.0, to_call=250, reason="any", pots=None) == []
    assert symptoms(OPENED, pot=450, min_raise_to=600) == ["min_raise_to:high"]


def test_a_difference_that_follows_from_another_is_left_out():
    assert symptoms(OPENED, actor=2, to_call=200) == ["actor"]
    assert symptoms(OPENED, pot=1, min_raise_to=400) == ["min_raise_to:low", "pot"]


def test_fractions_of_a_chip_that_miss_the_total_by_a_last_digit_lose_no_chip():
    asked = hand([100] * 4, f"call call fold {RUN_OUT}", {0: "AhKh", 2: "AcKc", 3: "AdKd"})
    stacks = {"0": 116.6666666, "1": 50, "2": 116.6666666, "3": 116.6666666}
    assert symptoms(asked, "settle", stacks=stacks) == ["payout:shares"]
    assert symptoms(asked, "settle", stacks=stacks | {"0": 116}) == ["payout:total"]


def test_a_minimum_above_the_stack_is_read_as_the_stack():
    short = hand([DEEP, 400, DEEP], "raise:300", 1)
    assert symptoms(short, min_raise_to=500) == symptoms(short, min_raise_to=400) == []
    assert symptoms(short, min_raise_to=399) == ["min_raise_to:low"]


def test_the_raise_fields_are_open_only_while_an_opponent_has_chips():
    covered, alone = hand([300, DEEP, 250], "raise:300", 1), hand([300, DEEP], "raise:300", 1)
    assert symptoms(covered, min_raise_to=None) == symptoms(covered, min_raise_to=500) == []
    assert symptoms(covered, min_raise_to=600) == ["min_raise_to:high"]
    assert symptoms(alone, min_raise_to=500) == ["may_raise:offered:no_opponent"]
    assert symptoms(alone, offers=[{"action": "raise", "amount": 500}]) == ["offer:no_opponent"]


def test_the_price_is_open_only_for_the_last_stack_against_a_short_blind():
    alone, in_company = hand([DEEP, 70], cards=0), hand([DEEP, DEEP, 70], cards=0)
    assert symptoms(alone, to_call=50) == symptoms(alone, to_call=20) == []
    assert symptoms(alone, to_call=21) == symptoms(in_company, to_call=70) == ["to_call"]


def test_pots_are_compared_merged_and_without_empty_ones():
    request = hand([DEEP] * 3, "allin:10000 call fold " + RUN_OUT, {0: "AhKh", 1: "QdQc"})
    layers = [
        {"amount": 300, "seats": [1, 0]},
        {"amount": 0, "seats": []},
        {"amount": 19_800, "seats": [0, 1]},
    ]
    assert symptoms(request, "settle", pots=layers, stacks={"1": 20_100, "2": 9900}) == []
    assert symptoms(request, "settle", pots=[{"amount": 20_100, "seats": [0, 1, 2]}]) == ["pots:folded"]
    assert symptoms(request, "settle", pots=[{"amount": 20_100, "seats": [1]}]) == ["pots:seats"]


@pytest.mark.parametrize(
    ("offer", "expected"),
    [
        ({"action": "raise", "amount": 1000, "pot_size": 1.00009}, []),
        ({"action": "raise", "amount": 1000, "pot_size": 1.0002}, ["pot_size"]),
        ({"action": "raise", "amount": 1000, "pot_size": 10**400}, ["pot_size"]),
        ({"action": "call", "amount": 250, "pot_size": 0}, []),
        ({"action": "raise", "amount": 499}, ["offer:below_minimum"]),
        ({"action": "allin", "amount": 10_000, "pot_size": 0}, []),
        ({"action": "check"}, ["offer:check_facing_bet"]),
        ({"action": "allin", "amount": 9950}, ["offer:wrong_allin_amount"]),
    ],
)
def test_each_offer_must_be_legal(offer, expected):
    assert symptoms(OPENED, offers=[offer]) == expected


@pytest.mark.parametrize(
    "fields", [{"pot": "450"}, {"actor": True}, {"stacks": []}, {"pots": [{}]}, {"offers": [1]}]
)
def test_a_field_of_the_wrong_shape_is_a_broken_reply(fields):
    assert symptoms(OPENED, **fields) == ["protocol:field"]


def test_either_answer_passes_on_an_open_matter_but_no_other():
    ruling = judge("decide", hand([DEEP] * 3, "bet:200", 1))
    assert differences(ruling, {"status": "ok", "pot": 1}) == differences(ruling, {"status": "illegal"}) == []
    assert differences(ruling, {"status": "maybe"})[0].topic == "protocol"
