"""Counting wrong answers by their cause."""

from __future__ import annotations

from collections.abc import Iterable

from misdeal.checking.traits import safe_cause_of
from misdeal.model.cause import Cause
from misdeal.model.outcome import Mismatch, Outcome
from misdeal.targets.base import to_bytes
from misdeal_strategies.writing import Draft


def mismatches_in(outcome: Outcome) -> list[Mismatch]:
    case = outcome.case
    draft, length = Draft(case.op, case.request), len(to_bytes(case.request))
    return [
        Mismatch(safe_cause_of(case, each.symptom), draft, outcome.answer, each, length)
        for each in outcome.differences
    ]


def collect(by_cause: dict[Cause, Mismatch], mismatches: Iterable[Mismatch]) -> None:
    for mismatch in mismatches:
        if (earlier := by_cause.get(mismatch.cause)) is not None:
            shortest = min(earlier, mismatch, key=lambda each: (each.answer.hasty, each.length))
            mismatch = shortest._replace(seen=earlier.seen + 1)
        by_cause[mismatch.cause] = mismatch
