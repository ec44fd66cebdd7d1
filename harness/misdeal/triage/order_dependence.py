"""Targets that remember: finding the earlier requests that bring a wrong answer back, and shrinking them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from misdeal.checking.examiner import OracleExaminer
from misdeal.model.finding import Diagnosis
from misdeal.model.judgement import Judgement
from misdeal.shrinking.reducer import shrink
from misdeal.triage.groups import Group
from misdeal.triage.mistake import Mistake
from misdeal.triage.retesting import Retests
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies import Case
from misdeal_strategies.hands import ruled
from misdeal_strategies.scope import Scope
from misdeal_strategies.twins import KINDS, disguised, twins_of
from misdeal_strategies.writing import Draft

_REPEATS = 3
_MOST_CALLS, _MOST_RESTARTS = 300, 60
_LONGEST_WITHOUT_RESTART = 8

Lead = Callable[[Case], Sequence[Case]]
"""The requests to send before a case, if it has any."""


class OrderDependence:
    """Asks from a clean slate: a process is restarted, and any other target gets new stakes."""

    def __init__(self) -> None:
        self._primes = (n for n in count(7) if all(n % d for d in range(2, int(n**0.5) + 1)))

    def fails_alone(self, retests: Retests, case: Case, symptom: Symptom) -> bool:
        """Whether a case fails with no other before it. Without a restart, it is sent twice over."""
        if symptom.is_failure or isinstance(retests.examiner, OracleExaminer):
            return True
        restarts = retests.examiner.target.can_restart
        return self._fails(retests, [case] if restarts else [case, case], symptom, restarts)

    def recalled(
        self, retests: Retests, wrong: Judgement, symptom: Symptom, found: Group | None
    ) -> Group | None:
        """A group with the fewest requests that always bring a mistake back, or the one `found` before."""
        case, scope, restarts = wrong.case, retests.examiner.scope, retests.examiner.target.can_restart
        outline = _without_numbers(Draft(case.op, case.request))
        alike = (ruled(draft, scope.rules) for draft in wrong.earlier if _without_numbers(draft) == outline)
        history = wrong.earlier if restarts else wrong.earlier[-_LONGEST_WITHOUT_RESTART:]
        earlier = [ruled(draft, scope.rules) for draft in history]

        def brings_back(before: Sequence[Case]) -> bool:
            return bool(before) and self._fails(retests, [*before, case], symptom, restarts)

        leads = _leads(scope, case, alike, earlier, brings_back)
        lead = next((each for each in leads if all(brings_back(each(case)) for _ in range(_REPEATS))), None)
        if lead is None or any(self.fails_alone(retests, case, symptom) for _ in range(_REPEATS - 1)):
            return None
        return found or self._shrunk(retests, lead, case, symptom)

    def _shrunk(self, retests: Retests, lead: Lead, case: Case, symptom: Symptom) -> Group | None:
        before, target = list(lead(case)), retests.examiner.target
        # A restart takes long, so it is done without where a disguise shows the same.
        restarts = target.can_restart and not (
            self._fails(retests, [*before, case], symptom, False)
            and not self._fails(retests, [case, case], symptom, False)
        )
        calls = min(retests.calls // (1 + len(before)), _MOST_RESTARTS if restarts else _MOST_CALLS)
        terms = replace(retests.terms(symptom), calls=calls, ahead=1)

        def fails_after(earlier: Sequence[Case], each: Case) -> bool:
            return bool(earlier) and self._fails(retests, [*earlier, each], symptom, restarts)

        small = shrink(case, lambda each: fails_after(lead(each), each), terms).case
        *rest, last = lead(small) or before
        if last is before[-1]:
            last = shrink(last, lambda each: fails_after([*rest, each], small), terms).case
            small = shrink(small, lambda each: fails_after([*rest, last], each), terms).case
        for run in ([*rest, last, small], [*before, case]):
            target.restart()
            answers = [retests.ask_again(each) for each in run]
            # A cache that cannot be emptied may hold the last one's answer, and then spoils the other's.
            for wrong in (each for each in reversed(answers) if each.faults):
                after = [Draft(each.op, each.request) for each in run if each is not wrong.case]
                mistake, state = Mistake(wrong, wrong.faults[0]), Diagnosis("state")
                return Group(mistake=mistake, diagnosis=state, after=after, shrunk=run[-1] is small)
        return None

    def _fails(self, retests: Retests, run: Sequence[Case], symptom: Symptom, restarts: bool) -> bool:
        if restarts:
            retests.examiner.target.restart()
        else:
            run = disguised(run, next(self._primes), retests.examiner.scope)
        return [retests.ask_again(each) for each in run][-1].fault(symptom) is not None


def _without_numbers(draft: Draft) -> str:
    return re.sub(r"-?\d+", "", str(draft))


def _leads(
    scope: Scope,
    case: Case,
    alike: Iterator[Case],
    earlier: list[Case],
    brings_back: Callable[[Sequence[Case]], bool],
) -> Iterator[Lead]:
    """What to try sending before a case. A twin comes first, as it can follow the case while that shrinks.

    Those `alike` were sent before it, however long ago, and differ from it only in their numbers.
    """
    for kind in KINDS:
        for status in dict.fromkeys(twin.ruling.status for twin in twins_of(case, kind, scope)):
            yield partial(_twin, scope, kind, status)
    if first := next(alike, None):
        yield lambda _: [first]
    yield lambda _: earlier[-1:]
    if len(earlier) > 1 and brings_back(earlier):
        needed = _fewest(earlier, brings_back)
        yield lambda _: needed


def _twin(scope: Scope, kind: str, status: str, case: Case) -> list[Case]:
    return [twin for twin in twins_of(case, kind, scope) if twin.ruling.status == status][:1]


def _fewest(run: list[Case], brings_back: Callable[[Sequence[Case]], bool]) -> list[Case]:
    """As few of the requests as bring the mistake back, by leaving out halves, then quarters, and so on."""
    size, tries = len(run), 0
    while size > 1 and tries < _MOST_RESTARTS:
        size, start = -(-size // 2), 0
        while start < len(run) and tries < _MOST_RESTARTS:
            shorter, tries = run[:start] + run[start + size :], tries + 1
            run, start = (shorter, start) if brings_back(shorter) else (run, start + size)
    return run
