"""Trying candidates against the target, within a budget, and keeping the smallest that fails."""

from __future__ import annotations

import time
from collections.abc import Callable

from misdeal.checking.examiner import Examiner
from misdeal.model.outcome import Outcome
from misdeal.shrinking.order import size_of
from misdeal.targets.base import to_bytes
from misdeal_oracles.names import FAILURES
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies import Case
from misdeal_strategies.hands import ruled
from misdeal_strategies.writing import Draft


class Enough(BaseException):
    """The search is over. Not an `Exception`, so that it passes through Hypothesis."""


class Search:
    def __init__(
        self,
        examiner: Examiner,
        start: Outcome,
        symptom: Symptom,
        *,
        calls: int,
        seconds: float | None = None,
        good_enough: Callable[[Case], object] = lambda case: False,
        off_limits: Callable[[Case], bool] = lambda case: False,
    ) -> None:
        self.rules = examiner.rules
        self.best = start
        self.symptom = symptom
        self.calls_left = calls
        self.ran_out = False
        self._examiner = examiner
        self._deadline = None if seconds is None else time.monotonic() + seconds
        self._good_enough = good_enough
        self._off_limits = off_limits
        self._best_size = size_of(start.case)
        self._fails: dict[bytes, bool] = {}

    def improves(self, draft: Draft) -> bool:
        """Whether `draft` is smaller than the best so far and fails, in which case it is now the best."""
        best = self.best
        return self.fails(draft, only_if_smaller=True) and self.best is not best

    def fails(self, draft: Draft, *, only_if_smaller: bool = False) -> bool:
        key = to_bytes(tuple(draft))
        if key in self._fails:
            return self._fails[key]
        if self.calls_left <= 0 or (self._deadline is not None and time.monotonic() > self._deadline):
            self.ran_out = True
            raise Enough
        case = ruled(draft, self.rules)
        if not (self._could_fail(case) and self._examiner.may_ask(case)) or self._off_limits(case):
            self._fails[key] = False
            return False
        size = size_of(case)
        if only_if_smaller and size >= self._best_size:
            return False
        self.calls_left -= 1
        outcome = self._examiner.examine(case, self.symptom)
        self._fails[key] = outcome.difference(self.symptom) is not None
        if self._fails[key] and size < self._best_size:
            self.best, self._best_size = outcome, size
            if self._good_enough(case):
                raise Enough
        return self._fails[key]

    def _could_fail(self, case: Case) -> bool:
        """The reference is cheap and the target is not, so a candidate that cannot fail is never sent."""
        ruling, best = case.ruling, self.best.case.ruling
        if self.symptom.what in (*FAILURES, "departure", "dispute") and ruling.status == "ok":
            return True
        return (ruling.status, ruling.reason) == (best.status, best.reason)
