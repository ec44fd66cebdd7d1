"""A user's program: every public name and argument of the release."""

import dataclasses

import faulty
from hypothesis import Phase, find, settings

import misdeal
import misdeal_oracles
import misdeal_strategies

report = misdeal.fuzz(
    py=faulty.parse,
    config="misdeal.toml",
    rules={"free_fold": "reject"},
    corpus="elsewhere",
    baseline="baseline.json",
    timeout=10,
    seed=1,
    cases=250,
    time=100,
    workers=1,
    shard="1/1",
    without=["straddle"],
    max_findings=5,
    replay=False,
)
assert isinstance(report, misdeal.Report)
assert (report.exit_code, report.problem, report.error, report.new_findings) == (0, None, None, [])
assert (report.command, report.seed, report.shard, report.without) == ("fuzz", 1, "1/1", ["straddle"])
assert (report.cases, report.skipped, report.saved, report.fixed) == (250, 0, {}, [])
assert (report.disputes, report.departures, report.rules.free_fold) == ([], [], "reject")
assert report.target.startswith("--py") and report.seconds > 0 and report.second_opinions >= 0
assert (
    "decide.pots" in report.compared
    and report.coverage["first to act", ""]
    and isinstance(report.notes, list)
)
assert {finding.topic for finding in report.findings} == {"reopening", "min_raise", "side_pots"}
assert all(isinstance(finding, misdeal.Finding) and finding.known for finding in report.findings)

report = misdeal.fuzz(py="faulty:worse", seed=1, cases=250, replay=False, corpus="elsewhere", max_findings=1)
(finding,) = report.new_findings
assert (report.exit_code, finding.topic, finding.flaky, finding.shrunk) == (1, "order", False, True)
assert finding.replay.startswith("misdeal replay") and finding.file.endswith(f"{finding.id}.json")
assert finding.expected["status"] != finding.actual["status"] and finding.count >= 1
assert dataclasses.asdict(finding).keys() >= {"symptom", "stderr", "traits", "note"}
assert misdeal.replay(finding.file, py=faulty.worse).exit_code == 1
assert misdeal.replay(finding.id, engine="reference", corpus="elsewhere").saved == {finding.id: "passed"}

finding.known = True
report.notes = []
assert report.exit_code == 0

ruling = misdeal_oracles.judge(finding.op, finding.request, misdeal_oracles.Rules(odd_chips="first_winner"))
assert isinstance(ruling, misdeal_oracles.Ruling)
assert ruling.verdict()["status"] == ruling.status == finding.expected["status"]

first = settings(phases=[Phase.generate], database=None, derandomize=True)
for strategy, status in (
    (misdeal_strategies.decisions(), "ok"),
    (misdeal_strategies.finished_hands(), "ok"),
    (misdeal_strategies.illegal_requests(), "illegal"),
    (misdeal_strategies.open_requests(), "open"),
):
    case = find(strategy, lambda case: True, settings=first)
    assert isinstance(case, misdeal_strategies.Case) and case.ruling.status == status
assert find(misdeal_strategies.tables(), lambda table: True, settings=first)

for arguments in ({"cmd": "./nowhere"}, {"url": "nowhere"}):
    try:
        misdeal.fuzz(**arguments)
    except misdeal.MisdealError:
        continue
    raise AssertionError(arguments)
