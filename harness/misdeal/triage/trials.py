"""Requests that are made to put a misreading to the test, and its smallest hand."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice, tee

from misdeal.checking.examiner import Examiner
from misdeal.checking.predicting import Names, misses, predicted
from misdeal.model.answer import Answer
from misdeal.model.outcome import Observed, Outcome
from misdeal.shrinking.reducer import reduce
from misdeal.shrinking.search import Search
from misdeal.targets.base import Target
from misdeal_oracles.comparing import differences, every_difference
from misdeal_oracles.names import Op
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies import Case
from misdeal_strategies.stream import Mix, Stream

_CANDIDATES = 1500
_OFFLINE_CALLS = 1000


class Trials:
    """It asks nobody. It knows which fields the target gives, and so what an answer can show."""

    def __init__(self, mix: Mix) -> None:
        self._mix, self._rules = mix, mix.rules
        self._fields: defaultdict[Op, set[str]] = defaultdict(set)
        stream = Stream("trials", replace(mix, without=mix.without | {"open"}))
        self._candidates: Iterator[Case] = (case for case, _ in islice(stream, _CANDIDATES))

    def note(self, seen: Observed) -> None:
        if seen.answer.status == "ok":
            self._fields[seen.draft.op].update(seen.answer.verdict)

    def answer(self, names: Names, case: Case) -> Answer | None:
        return predicted(names, case, self._rules, self._fields[case.op]) if case.op in self._fields else None

    def tell_apart(self, one: Names, other: Names, case: Case) -> bool:
        answer = self.answer(one, case)
        return bool(answer and misses(other, case, answer, self._rules) and self.answer(other, case))

    def telling(self, one: Names, other: Names) -> Iterator[Case]:
        self._candidates, own = tee(self._candidates)
        return (case for case in own if self.tell_apart(one, other, case))

    def shrinking(self, name: str, names: Names, case: Case, symptom: Symptom) -> list[Case]:
        """Ever smaller cases that should show the misreading. Empty if `case` should not."""
        examiner = _Imagined(self, name, names, self._mix)
        if not (start := examiner.examine(case)).difference(symptom):
            return []
        path = [case]
        reduce(Search(examiner, start, symptom, calls=_OFFLINE_CALLS, good_enough=path.append))
        return path


class _Imagined(Examiner):
    """The misread reference as a target. It shows what one misreading does, and the others leave standing."""

    def __init__(self, trials: Trials, name: str, names: Names, mix: Mix) -> None:
        super().__init__(Target(), mix)
        self._trials, self._alone, self._names = trials, frozenset([name]), names

    def ask(self, case: Case, answer: Callable[[Case], Answer]) -> Outcome:
        trials, alone, names = self._trials, self._alone, self._names
        own = trials.answer(alone, case)
        found = differences(case.ruling, own.verdict) if own else []
        if found and names != alone:
            whole = trials.answer(names, case) if trials.tell_apart(names, names - alone, case) else None
            standing = every_difference(case.ruling, whole.verdict) if whole else []
            found = [each for each in found if each in standing]
        return Outcome(case, own or Answer.of({"status": "unsupported"}), found)
