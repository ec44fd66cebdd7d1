"""Counting wrong answers by their cause."""

from __future__ import annotations

from misdeal.checking.traits import safe_cause_of
from misdeal.model.cause import Cause
from misdeal.model.outcome import Mismatch, Outcome
from misdeal.targets.base import to_bytes
from misdeal_strategies.writing import Draft


def collect(mismatches: dict[Cause, Mismatch], outcome: Outcome) -> None:
    case, length = outcome.case, len(to_bytes(outcome.case.request))
    for difference in outcome.differences:
        cause = safe_cause_of(case, difference.symptom)
        draft = Draft(case.op, case.request)
        mismatch = Mismatch(cause, draft, outcome.answer, difference, length)
        if (earlier := mismatches.get(cause)) is not None:
            shortest = min(earlier, mismatch, key=lambda each: (each.answer.hasty, each.length))
            mismatch = shortest._replace(seen=earlier.seen + 1)
        mismatches[cause] = mismatch


def mismatches_in(outcome: Outcome) -> list[Mismatch]:
    found: dict[Cause, Mismatch] = {}
    collect(found, outcome)
    return list(found.values())
