"""Strategies that are aimed, how their cases print, and how Hypothesis shrinks them."""

import pytest
from hypothesis import Phase, example, find, given, settings
from hypothesis.database import InMemoryExampleDatabase
from hypothesis.errors import InvalidArgument
from hypothesis.vendor.pretty import pretty

from misdeal_oracles import Rules
from misdeal_strategies import Case, cases, decisions, finished_hands, illegal_requests
from shorthand import DEEP, hand

FEW = settings(max_examples=15)


def entries(case):
    return case.request["hand"]["actions"]["entries"]


def stacks(case):
    return [player["stack"] for player in case.request["hand"]["players"]]


@FEW
@given(decisions(situation="closed to the raiser", players=3))
def test_a_short_all_in_facing_a_player_who_has_raised_is_one_line(case):
    verdict = case.ruling.verdict()
    assert (len(stacks(case)), verdict["min_raise_to"], verdict["to_call"] > 0) == (3, None, True)
    assert 0 in verdict["stacks"].values()


@FEW
@given(finished_hands(situation="three pots paid", players=(4, 5)))
def test_a_finished_hand_can_be_aimed(case):
    assert (len(case.ruling.verdict()["pots"]), len(stacks(case)) in (4, 5)) == (3, True)


@FEW
@given(illegal_requests(situation="illegal: below_minimum"))
def test_an_illegal_request_can_be_aimed(case):
    assert case.ruling.reason == "below_minimum"


@FEW
@given(decisions(limits={"big_blind": (50, 200), "stack_bb": (20, 60)}))
def test_limits_hold(case):
    blind = case.request["hand"]["big_blind"]
    assert 50 <= blind <= 200
    assert 20 * blind <= min(stacks(case)) <= max(stacks(case)) <= 60 * blind


def test_cases_gives_every_kind():
    unseen = {("decide", "ok"), ("settle", "ok"), ("decide", "illegal"), ("decide", "open")}

    def is_the_last(case):
        assert Case.of(case.op, case.request).ruling.status == case.ruling.status
        unseen.discard((case.op, case.ruling.status))
        return not unseen

    find(cases(), is_the_last, settings=settings(phases=[Phase.generate], max_examples=1000))


def test_a_misspelt_or_impossible_aim_is_refused():
    with pytest.raises(InvalidArgument, match="did you mean 'closed to the raiser'"):
        decisions(situation="closed to raiser")
    with pytest.raises(InvalidArgument, match="no number of players"):
        decisions(players=2, without=["heads_up"])


@pytest.mark.parametrize("rules", [Rules(), Rules(min_raise="double")])
@pytest.mark.parametrize("shown", [repr, pretty])
def test_a_case_prints_as_the_call_that_makes_it(shown, rules):
    case = Case.of("decide", hand([DEEP] * 3, "raise:300", 1), rules)
    again = eval(shown(case), {"Case": Case, "Rules": Rules})
    assert (again.request, again.ruling.verdict()) == (case.request, case.ruling.verdict())


def test_a_pasted_example_is_tried():
    seen = []

    @settings(phases=[Phase.explicit])
    @example(Case.of("decide", hand([DEEP] * 3, "raise:300", 1)))
    @given(cases())
    def note(case):
        seen.append(case.ruling.verdict()["min_raise_to"])

    note()
    assert seen == [500]


def test_the_example_database_brings_a_failure_back():
    database, failed = InMemoryExampleDatabase(), []

    def check(case):
        if len(stacks(case)) > 2:
            failed.append(case.request)
            raise ValueError

    for phases in ([Phase.generate], [Phase.reuse]):
        failed.append(None)
        with pytest.raises(ValueError):
            settings(database=database, derandomize=False, phases=phases)(given(decisions())(check))()
    assert failed[-1] == failed[failed.index(None, 1) - 1]
