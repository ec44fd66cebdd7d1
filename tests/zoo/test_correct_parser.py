"""With no fault on, the parser gives the rulebook's answers."""

import copy
import itertools

import pytest

import zoo
from zoo.config import OPEN_MATTERS
from zoo.ranking import strength

parse = zoo.parser()


def test_every_field_of_a_decision(build):
    # Antes of 10. The button is all-in for 190 of a raise to 200, and the flop is bet for 100.
    verdict = parse("decide", build("200 D 2000*", "c r200 c c flop b100", ante=10))
    assert verdict == {
        "status": "ok",
        "street": "flop",
        "actor": 2,
        "to_call": 100,
        "min_raise_to": 200,
        "max_raise_to": 1790,
        "pot": 720,
        "stacks": {"0": 0, "1": 9690, "2": 1790},
        "bets": {"0": 0, "1": 100, "2": 0},
        "pots": [{"amount": 600, "seats": [0, 1, 2]}, {"amount": 20, "seats": [1, 2]}],
        "offers": [
            {"action": "fold", "amount": 0, "pot_size": 0},
            {"action": "call", "amount": 0, "pot_size": 0},
            {"action": "raise", "amount": 200, "pot_size": 100 / 820},
            {"action": "raise", "amount": 373, "pot_size": 273 / 820},
            {"action": "raise", "amount": 510, "pot_size": 0.5},
            {"action": "raise", "amount": 920, "pot_size": 1},
            {"action": "allin", "amount": 1790, "pot_size": 1690 / 820},
        ],
    }


@pytest.mark.parametrize(
    ("stacks", "moves", "to_call", "minimum"),
    [
        ("D* D", "", 50, 200),
        ("D D D*", "r300 r700", 600, 1100),
        ("150 D* D", "a150", 100, 250),
        ("D* D 60", "", 100, 200),
        ("D 150 D*", "c a150", 50, 250),
        ("D* 150 D", "c a150 c", 50, None),
        ("D D* 225 D 300", "c c c c x flop b100 a125 c a200 c", 100, 300),
        ("D D 225 D* 300", "c c c c x flop b100 a125 c a200 c c", 75, None),
        ("D* 300", "c a300", 200, None),
    ],
)
def test_price_and_minimum(build, stacks, moves, to_call, minimum):
    verdict = parse("decide", build(stacks, moves))
    assert (verdict["to_call"], verdict["min_raise_to"]) == (to_call, minimum)


@pytest.mark.parametrize(
    ("stacks", "moves", "reason"),
    [
        ("D D*", "r199", "below_minimum"),
        ("D D*", "r10001", "exceeds_stack"),
        ("D D*", "a9950", "allin_is_not_the_stack"),
        ("D D*", "x", "check_facing_bet"),
        ("D D*", "c flop", "betting_not_closed"),
        ("D D*", "c x", "nobody_to_act"),
        ("D D* 40", "f", "nobody_to_act"),
        ("D 150 D*", "c a150 c r250", "betting_not_reopened"),
        ("D D*", "f x", "entry_after_end"),
    ],
)
def test_refusals(build, stacks, moves, reason):
    assert parse("decide", build(stacks, moves)) == {"status": "illegal", "reason": reason}


def test_side_pot_refund_and_knockout(build):
    # 300 each makes the main pot and 200 more from two the side pot; the button's last 500 is uncalled.
    request = build("1000:KsKd 500:QsQd 300:AsAd", "a1000 c c flop turn river")
    assert parse("settle", request) == {
        "status": "ok",
        "stacks": {"0": 900, "1": 0, "2": 900},
        "pots": [{"amount": 900, "seats": [0, 1, 2]}, {"amount": 400, "seats": [0, 1]}],
        "knockouts": {"1": [0]},
    }


@pytest.mark.parametrize(
    ("rule", "shares"), [("one_each", (116, 117, 117)), ("first_winner", (116, 118, 116))]
)
def test_odd_chips_start_at_the_buttons_left(build, rule, shares):
    # Three stacks of 100 and the folded small blind make 350, and the board plays.
    request = build("100:2c3c D 100:2d3d 100:2h3h", "c c f AsKsQs Js Ts")
    stacks = zoo.parser(rules={"odd_chips": rule})("settle", request)["stacks"]
    assert (stacks["0"], stacks["2"], stacks["3"]) == shares


