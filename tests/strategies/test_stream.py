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
from misdeal_strategies.situations import situations_of
from misdeal_strategies.situations.names import GAME_SITUATIONS, SITUATIONS
from misdeal_strategies.situations.reach import groups_within
from misdeal_strategies.stream import Mix, Stream, cells_of


@cache
def cases(count, seed="test", **mix):
    return [case for case, _ in islice(Stream(seed, Mix(**mix)), count)]


def stream(**mix):
    """Far more than any test needs, so that none depends on the seed. Each stops when it has its cases."""
    return (case for case, _ in islice(Stream("test", Mix(**mix)), 50_000))


def unseen(wanted, seen):
    """Those of `wanted` that never come. `seen` is read no further than it takes."""
    missing = set(wanted)
    for each in seen:
        missing.discard(each)
        if not missing:
            break
    return missing


@pytest.mark.parametrize("seed", range(8))
def test_an_independent_parser_is_never_accused_whatever_its_rules(seed):
    chance = random.Random(seed)
    house = {name: chance.choice(values) for name, values in HOUSE_RULES.items()} if seed else {}
    decided = {matter: chance.choice(["accept", "reject"]) for matter in OPEN_MATTERS}
    if seed == 1:
        decided = dict.fromkeys(OPEN_MATTERS, "accept")
    rules = Rules(**house, **(decided if seed % 2 else {}))
    parser = zoo.parser(rules=house | decided)
    for op, request, ruling in cases(250, str(seed), rules=rules, every_decision=seed % 3 == 0):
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
    wrong = islice((case for case in cases(1000) if case.ruling.reason == reason), 15)
    statuses = [lenient(op, request)["status"] for op, request, _ in wrong]
    assert set(statuses) == {"ok"}


def test_a_short_run_reaches_every_situation():
    drawn = (pair for batch in range(80) for pair in islice(Stream(str(batch), Mix()), 250))
    assert unseen(SITUATIONS, (name for _, cells in drawn for name in cells.situations)) == set()


def test_a_case_comes_with_its_own_cells_and_few_are_open():
    assert all(cells == cells_of(case) for case, cells in islice(Stream("test", Mix()), 300))
    assert Counter(case.ruling.status for case in cases(1000))["open"] < 30


def test_accepted_posts_meet_short_blinds_and_wrong_moves():
    def what_meets_a_post():
        for _, _, ruling in stream(rules=Rules(posts="accept")):
            if ruling.hand and (table := ruling.hand.table).post_seats:
                is_short = max(table.stacks[table.sb_seat], table.stacks[table.bb_seat]) <= table.ante
                yield ruling.reason or ("short blinds" if is_short else "")

    assert unseen({"below_minimum", "not_reopened", "short blinds"}, what_meets_a_post()) == set()


def tables(**mix):
    return (
        case.ruling.hand.table
        for case in stream(without=frozenset({"illegal", "open"}), **mix)
        if case.ruling.hand
    )


def test_every_table_size_and_the_extreme_blinds_come_up():
    assert unseen(range(2, 10), (len(table.seats) for table in tables())) == set()
    assert unseen({2, 10_000_000}, (table.big_blind for table in tables())) == set()


def test_accepted_matters_are_played_at_their_bounds():
    oversize, odd = Rules(oversize="accept"), Rules(odd_blinds="accept")
    assert any(len(table.seats) == 10 for table in tables(rules=oversize))
    assert any(table.small_blind == table.big_blind for table in tables(rules=odd))
    assert any(table.big_blind == 1 for table in tables(rules=odd))


def test_every_reason_that_the_rules_leave_is_sent():
    rules = Rules(unanswerable_raise="accept", underraise="lifted")
    reasons = set(groups_within((), rules=rules)["illegal"])
    assert ("illegal: no_opponent" in reasons, "illegal: below_minimum" in reasons) == (True, False)

    def sent():
        for _, _, ruling in stream(rules=rules, wrong_forms=3, wrong_moves=3):
            if ruling.status == "illegal":
                assert f"illegal: {ruling.reason}" in reasons
                yield f"illegal: {ruling.reason}"

    assert unseen(reasons, sent()) == set()


@pytest.mark.parametrize("name", ["bomb", "aof", "plo4", "shortdeck", "bb_ante"])
def test_each_games_own_situations_are_reached(name):
    drawn = stream(options=(name,)) if name == "bb_ante" else stream(games=(name,))
    assert (
        unseen(GAME_SITUATIONS[name], (each for case in drawn for each in situations_of(case.ruling)))
        == set()
    )


@pytest.mark.parametrize("feature", FEATURES)
def test_a_feature_comes_up_unless_it_is_left_out(feature):
    assert any(feature in features_of(*case[1:]) for case in cases(1000))
    for rules in (Rules(), Rules().permissive()):
        drawn = cases(70, rules=rules, without=frozenset({feature}))
        assert not any(feature in features_of(*case[1:]) for case in drawn)
