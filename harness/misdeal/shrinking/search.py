"""Trying candidates against the target, within a budget, and keeping the smallest that fails."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeVar

from misdeal.checking.examiner import Examiner
from misdeal.model.outcome import Outcome
from misdeal.shrinking.order import size_of
from misdeal.targets.base import to_bytes
from misdeal_oracles.names import FAILURES
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies import Case
from misdeal_strategies.fitting import fitted
from misdeal_strategies.hands import ruled
from misdeal_strategies.writing import Draft

T = TypeVar("T")

_KEPT_TO_CONFIRM = 6


class Enough(Exception):
    """The search is over."""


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

    def first_to_improve(self, drafts: Iterable[tuple[T, Draft]]) -> T | None:
        """The label of the first draft that is smaller than the best so far and fails. It is now the best.

        A service is sent the next few at once, which changes only how long this takes. Under a cap it is
        not, since what is left of the cap would then depend on the concurrency.
        """
        target, best = self._examiner.target, self.best
        width = target.width if self._examiner.meter.cap is None else 1
        worth = (
            (label, case) for label, draft in drafts if (case := self._worth_asking(draft, smaller=True))
        )
        ahead: deque[tuple[T, Case]] = deque()
        while True:
            fresh = list(islice(worth, max(1, min(width, self.calls_left)) - len(ahead)))
            self._examiner.expect(case for _, case in fresh if width > 1)
            ahead += fresh
            if not ahead:
                return None
            label, case = ahead.popleft()
            if self._ask(case) and self.best is not best:
                return label

    def fails(self, draft: Draft) -> bool:
        if (case := self._worth_asking(draft, smaller=False)) is None:
            return self._fails[to_bytes(tuple(draft))]
        return self._ask(case)

    def _worth_asking(self, draft: Draft, *, smaller: bool) -> Case | None:
        key = to_bytes(tuple(draft))
        if key in self._fails:
            return None
        self._check_budget()
        case = fitted(ruled(draft, self.rules), self._examiner.scope)
        if case is None or not self._could_fail(case) or self._off_limits(case):
            self._fails[key] = False
            return None
        return None if smaller and size_of(case) >= self._best_size else case

    def _ask(self, case: Case) -> bool:
        key = to_bytes((case.op, case.request))
        if key in self._fails:
            return self._fails[key]
        self._check_budget()
        self.calls_left -= 1
        outcome = self._examiner.examine(case, self.symptom)
        self._fails[key] = outcome.difference(self.symptom) is not None
        if self._fails[key] and (size := size_of(case)) < self._best_size:
            self.best, self._best_size = outcome, size
            if self._good_enough(case):
                raise Enough
        return self._fails[key]

    def _check_budget(self) -> None:
        # Some of a cap is kept for confirming what was reached.
        spent = self.calls_left <= 0 or self._examiner.meter.left <= _KEPT_TO_CONFIRM
        if spent or (self._deadline is not None and time.monotonic() > self._deadline):
            self.ran_out = True
            raise Enough

    def _could_fail(self, case: Case) -> bool:
        """The reference is cheap and the target is not, so a candidate that cannot fail is never sent."""
        ruling, best = case.ruling, self.best.case.ruling
        if self.symptom.what in (*FAILURES, "departure", "dispute") and ruling.status == "ok":
            return True
        return (ruling.status, ruling.reason) == (best.status, best.reason)
