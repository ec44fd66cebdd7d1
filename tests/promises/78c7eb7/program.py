"""A user's program: the public names and arguments that this release added."""

import faulty
from hypothesis import Phase, find, settings

import misdeal
import misdeal_strategies
from misdeal.engine import Game, Refused, Unsupported, drive
from misdeal.stateful import engine_machine


def has_a_status(case, verdict):
    assert verdict["status"] in ("ok", "illegal"), case


run = {"seed": 1, "cases": 120, "replay": False, "corpus": "elsewhere"}
report = misdeal.fuzz(
    py=faulty.parse,
    against=faulty.miscounting(faulty.named),
    exact=True,
    limits={"players": [2, 6]},
    max_requests=2000,
    concurrency=1,
    wait=0,
    illegal_on=[ValueError],
    invariant=has_a_status,
    generator="steered",
    game="nlhe",
    with_=[],
    **run,
)
assert (report.exit_code, report.problem, report.new_findings, report.outage) == (0, None, [], False)
assert report.against.startswith("py:") and report.exact and report.games == ["nlhe"]
assert report.recorded and sum(report.excused.values()) and sum(report.requests.values()) <= 2000
assert (report.max_requests, report.limits, report.unchecked) == (2000, "players 2 to 6", [])
assert {finding.misreading for finding in report.findings} >= {"no_minimum", None}

assert misdeal.fuzz(**run).exit_code == 0
report = misdeal.fuzz(py="faulty:worse", max_findings=1, **run)
(finding, *_) = report.new_findings
assert (report.exit_code, finding.after, finding.assertion) == (1, [], "")
word = finding.replay.split()[-1]
assert word.startswith("case1.") and misdeal.replay(word, py=faulty.worse).exit_code == 1

first = settings(phases=[Phase.generate], database=None, derandomize=True)
case = find(misdeal_strategies.cases(without=["settle"]), lambda case: True, settings=first)
misdeal.assert_verdict(case, faulty.fixed(case.op, case.request))
assert find(misdeal_strategies.decisions(situation="closed to the raiser", players=3), bool, settings=first)
assert all(map(callable, (Game, Refused, Unsupported, drive, engine_machine)))
