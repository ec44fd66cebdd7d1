"""Following one mismatch to a smaller or an earlier one, until it is recognised."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from misdeal.checking.examiner import Examiner
from misdeal.model.outcome import Mismatch
from misdeal.shrinking.reducer import polish, reduce
from misdeal.shrinking.search import Search
from misdeal.triage.diagnosis import earlier_fault
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies import Case

_MOST_STEPS_BACK = 4


def trace_back(
    examiner: Examiner, mismatch: Mismatch, recognised: Callable[[Symptom, Case], str | None], *, calls: int
) -> str | None:
    """The first name that `recognised` gives on the way."""
    outcome, symptom = mismatch.outcome(examiner.rules), mismatch.symptom
    for _ in range(_MOST_STEPS_BACK + 1):
        if name := recognised(symptom, outcome.case):
            return name
        search = Search(examiner, outcome, symptom, calls=calls, good_enough=partial(recognised, symptom))
        reduce(search)
        if name := recognised(symptom, search.best.case):
            return name
        if (earlier := earlier_fault(examiner, search.best, symptom)) is None:
            polish(search)
            return recognised(symptom, search.best.case)
        outcome, symptom = earlier
    return None
