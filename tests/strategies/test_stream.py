import random
from collections import Counter
from functools import cache
from itertools import islice

import pytest

import zoo
from misdeal_oracles import Rules
from misdeal_oracles.comparing import differences
from misdeal_oracles.reference import REFERENCE
from misdeal_oracles.rules import HOUSE_RULES, OPEN_MATTERS
from misdeal_strategies.features import FEATURES, features_of
from misdeal_strategies.situations.names import SITUATIONS
from misdeal_strategies.stream import Mix, Stream, cells_of


@cache
def cases(count, seed="test", **mix):
    return [case for case, _ in islice(Stream(seed, Mix(**mix)), count)]


@pytest.mark.parametrize("seed", range(12))
def test_an_independent_parser_is_never_accused_whatever_its_rules(seed):
    chance = random.Random(seed)
    house = {name: chance.choice(values) for name, values in HOUSE_RULES.items()} if seed else {}
    decided = {matter: chance.choice(["accept", "reject"]) for matter in OPEN_MATTERS}
    if seed == 1:
        decided = dict.fromkeys(OPEN_MATTERS, "accept")
    rules = Rules(**house, **(decided if seed % 2 else {}))
    parser = zoo.parser(rules=house | decided)
    for op, request, ruling in cases(600, str(seed), rules=rules, every_decision=seed % 3 == 0):
        # Legal cases are ruled on from the hand as it was played, which must be what the request says.
        assert REFERENCE.judge(op, request, rules, for_target=True).verdict() == ruling.verdict()
        assert differences(ruling, parser(op, request)) == []


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("no_minimum", "below_minimum"),
        ("any_allin_reopens", "not_reopened"),
        ("overbet_cut_to_stack", "over_stack"),
        ("early_board_accepted", "board_too_early"),
        ("duplicate_card_accepted", "duplicate_card"),
    ],
)
def test_an_illegal_case_is_wrong_in_one_way_only(fault, reason):
    lenient = zoo.parser([fault])
    statuses = [
        lenient(op, request)["status"] for op, request, ruling in cases(1500) if ruling.reason == reason
    ]
    assert set(statuses) == {"ok"}


def test_a_short_run_reaches_every_situation_and_few_cases_are_open():
    drawn = [pair for batch in range(24) for pair in islice(Stream(str(batch), Mix()), 250)]
    assert {situation for _, cells in drawn for situation in cells.situations} == set(SITUATIONS)
    assert all(cells == cells_of(case) for case, cells in drawn[:500])
    assert Counter(case.ruling.status for case, _ in drawn)["open"] < 0.03 * len(drawn)


def test_accepted_posts_meet_short_blinds_and_wrong_moves():
    posted = [
        ruling
        for _, _, ruling in cases(2000, rules=Rules(posts="accept"))
        if ruling.hand and ruling.hand.table.post_seats
    ]
    assert {"below_minimum", "not_reopened"} <= {ruling.reason for ruling in posted}
    tables = [ruling.hand.table for ruling in posted if ruling.status == "ok"]
    assert any(
        max(table.stacks[table.sb_seat], table.stacks[table.bb_seat]) <= table.ante for table in tables
    )


def test_every_table_size_and_the_extreme_blinds_come_up():
    tables = [case.ruling.hand.table for case in cases(2500) if case.ruling.status == "ok"]
    assert {len(table.seats) for table in tables} == set(range(2, 10))
    assert {2, 10_000_000} <= {table.big_blind for table in tables}


@pytest.mark.parametrize("feature", FEATURES)
def test_a_feature_comes_up_unless_it_is_left_out(feature):
    assert any(feature in features_of(*case[1:]) for case in cases(400))
    for rules in (Rules(), Rules().permissive()):
        drawn = cases(200, rules=rules, without=frozenset({feature}))
        assert not any(feature in features_of(*case[1:]) for case in drawn)
