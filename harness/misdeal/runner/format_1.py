"""Resemblance as a format 1 baseline means it.

Such a baseline lists a bug by its smallest case alone. It excused a mismatch that shrinks to its like,
or that follows from one earlier in the same hand, and it must go on doing so. An update writes those other
forms down, and from then on nothing is shrunk to decide whether a run passes.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from misdeal.checking.examiner import Examiner
from misdeal.checking.mismatches import mismatches_in
from misdeal.errors import surviving
from misdeal.gate.excuses import Excuse
from misdeal.gate.resemblance import Likenesses
from misdeal.model.cause import Cause
from misdeal.model.outcome import Mismatch, Outcome
from misdeal.runner.batches import Tally
from misdeal.triage import trace_back
from misdeal_oracles.symptoms import Symptom

# Its own, so that the run's shrinking budget cannot change the outcome.
_CALLS = 1000
# By then the run has failed, and further requests would buy nothing.
_MOST_FAILURES = 3


class Tracer:
    def __init__(self, examiner: Examiner, likenesses: Likenesses) -> None:
        self._examiner, self._likenesses = examiner, likenesses
        self._failures: Counter[Symptom] = Counter()
        #: For an entry and a symptom, the traits that all the mismatches traced to it have had.
        self.shared: dict[tuple[str, Symptom], frozenset[str]] = {}

    def sift(self, tally: Tally, *, asking: bool) -> Iterator[Mismatch]:
        """Takes those that are excused out of the tally's mismatches."""
        for mismatch in sorted(tally.mismatches.values(), key=lambda each: each.length):
            if self.resembles(mismatch, asking=asking):
                tally.excuses[Excuse.RESEMBLANCE] += mismatch.seen
                yield tally.mismatches.pop(mismatch.cause)

    def untraced(self, outcome: Outcome) -> Outcome:
        """With only the differences that are not excused."""
        left = [each.difference for each in mismatches_in(outcome) if not self.resembles(each)]
        return outcome._replace(differences=left)

    def resembles(self, mismatch: Mismatch, *, asking: bool = True) -> bool:
        symptom, traits = mismatch.cause
        if self._likenesses.resembled_by(mismatch.cause):
            return True
        if not asking:
            return self._likenesses.has(symptom)
        name = None
        if self._failures[symptom] < _MOST_FAILURES:
            with surviving():
                name = trace_back(self._examiner, mismatch, self._likenesses.resembled, calls=_CALLS)
        if name is None:
            self._failures[symptom] += 1
            return False
        shared = self.shared[name, symptom] = traits & self.shared.get((name, symptom), traits)
        self._likenesses.add(Cause(symptom, shared), name)
        return True
