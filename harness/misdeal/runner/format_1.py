"""Resemblance as a format 1 baseline means it.

Such a baseline lists a bug by its smallest case alone. It excused a mismatch that shrinks to its like,
or that follows from one earlier in the same hand, and it must go on doing so. An update writes those other
forms down, and from then on nothing is shrunk to decide whether a run passes.
"""

from __future__ import annotations

from collections import Counter
from functools import partial

from misdeal.causes import Cause
from misdeal.checking.mismatches import Mismatch
from misdeal.diagnosis import earlier_fault
from misdeal.errors import surviving
from misdeal.examining import Examiner
from misdeal.gate.resemblance import Likenesses
from misdeal.shrinking.reducer import polish, reduce
from misdeal.shrinking.search import Search

# Its own, so that the run's shrinking budget cannot change the outcome.
_CALLS = 1000
_MOST_STEPS_BACK = 4
# By then the run has failed, and further requests would buy nothing.
_MOST_FAILURES = 3


class Tracer:
    def __init__(self, examiner: Examiner, likenesses: Likenesses) -> None:
        self._examiner, self._likenesses = examiner, likenesses
        self._failures: Counter[str] = Counter()
        #: For an entry and a symptom, the traits that all the mismatches traced to it have had.
        self.shared: dict[tuple[str, str], frozenset[str]] = {}

    def resembles(self, mismatch: Mismatch, *, asking: bool = True) -> bool:
        symptom, traits = mismatch.cause
        if self._likenesses.resembled_by(mismatch.cause):
            return True
        if not asking:
            return self._likenesses.has(symptom)
        name = None
        if self._failures[symptom] < _MOST_FAILURES:
            with surviving():
                name = self._trace(mismatch)
        if name is None:
            self._failures[symptom] += 1
            return False
        shared = self.shared[name, symptom] = traits & self.shared.get((name, symptom), traits)
        self._likenesses.add(Cause(symptom, shared), name)
        return True

    def _trace(self, mismatch: Mismatch) -> str | None:
        examiner, resembled = self._examiner, self._likenesses.resembled
        outcome, symptom = mismatch.outcome(examiner.rules), mismatch.cause.symptom
        for _ in range(_MOST_STEPS_BACK + 1):
            if name := resembled(outcome.case, symptom):
                return name
            search = Search(
                examiner, outcome, symptom, calls=_CALLS, good_enough=partial(resembled, symptom=symptom)
            )
            reduce(search)
            if name := resembled(search.best.case, symptom):
                return name
            if (earlier := earlier_fault(examiner, search.best, symptom)) is None:
                polish(search)
                return resembled(search.best.case, symptom)
            outcome, symptom = earlier
        return None
