"""Turning a failing case into a finding."""

from collections.abc import Sequence

from misdeal.checking.traits import traits_bearing_on
from misdeal.model.finding import Diagnosis, Finding
from misdeal.model.judgement import Judgement
from misdeal.model.question import Question, digest, without_request_id
from misdeal_oracles.reference import expectation
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies.writing import Draft

_LONGEST_TEXT = 4000
_OUTSIDE = {"status": "illegal", "reason": "outside_limits"}


def finding_of(
    judged: Judgement, symptom: Symptom, diagnosis: Diagnosis, after: Sequence[Draft] = ()
) -> Finding:
    outcome = judged.outcome
    op, request, ruling = outcome.case
    rules = ruling.rules
    earlier = [Question(op=each.op, request=without_request_id(each.request)) for each in after]
    name = f"{diagnosis.topic}-{digest(op, request, rules, earlier)}"
    if isinstance(request, dict):
        request = {"request_id": name, **without_request_id(request)}
    actual = dict(outcome.answer.verdict)
    if isinstance(actual.get("reason"), str):
        actual["reason"] = actual["reason"][:_LONGEST_TEXT]
    difference = outcome.difference(symptom)
    broken = str(difference.actual)[:_LONGEST_TEXT] if difference and symptom.what == "invariant" else ""
    return Finding(
        id=name,
        topic=diagnosis.topic,
        symptom=symptom,
        op=op,
        request=request,
        expected=_OUTSIDE if symptom.what == "outside" else expectation(ruling),
        actual=actual,
        rules=rules,
        sent=outcome.answer.sent,
        stderr=outcome.answer.stderr[-_LONGEST_TEXT:],
        traits=sorted(traits_bearing_on(outcome.case, symptom)),
        note=diagnosis.note,
        refused_entry=diagnosis.entry,
        instead=diagnosis.instead,
        assertion=broken,
        after=earlier,
        known=not judged.faults,
        result="new" if judged.is_accepted else judged.result,
        old_answer=judged.old_answer,
        was_wrong=sorted(judged.precedent.wrong) if judged.precedent else [],
    )
