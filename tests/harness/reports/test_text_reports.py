import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from harness.explaining.hands import ODD_CHIP, SHORT_ALL_IN, cases, damaged, finding, request, seeded
from harness.reports.runs import MISSED, full, hostile, passing
from misdeal.reports import html, junit, markdown, terminal

KNOWN = finding(SHORT_ALL_IN, {"status": "illegal"}, known=True)
every_format = pytest.mark.parametrize("render", [junit.render, markdown.render, html.render])


@every_format
def test_everything_in_a_run_is_shown(render):
    text = render(full())
    ids = ("min_raise-new", "min_raise-old", "a-dispute", "a-departure", "twin", "mended", "elsewhere")
    for words in (
        *ids,
        "flaky",
        "Settling was not tested.",
        "misdeal replay min_raise-new",
        "425 + 200 = 625",
    ):
        assert words in text


@every_format
@pytest.mark.parametrize(
    "report", [passing(error="tested nothing"), passing(error="it went away", findings=[KNOWN])]
)
def test_a_run_with_a_problem_is_never_a_pass(render, report):
    text = render(report)
    assert report.problem in text
    assert "Passed" not in text


@every_format
def test_hostile_text_cannot_drive_a_log_that_prints_the_report(render):
    for line in render(hostile()).encode().decode().split("\n"):
        assert line.isprintable()
        assert not line.lstrip().startswith("::")
        assert not re.search(r"##\w*\[", line)


@pytest.mark.parametrize(
    ("report", "totals"),
    [
        (passing(), (1, 0, 0, 0)),
        (passing(error="tested nothing"), (1, 0, 1, 0)),
        (passing(findings=[KNOWN], saved={"case-1": "failed", "twin": "failed"}), (3, 0, 0, 2)),
        (full(), (9, 3, 0, 4)),
        (hostile(), (5, 4, 1, 0)),
    ],
)
def test_junit_fails_exactly_when_the_run_does(report, totals):
    root = ElementTree.fromstring(junit.render(report).encode())
    suite = root.find("testsuite")
    assert tuple(int(suite.get(name)) for name in ("tests", "failures", "errors", "skipped")) == totals
    # The schema that Jenkins uses allows no others on the root.
    assert root.attrib.keys() <= {"name", "time", "tests", "failures", "errors"}
    assert bool(totals[1] + totals[2]) == bool(report.exit_code)


def test_hostile_text_is_only_ever_code_in_markdown():
    tokens = MarkdownIt("commonmark").enable("table").parse(markdown.render(hostile()))
    for token in (inner for block in tokens for inner in block.children or [block]):
        assert token.type not in ("link_open", "image", "html_inline")
        assert token.type in ("fence", "code_inline") or not re.search("owned|heading|boo", token.content)


def test_markdown_stays_within_what_a_job_page_takes():
    text = markdown.render(passing(findings=[finding(SHORT_ALL_IN, {"status": "illegal"})] * 200))
    assert len(text) < 100_000
    assert "180 more" in text


def test_markdown_lists_only_wholly_missed_situations():
    assert (
        f"- Situations that were not reached, or only in hands that it refused: `{MISSED}`\n"
        in markdown.render(full())
    )


@seeded(30)
@given(cases, st.data())
def test_any_finding_can_be_rendered(case, data):
    wrong = finding(data.draw(damaged(case.request)), data.draw(damaged(case.ruling.verdict())), case.op)
    report = passing(findings=[wrong])
    ElementTree.fromstring(junit.render(report).encode())
    assert markdown.render(report).encode()
    assert html.render(report).encode()


def test_of_many_findings_the_terminal_cuts_short_those_seen_least():
    wrong = finding(request([900, 900], cards=0), {"status": "ok", "min_raise_to": 150})
    many = [replace(wrong, id=f"seen-{count}", count=count) for count in range(1, 15)]
    in_full = re.findall(r"FINDING seen-(\d+)", "\n".join(terminal.lines(passing(findings=many))))
    assert in_full == [str(count) for count in range(3, 15)]


def test_html_draws_100_findings_lists_1000_and_lets_no_topic_be_crowded_out():
    wrong = finding(request([900, 900], cards=0), {"status": "ok", "min_raise_to": 150})
    many = [replace(wrong, id=f"many-{number}") for number in range(1104)]
    text = html.render(passing(findings=[*many, replace(wrong, id="lone", topic="order")]))
    assert (text.count("<article"), 'id="lone"' in text) == (100, True)
    assert len(set(re.findall(r"many-\d+", text))) == 99 + 1000
    assert "and 5 more" in text


def test_in_junit_a_saved_case_that_fails_for_a_known_cause_is_no_failure_beside_a_new_finding():
    new = finding(SHORT_ALL_IN, {"status": "illegal"}, id="new", saved_cases=["fresh"])
    findings = [new, replace(KNOWN, saved_cases=["old"])]
    root = ElementTree.fromstring(
        junit.render(passing(findings=findings, saved={"old": "failed", "fresh": "failed"}))
    )
    assert [case.get("name") for case in root.findall(".//failure/..")] == ["new", "fresh"]


def test_what_costs_chips_is_given_in_full_however_seldom_it_was_seen():
    minimum, payout = {"status": "ok", "min_raise_to": 550}, {"status": "ok", "stacks": {"1": 151, "2": 1250}}
    common = [finding(SHORT_ALL_IN, minimum, id=f"min_raise-{place}", count=9) for place in range(12)]
    rare = finding(ODD_CHIP, payout, "settle", id="side_pots-rare", symptom="payout:total")
    assert any("FINDING side_pots-rare" in line for line in terminal.lines(passing(findings=[rare, *common])))
