"""A wrong answer in a form that can be sent between processes, and counted with its like."""

from __future__ import annotations

from dataclasses import dataclass

from misdeal.causes import Cause, safe_cause_of
from misdeal.examining import Outcome
from misdeal.targets.base import to_bytes
from misdeal_oracles import Rules
from misdeal_oracles.comparing import Difference
from misdeal_oracles.verdicts import Verdict
from misdeal_strategies.hands import ruled
from misdeal_strategies.writing import Draft


@dataclass
class Mismatch:
    """The shortest of `count` cases that went wrong in the same way, amid the same traits."""

    cause: Cause
    draft: Draft
    verdict: Verdict
    difference: Difference
    length: int
    hasty: bool
    count: int = 1

    def outcome(self, rules: Rules) -> Outcome:
        return Outcome(ruled(self.draft, rules), self.verdict, [self.difference])


def collect(mismatches: dict[Cause, Mismatch], outcome: Outcome) -> None:
    case, length = outcome.case, len(to_bytes(outcome.case.request))
    for difference in outcome.differences:
        cause = safe_cause_of(case, difference.symptom)
        draft = Draft(case.op, case.request)
        mismatch = Mismatch(cause, draft, outcome.verdict, difference, length, outcome.hasty)
        if (earlier := mismatches.get(cause)) is not None:
            mismatch = min(earlier, mismatch, key=lambda each: (each.hasty, each.length))
            mismatch.count = earlier.count + 1
        mismatches[cause] = mismatch


def mismatches_in(outcome: Outcome) -> list[Mismatch]:
    found: dict[Cause, Mismatch] = {}
    collect(found, outcome)
    return list(found.values())
