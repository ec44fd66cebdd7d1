"""An answer held against the reference, and a wrong one as it is counted with its like."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from misdeal.model.answer import Answer
from misdeal.model.cause import Cause
from misdeal_oracles import Rules
from misdeal_oracles.comparing import Difference, every_difference
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies import Case
from misdeal_strategies.hands import ruled
from misdeal_strategies.writing import Draft


class Outcome(NamedTuple):
    case: Case
    answer: Answer
    differences: list[Difference]

    @property
    def answered(self) -> bool:
        """Whether the target gave a verdict at all, right or wrong."""
        return self.answer.status in ("ok", "illegal", "unsupported")

    @property
    def skipped(self) -> bool:
        return self.answer.status == "unsupported"

    def difference(self, symptom: Symptom | None, *, however_deep: bool = False) -> Difference | None:
        """With `however_deep`, also one that seems to follow from another."""
        deep = every_difference(self.case.ruling, self.answer.verdict) if however_deep else ()
        return next((each for each in (*self.differences, *deep) if each.symptom == symptom), None)


class Mismatch(NamedTuple):
    """The shortest of `seen` cases with one cause. It has no ruling, and so is cheap to send to a process."""

    cause: Cause
    draft: Draft
    answer: Answer
    difference: Difference
    length: int
    seen: int = 1

    @property
    def symptom(self) -> Symptom:
        return self.cause.symptom

    def outcome(self, rules: Rules) -> Outcome:
        return Outcome(ruled(self.draft, rules), self.answer, [self.difference])


class Observed(NamedTuple):
    """One answer of a run, right or wrong. It is as cheap to send as a `Mismatch`."""

    draft: Draft
    answer: Answer
    differences: Sequence[Difference] = ()
    unexcused: Sequence[Mismatch] = ()
    is_open: bool = False
    before: Sequence[Draft] = ()
    """What the same target was asked just before, oldest first."""
    needs: Sequence[Draft] = ()
    """For a saved case, the requests that it was saved with."""
