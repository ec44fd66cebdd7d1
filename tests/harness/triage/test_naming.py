"""A finding names its misreading where the evidence bears one out, and only there."""

import os
import random

import pytest

import zoo
from misdeal.checking.predicting import misses
from misdeal.explaining import explain, headline
from misdeal.model.answer import Answer
from misdeal.reports import terminal
from misdeal_oracles.comparing import differences
from shorthand import fuzz_function, fuzz_zoo, miscounting_the_river


def names(report):
    return sorted(finding.misreading or "unexplained" for finding in report.findings)


@pytest.mark.parametrize("status_only", [False, True], ids=["full", "status"])
@pytest.mark.parametrize(
    ("fault", "name"),
    [("any_allin_reopens", "any_all_in_reopens"), ("minimum_twice_the_bet", "minimum_is_twice_the_bet")],
)
def test_one_fault_is_named_for_a_fifth_more_requests_at_most(fault, name, status_only):
    report = fuzz_zoo(fault, status_only=status_only, cases=250)
    assert names(report) == [name]
    assert report.requests["naming"] <= 250 / 5


def test_a_finding_leads_with_the_mistake_and_counts_its_evidence():
    (finding,) = fuzz_zoo("any_allin_reopens", cases=250).findings
    assert " ".join(explain(finding)).startswith(
        "The parser reopens the betting after any all-in. "
        f"That explains all {finding.count} wrong answers, and the {finding.right_answers} right ones."
    )


def test_two_bugs_in_one_rule_come_apart():
    report = fuzz_zoo("half_raise_reopens", "big_blind_counts_as_acting", cases=2000)
    assert names(report) == ["big_blind_counts_as_acting", "half_a_raise_reopens"]


def test_what_no_misreading_explains_says_so_beside_what_one_does():
    faulty = zoo.parser(["any_allin_reopens"])

    def parser(op, request):
        verdict = faulty(op, request)
        return {**verdict, "pot": verdict["pot"] + 7} if verdict.get("street") == "river" else verdict

    report = fuzz_function(parser, cases=250)
    assert names(report) == ["any_all_in_reopens", "unexplained"]
    assert "Unexplained" in "\n".join(terminal.lines(report))


def test_a_fault_that_has_no_name_gets_none():
    assert names(fuzz_function(miscounting_the_river, cases=100)) == ["unexplained"]


@pytest.mark.parametrize("most_players", [0, 2])
def test_a_parser_that_refuses_much_for_its_own_reasons_is_given_no_name(most_players):
    right = zoo.parser(status_only=True)

    def parser(op, request):
        verdict = right(op, request)
        is_beyond = verdict["status"] == "ok" and len(request["hand"]["players"]) > most_players
        return {"status": "illegal"} if is_beyond else verdict

    assert set(names(fuzz_function(parser, cases=60, shrink_calls=20))) == {"unexplained"}


def test_a_crash_is_titled_by_its_exception_and_place():
    def parse_turn(op, request):
        verdict = zoo.parser()(op, request)
        return {}["turn"] if verdict.get("street") == "turn" else verdict

    (finding,) = fuzz_function(parse_turn, cases=100, shrink_calls=0).findings
    assert all(part in headline(finding) for part in ("KeyError", "test_naming.py"))


def test_laxness_comes_after_the_rule_bugs():
    report = fuzz_zoo("blind_seats_unchecked", "uncalled_bet_kept", cases=500)
    laxness = [finding.is_laxness for finding in report.findings]
    assert (laxness, set(laxness)) == (sorted(laxness), {False, True})


@pytest.mark.parametrize("trial", range(int(os.environ.get("MISDEAL_TRIALS", 2))))
def test_in_a_crowd_of_faults_each_name_fits_its_own_case_and_nothing_is_called_flaky(trial):
    draw = random.Random(trial)
    crowd = draw.sample(sorted(zoo.FAULTS), (4, 6, 12)[trial % 3])
    for finding in fuzz_zoo(*crowd, status_only=trial % 4 == 3, cases=250, shrink_calls=60).findings:
        assert not finding.flaky, (crowd, finding.symptom)
        if finding.misreading:
            alone = frozenset([finding.misreading])
            assert misses(alone, finding.case(), Answer.of(finding.actual), finding.rules) == []
            assert differences(finding.case().ruling, finding.actual) != []
