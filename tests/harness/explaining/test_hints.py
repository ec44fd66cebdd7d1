import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.explaining.hands import ODD_CHIP, SHORT_ALL_IN, cases, damaged, generated, request, seeded
from misdeal.explaining.hints import hint_for
from misdeal_oracles import Rules, judge

HAND = SHORT_ALL_IN["hand"]


def hint(asked, op="decide"):
    return hint_for(asked, judge(op, asked))


def typed(right, wrong):
    return json.loads(json.dumps(SHORT_ALL_IN).replace(right, wrong, 1))


@pytest.mark.parametrize(
    ("asked", "fix"),
    [
        (typed('"stack"', '"stack_size"'), 'hand.players[0] has "stack_size": the field is called "stack"'),
        (typed('"big_blind"', '"bigBlind"'), 'the field is called "big_blind"'),
        (typed('"amount"', '"amout"'), 'hand.actions.entries[0] has "amout"'),
        (typed('"hole_cards"', '"cards"'), 'hand.players[2] has "cards", which is ignored'),
        ({"hand": HAND | {"antes": 10}}, 'hand has "antes", which is ignored: the field is called "ante"'),
        (typed("AhKh", "10hKh"), 'write hand.players[2].hole_cards as "ThKh": a ten is T'),
        (typed("AhKh", "A\u2665 K\u2660"), '"AhKs"'),
        (typed('"AhKh"', '["Ah", "Kh"]'), '"AhKh"'),
        (request([500, 500], "call, check, 10h2c3d"), 'write hand.actions.entries[2].action as "Th2c3d"'),
        (request([500, 500], "call, check, flop"), "the cards themselves"),
        (typed("AhKh", ""), "leave hand.players[2].hole_cards out"),
        (typed("raise", "\uff43\uff41\uff4c\uff4c"), 'as "call"'),
        (typed("allin", "all-in"), 'as "allin"'),
        (typed("raise", "raises"), 'as "raise"'),
        (typed("raise", "post"), "remove entry 0"),
        (typed("5000", '"5,000"'), "plain number 5000"),
        (typed("300", "2.5"), "whole chips"),
        (request([5000] * 3, "raise 300, raise 200"), "for a raise by 200, write 500"),
        (request([5000] * 3, "raise 300, raise 450"), "by 450, write 750; for 450 more chips, write 500"),
        (request([5000, 425, 5000], "call, allin 375"), "write 425, or use --rule allin_amount=chips_behind"),
        (request([5000, 425, 5000], "call, allin"), 'needs "amount": 425'),
        (HAND, 'write {"hand": {...}} around it'),
        ({"hand": SHORT_ALL_IN}, "wrapped twice"),
        ({"hand": json.dumps(HAND)}, "encoded twice"),
        ({"hand": HAND | {"actions": []}}, '"actions": {"entries": [...]}'),
        (ODD_CHIP, "--settle"),
    ],
)
def test_a_slip_gets_its_place_and_likely_fix(asked, fix):
    assert fix in hint(asked)


def test_no_fix_is_offered_that_would_be_illegal_too():
    assert hint(request([5000] * 3, "raise 1000, raise 150")) is None
    assert hint(typed("AhKh", "ZzKh")) is None


def test_a_missing_field_is_not_mistaken_for_its_neighbour():
    assert hint({"hand": {key: value for key, value in HAND.items() if key != "sb_seat"}}) is None


def test_legal_requests_get_no_hint():
    assert not any(hint(case.request, case.op) for case in generated() if case.ruling.status == "ok")


@seeded(100)
@given(cases, st.data(), st.sampled_from([Rules(), Rules().permissive()]))
def test_no_request_makes_the_search_for_a_hint_fail(case, data, rules):
    asked = data.draw(damaged(case.request))
    hint_for(asked, judge(case.op, asked, rules))
