"""Turning a failing case into a finding, and a finding into a file."""

from __future__ import annotations

import shlex
from pathlib import Path

from misdeal import corpus
from misdeal.cases import SavedCase, digest, expectation, without_request_id
from misdeal.diagnosis import Diagnosis
from misdeal.errors import MisdealError
from misdeal.examining import Outcome
from misdeal.explaining import headline
from misdeal.results import Finding, Report
from misdeal.settings import Settings
from misdeal_oracles import Rules

_LONGEST_TEXT = 4000


def finding_of(outcome: Outcome, symptom: str, diagnosis: Diagnosis, rules: Rules) -> Finding:
    op, request, ruling = outcome.case
    name = f"{diagnosis.topic}-{digest(op, request, rules)}"
    if isinstance(request, dict):
        request = {"request_id": name, **without_request_id(request)}
    actual = {key: value for key, value in outcome.verdict.items() if key not in ("stderr", "hasty")}
    if isinstance(actual.get("reason"), str):
        actual["reason"] = actual["reason"][:_LONGEST_TEXT]
    return Finding(
        id=name,
        topic=diagnosis.topic,
        symptom=symptom,
        op=op,
        request=request,
        expected=expectation(ruling),
        actual=actual,
        rules=rules,
        stderr=str(outcome.verdict.get("stderr", ""))[-_LONGEST_TEXT:],
        note=diagnosis.note,
    )


def save_findings(report: Report, settings: Settings) -> None:
    """Write each new finding to the corpus, unless it is there, and note its file and replay command.

    Known findings are not saved again: the baseline holds their cases.
    """
    # With no target, a finding is a dispute between the oracles.
    blamed, disputed = (report.new_findings, []) if report.target else ([], report.new_findings)
    try:
        for finding in blamed:
            saved = _save(finding, report, report.target, settings.corpus, corpus.REGRESSIONS)
            finding.replay = finding.replay or settings.replay_command(saved.id)
        for finding in (*disputed, *report.disputes):
            _save(finding, report, "--engine pokerkit", settings.corpus, corpus.DISPUTES)
            finding.replay = f"misdeal check {shlex.quote(str(finding.file))}"
    except MisdealError as error:
        report.error = str(error)


def _save(finding: Finding, report: Report, target: str, root: Path, folder: str) -> SavedCase:
    case = SavedCase(
        title=headline(finding),
        topic=finding.topic,
        source=f"misdeal {report.command}" + ("" if report.seed is None else f", seed {report.seed}"),
        op=finding.op,
        request=finding.request,
        expected=finding.expected,
        rules=finding.rules,
        extra={
            "found": {
                "target": target,
                "symptom": finding.symptom,
                "traits": finding.traits,
                "actual": finding.actual,
            }
        },
    )
    saved = corpus.save(root, folder, case)
    finding.file = str(saved.path)
    return saved
