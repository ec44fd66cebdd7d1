"""Trying candidates within a budget, and keeping the smallest that still fails."""

import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from misdeal.shrinking.order import size_of
from misdeal.text.json_writing import to_bytes
from misdeal_strategies import Case
from misdeal_strategies.fitting import fitted
from misdeal_strategies.hands import ruled
from misdeal_strategies.scope import Scope
from misdeal_strategies.writing import Draft

T = TypeVar("T")


class OutOfBudget(Exception):
    """Ends a search early."""


@dataclass(frozen=True, kw_only=True)
class Terms:
    """What a search may try, and how much."""

    scope: Scope
    calls: int
    seconds: float | None = None
    has_room: Callable[[], bool] = lambda: True
    may_become_legal: bool = False
    """A crash may outlive the rule that its request breaks. A wrong verdict does not."""
    ahead: int = 1
    """How many candidates `announce` hears of before they are tried, so that a service can start on them."""
    announce: Callable[[list[Case]], None] = lambda cases: None


class Search:
    def __init__(
        self,
        start: Case,
        still_fails: Callable[[Case], bool],
        terms: Terms,
        on_smaller: Callable[[Case], None],
    ) -> None:
        self.rules = terms.scope.rules
        self.best, self._best_size = start, size_of(start)
        self._still_fails, self._terms, self._on_smaller = still_fails, terms, on_smaller
        self._calls_left = terms.calls
        self._deadline = None if terms.seconds is None else time.monotonic() + terms.seconds
        self._fails: dict[bytes, bool] = {}
        #: Different edits often come to the same request.
        self._too_large: set[bytes] = set()

    def first_to_improve(self, drafts: Iterable[tuple[T, Draft]]) -> T | None:
        """The label of the first draft that is smaller than the best so far and fails. It is now the best."""
        best, most = self.best, self._terms.ahead
        worth = (
            (label, case) for label, draft in drafts if (case := self._worth_trying(draft, smaller=True))
        )
        ahead: deque[tuple[T, Case]] = deque()
        while True:
            fresh = list(islice(worth, max(1, min(most, self._calls_left)) - len(ahead)))
            if most > 1:
                self._terms.announce([case for _, case in fresh])
            ahead += fresh
            if not ahead:
                return None
            label, case = ahead.popleft()
            if self._try(case) and self.best is not best:
                return label

    def fails(self, draft: Draft) -> bool:
        if (case := self._worth_trying(draft, smaller=False)) is None:
            return self._fails[to_bytes(tuple(draft))]
        return self._try(case)

    def _worth_trying(self, draft: Draft, *, smaller: bool) -> Case | None:
        key = to_bytes(tuple(draft))
        if key in self._fails or (smaller and key in self._too_large):
            return None
        self._check_budget()
        case = fitted(ruled(draft, self.rules), self._terms.scope)
        if case is None or not self._could_fail(case):
            self._fails[key] = False
            return None
        if smaller and size_of(case) >= self._best_size:
            self._too_large.add(key)
            return None
        return case

    def _try(self, case: Case) -> bool:
        key = to_bytes((case.op, case.request))
        if key in self._fails:
            return self._fails[key]
        self._check_budget()
        self._calls_left -= 1
        self._fails[key] = self._still_fails(case)
        if self._fails[key] and (size := size_of(case)) < self._best_size:
            self.best, self._best_size = case, size
            self._on_smaller(case)
        return self._fails[key]

    def _check_budget(self) -> None:
        is_late = self._deadline is not None and time.monotonic() > self._deadline
        if self._calls_left <= 0 or is_late or not self._terms.has_room():
            raise OutOfBudget

    def _could_fail(self, case: Case) -> bool:
        """Whether a candidate is ruled on as the best is. If not, the dear predicate need not be asked."""
        ruling, best = case.ruling, self.best.ruling
        if self._terms.may_become_legal and ruling.status == "ok":
            return True
        return (ruling.status, ruling.reason) == (best.status, best.reason)
