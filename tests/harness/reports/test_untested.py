"""A run says what it did not test."""

import re
from collections import Counter
from dataclasses import replace

import pytest

import misdeal
import zoo
from misdeal.reports import html, json, junit, markdown, terminal
from misdeal.reports.untested import missed, untested
from misdeal_strategies.limits import Limits
from shorthand import fuzz_function, fuzz_zoo


def without_pots(op, request):
    verdict = zoo.parser()(op, request) if op == "decide" else {"status": "unsupported"}
    return {name: value for name, value in verdict.items() if name != "pots"}


def test_every_report_of_a_pass_lists_the_gaps_and_the_saved_cases_add_up():
    report = misdeal.fuzz(py=without_pots, seed=1, cases=20, rules={"free_fold": "reject"})
    gaps = untested(report)
    assert report.exit_code == 0
    assert gaps["Fields that no answer gave"] == ["decide.pots"]
    assert gaps["Features that the target never answered"] == ["settle"]
    assert "plo4" in gaps["Games that were not sent"]
    assert {"posts", "free_fold"} & set(gaps["Open matters, where either answer passes"]) == {"posts"}
    assert "won with the wheel" not in gaps.get("Situations that were not reached", [])
    # Most of the bundled payouts are skipped, and that calls for no advice on what to generate.
    assert not any("The target skipped" in note for note in report.notes)

    assert sum(report.skip_reasons.values()) == report.skipped
    assert f"{len(report.saved)} of them come with misdeal." in " ".join(terminal.lines(report))
    skipped = {name for name, result in report.saved.items() if result == "skipped"}
    assert skipped == report.saved_skipped.keys() and all(report.saved_skipped.values())
    assert sum(int(re.match(r"\d+", each)[0]) for each in gaps["Saved cases that were skipped"]) == len(
        skipped
    )
    for text in (
        "\n".join(terminal.lines(report)),
        *(each.render(report) for each in (html, json, junit, markdown)),
    ):
        assert all(title in text for title in gaps)


def test_a_replay_of_chosen_cases_lists_no_gaps_as_if_all_else_were_tested():
    assert untested(misdeal.replay("the-limper-may-not-raise-a-short-all-in", py=without_pots)) == {}
    whole = misdeal.replay(py=without_pots)
    assert "Games that were not sent" in untested(whole)
    assert any(note.startswith("Side pots were not tested") for note in whole.notes)


@pytest.mark.parametrize(("status", "is_said"), [("illegal", False), ("ok", True)])
def test_a_parser_that_refuses_every_hand_has_no_coverage(status, is_said):
    report = fuzz_function(lambda op, request: {"status": status}, cases=10, shrink_calls=0, max_findings=1)
    assert bool(report.coverage) == any("only accepts or refuses" in note for note in report.notes) == is_said


def test_a_legal_hand_that_is_refused_reaches_no_situation():
    """Were that bug in the baseline, the run would pass with no showdown tested."""

    def parser(op, request):
        return without_pots(op, request) if op == "decide" else {"status": "illegal"}

    report = fuzz_function(parser, cases=40, shrink_calls=0)
    gaps = untested(report)["Situations that were not reached, or only in hands that it refused"]
    assert "last player with chips not asked" in gaps
    assert report.coverage and not any(name.startswith("won with") for name, _ in report.coverage)
    assert "Side pots were not tested, as no answer gave pots or payouts." in report.notes


@pytest.mark.parametrize("status_only", [False, True])
@pytest.mark.parametrize("limits", [Limits(players=(2, 2)), Limits(stack_bb=(100, 100)), Limits()], ids=repr)
def test_a_run_whose_limits_leave_no_short_all_in_to_answer_claims_no_reopening(limits, status_only):
    report = fuzz_zoo(status_only=status_only, limits=limits, cases=10, replay=True)
    # A target that shows no pots is told of that in a note.
    rules = ["reopening after a short all-in", *["side pots"] * (not status_only)]
    assert untested(report).get("Rules that no hand put to the test") == (rules if limits.ranges else None)


def test_a_rule_that_a_finding_breaks_is_not_called_untested():
    report = fuzz_zoo("any_allin_reopens", cases=1, replay=True, shrink_calls=0)
    for filed_under in ("reopening", "min_raise"):
        findings = [replace(each, topic=filed_under) for each in report.findings]
        unreached = replace(report, coverage=Counter({("first raise", ""): 1}), findings=findings)
        assert untested(unreached)["Rules that no hand put to the test"] == ["side pots"]


@pytest.mark.parametrize(("least", "is_missed"), [(10, False), (0, True)])
def test_a_situation_that_needs_a_shorter_stack_than_the_limits_allow_is_no_gap(least, is_missed):
    report = fuzz_zoo(limits=Limits(stack_bb=(least, 200)), cases=1, without=frozenset({"settle"}))
    assert any(name in missed(report) for name in ("short ante", "closed to a limper")) == is_missed
