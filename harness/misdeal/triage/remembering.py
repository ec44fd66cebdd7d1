"""Targets that remember: finding the earlier requests that bring a wrong answer back, and shrinking them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import count

from misdeal.checking.examiner import Examiner
from misdeal.model.answer import Answer
from misdeal.model.finding import Diagnosis
from misdeal.model.outcome import Mismatch, Outcome
from misdeal.shrinking.reducer import reduce
from misdeal.shrinking.search import Search
from misdeal.targets.base import Target
from misdeal.triage.group import Group
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies import Case
from misdeal_strategies.hands import ruled
from misdeal_strategies.twins import KINDS, disguised, twins_of
from misdeal_strategies.writing import Draft

_REPEATS = 3
_MOST_CALLS, _MOST_RESTARTS = 300, 60
_LONGEST_WITHOUT_RESTART = 8

Lead = Callable[[Case], Sequence[Case] | None]
"""The requests to send before a case, or None if it has none."""


class Memory:
    """A process can be started again. Anything else is sent the same hands at stakes that it has not seen."""

    def __init__(self, calls: int, seconds: float | None) -> None:
        self._calls, self._seconds = calls, seconds
        self._primes = (n for n in count(7) if all(n % d for d in range(2, int(n**0.5) + 1)))

    def fails_alone(self, examiner: Examiner, case: Case, symptom: Symptom) -> bool:
        """Without a restart it is asked twice, so that what the last request left over is its own."""
        if symptom.is_failure or type(examiner.target) is Target:
            return True
        restarts = examiner.target.can_restart
        return self._fails(examiner, [] if restarts else [case], case, symptom, restarts)

    def recalled(
        self, examiner: Examiner, mismatch: Mismatch, history: Sequence[Draft], found: Group | None
    ) -> Group | None:
        """The shortest run of requests that always brings it back, or else the one `found` before."""
        case, symptom = mismatch.outcome(examiner.rules).case, mismatch.symptom
        restarts = examiner.target.can_restart
        outline = _without_numbers(mismatch.draft)
        alike = (ruled(draft, examiner.rules) for draft in history if _without_numbers(draft) == outline)
        history = history if restarts else history[-_LONGEST_WITHOUT_RESTART:]
        earlier = [ruled(draft, examiner.rules) for draft in history]

        def brings_back(before: Sequence[Case] | None) -> bool:
            return bool(before) and self._fails(examiner, before or (), case, symptom, restarts)

        leads = _leads(examiner, case, alike, earlier, brings_back)
        lead = next((each for each in leads if all(brings_back(each(case)) for _ in range(_REPEATS))), None)
        if lead is None or any(self.fails_alone(examiner, case, symptom) for _ in range(_REPEATS - 1)):
            return None
        return found or self._shrunk(examiner, lead, mismatch.outcome(examiner.rules), symptom)

    def _shrunk(self, examiner: Examiner, lead: Lead, start: Outcome, symptom: Symptom) -> Group | None:
        case, before = start.case, list(lead(start.case) or ())
        # A restart takes long, so it is done without where a disguise shows the same.
        restarts = examiner.target.can_restart and not (
            self._fails(examiner, before, case, symptom, False)
            and not self._fails(examiner, [case], case, symptom, False)
        )
        calls = min(self._calls // (1 + len(before)), _MOST_RESTARTS if restarts else _MOST_CALLS)

        def smallest(first: Case, fails: Callable[[Case], bool]) -> Case:
            asked = _Asking(examiner, fails, start)
            search = Search(asked, start._replace(case=first), symptom, calls=calls, seconds=self._seconds)
            reduce(search)
            return search.best.case

        small = smallest(
            case,
            lambda each: (
                bool(run := lead(each)) and self._fails(examiner, run or (), each, symptom, restarts)
            ),
        )
        *rest, last = lead(small) or before
        if last is before[-1]:
            last = smallest(last, lambda each: self._fails(examiner, [*rest, each], small, symptom, restarts))
            small = smallest(
                small, lambda each: self._fails(examiner, [*rest, last], each, symptom, restarts)
            )
        for run in ([*rest, last, small], [*before, case]):
            examiner.target.restart()
            outcomes = [examiner.examine(each) for each in run]
            # A cache that cannot be emptied may hold the last one's answer, and then spoils the other's.
            for outcome in (each for each in reversed(outcomes) if each.differences):
                after = [Draft(each.op, each.request) for each in run if each is not outcome.case]
                return Group(
                    symptom=outcome.differences[0].symptom,
                    outcome=outcome,
                    diagnosis=Diagnosis("state"),
                    after=after,
                    shrunk=run[-1] is small,
                )
        return None

    def _fails(
        self, examiner: Examiner, before: Sequence[Case], case: Case, symptom: Symptom, restarts: bool
    ) -> bool:
        run = [*before, case]
        if restarts:
            examiner.target.restart()
        else:
            run = disguised(run, next(self._primes), examiner.scope)
        return [examiner.examine(each) for each in run][-1].difference(symptom) is not None


def _without_numbers(draft: Draft) -> str:
    return re.sub(r"-?\d+", "", str(draft))


def _leads(
    examiner: Examiner,
    case: Case,
    alike: Iterator[Case],
    earlier: list[Case],
    brings_back: Callable[[Sequence[Case]], bool],
) -> Iterator[Lead]:
    """A twin comes first, as it can follow the case while that shrinks.

    Those `alike` were sent before it, however long ago, and differ from it only in their numbers.
    """
    for kind in KINDS:
        for status in dict.fromkeys(twin.ruling.status for twin in twins_of(case, kind, examiner.scope)):
            yield _twin_lead(examiner, kind, status)
    if first := next(alike, None):
        yield lambda _: [first]
    yield lambda _: earlier[-1:]
    if len(earlier) > 1 and brings_back(earlier):
        needed = _fewest(earlier, brings_back)
        yield lambda _: needed


def _twin_lead(examiner: Examiner, kind: str, status: str) -> Lead:
    return lambda case: next(
        ([twin] for twin in twins_of(case, kind, examiner.scope) if twin.ruling.status == status), None
    )


def _fewest(run: list[Case], brings_back: Callable[[Sequence[Case]], bool]) -> list[Case]:
    """Leaves out halves, then quarters, and so on."""
    size, tries = len(run), 0
    while size > 1 and tries < _MOST_RESTARTS:
        size, start = -(-size // 2), 0
        while start < len(run) and tries < _MOST_RESTARTS:
            shorter, tries = run[:start] + run[start + size :], tries + 1
            run, start = (shorter, start) if brings_back(shorter) else (run, start + size)
    return run


class _Asking(Examiner):
    """Lets the shrinker work on one request of a run."""

    def __init__(self, examiner: Examiner, fails: Callable[[Case], bool], seen: Outcome) -> None:
        super().__init__(Target(examiner.target.wire), examiner.scope)
        self._fails, self._seen = fails, seen

    def ask(self, case: Case, answer: Callable[[Case], Answer]) -> Outcome:
        return Outcome(case, self._seen.answer, self._seen.differences if self._fails(case) else [])