def test_hands_rank_in_order():
    weakest_first = [
        "AsQd9c7h5s3d2c",
        "2s2dAcQh9s7d4c",
        "KsKdQcQh2s2d3c",
        "KsKdQcQhJsJd3c",
        "2s2d2cKh9s7d4c",
        "As2d3c4h5s9dJc",
        "2s3d4c5h6sKdKc",
        "2s3s4s5s7s6d8c",
        "As9s7s4s2sKdKc",
        "As9s7s4s3sKdKc",
        "3s3d3c2h2s2dAc",
        "2s2d2c2h3s3d3c",
        "As2s3s4s5s6dKc",
        "AsKsQsJsTs2d2c",
    ]
    keys = [strength([text[at : at + 2] for at in range(0, 14, 2)], frozenset()) for text in weakest_first]
    assert all(weaker < stronger for weaker, stronger in itertools.pairwise(keys))


@pytest.mark.parametrize(
    ("rule", "stacks", "moves", "straddle", "expected"),
    [
        ("min_raise=double", "D D*", "r300", False, {"min_raise_to": 600}),
        ("underraise=half_rule", "D D*", "r150", False, {"to_call": 100}),
        ("underraise=lifted", "D D*", "r101", False, {"to_call": 100}),
        ("underraise=half_rule", "D D*", "r149", False, {"to_call": 0}),
        ("underraise=half_rule", "D* D", "c x flop b1", False, {"to_call": 100}),
        ("underraise=half_rule", "180 D* D", "r150", False, {"to_call": 130}),
        ("straddle_open=plus_big_blind", "D* D D D", "", True, {"min_raise_to": 300}),
        ("postflop_min_bet=big_blind", "D D* D D", "c c c x flop", True, {"min_raise_to": 100}),
        ("allin_amount=chips_behind", "500 D*", "a450", False, {"to_call": 400}),
        ("short_blind=posted", "D* D 60", "", False, {"to_call": 60, "min_raise_to": 160}),
    ],
)
def test_house_rules(build, rule, stacks, moves, straddle, expected):
    name, value = rule.split("=")
    verdict = zoo.parser(rules={name: value})("decide", build(stacks, moves, straddle=straddle))
    assert expected.items() <= verdict.items()


@pytest.mark.parametrize(
    ("matter", "stacks", "moves", "fields", "pot"),
    [
        ("free_fold", "D D D*", "c c x flop f", {}, 300),
        ("loose_words", "D D*", "b300", {}, 400),
        ("loose_types", "D D*", [{"action": "raise", "amount": "300"}], {}, 400),
        ("extra_values", "D D*", [{"action": "call", "amount": 50}], {}, 200),
        ("unanswerable_raise", "300 D 250*", "a300 r600", {}, 1000),
        ("posts", "D D D D*", "", {"post_seats": [0, 2]}, 250),
        ("dead_small_blind", "D D D*", "", {"sb_seat": -1, "bb_seat": 1}, 100),
        ("short_straddle", "D* D D 150", "", {"straddle": True}, 300),
        ("odd_blinds", "D* D", "", {"small_blind": 40}, 140),
        ("oversize", "200001* D", "", {}, 150),
        ("dead_button", "D* D D", "", {"dealer_seat": 1, "seats": (0, 2, 3)}, 150),
    ],
)
def test_open_matters_are_refused_until_accepted(build, matter, stacks, moves, fields, pot):
    request = build(stacks, moves, **fields)
    assert parse("decide", request) == {"status": "illegal", "reason": matter}
    assert zoo.parser(rules={matter: "accept"})("decide", request)["pot"] == pot


def with_each_value_replaced(value, junk):
    yield junk
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            for replacement in with_each_value_replaced(value[key], junk):
                changed = copy.copy(value)
                changed[key] = replacement
                yield changed


@pytest.mark.parametrize("open_matters", ["accept", "reject"])
@pytest.mark.parametrize(
    "game", [{}, {"game_type": "plo4", "game_type_code": "plo4", "game_mode_code": "spin", "bb_ante": 100}]
)
def test_no_json_value_makes_it_raise(build, open_matters, game):
    answer = zoo.parser(rules=dict.fromkeys(OPEN_MATTERS, open_matters))
    request = build("D D* D D", "r400 c c c flop", straddle=True, post_seats=[], small_blind=50, **game)
    numbers = [True, -1, 0, 1.5, 10**400, float("inf"), float("nan")]
    for junk in [*numbers, None, "", "A", "1e999", "9" * 5000, "\u00df", [], [[]], {}, {"action": {}}]:
        for broken, op in itertools.product(with_each_value_replaced(request, junk), ("decide", "settle")):
            assert answer(op, broken)["status"] in ("ok", "illegal", "unsupported")
