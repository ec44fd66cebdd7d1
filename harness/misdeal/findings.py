"""Turning a failing case into a finding."""

from __future__ import annotations

from misdeal.cases import digest, expectation, without_request_id
from misdeal.diagnosis import Diagnosis
from misdeal.examining import Outcome
from misdeal.results import Finding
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
