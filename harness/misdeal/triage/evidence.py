"""How well a run's answers, right and wrong, bear out each misreading."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from misdeal.checking.predicting import Names, effect_of
from misdeal.model.outcome import Outcome

# Rivals are ranked on a sample, and only the best is held against the rest, of which several names take a
# share each. A run's first cases tell most.
_FIRST, _OF_A_SYMPTOM, _REST = 300, 10, 2000
# To be wrong about a right answer counts for more than to give a wrong one.
_PENALTY = 3
_MOST_EXCEPTIONS = 1 / 8


@dataclass
class Record:
    """Of one misreading, over the first so many answers of a list."""

    read: int = 0
    given: list[Outcome] = field(default_factory=list)
    """The wrong answers that it gives, at least in the fields that it bears on."""
    exact: int = 0
    against: list[Outcome] = field(default_factory=list)

    def read_on(self, name: str, answers: list[Outcome]) -> Record:
        names = frozenset([name])
        while self.read < len(answers) and len(self.against) <= _OF_A_SYMPTOM + len(self.given):
            effect = effect_of(names, seen := answers[self.read])
            self.given += [seen] if effect.mends else []
            self.against += [seen] if effect.is_refuted else []
            self.exact += effect.is_exact
            self.read += 1
        return self


class Evidence:
    def __init__(self) -> None:
        self.right_answers = 0
        self._sample: list[Outcome] = []
        self._rest: list[Outcome] = []
        self._sampled = Counter[str]()
        self._records: defaultdict[tuple[str, bool], Record] = defaultdict(Record)

    def add(self, seen: Outcome, *, is_needed: bool = False) -> None:
        if seen.answer.status not in ("ok", "illegal") or seen.case.ruling.status == "open":
            return
        symptoms = [each.symptom for each in seen.differences]
        if any(each.what == "outside" for each in symptoms):
            return
        if (
            is_needed
            or len(self._sample) < _FIRST
            or any(self._sampled[each] < _OF_A_SYMPTOM for each in symptoms)
        ):
            self._sample.append(seen)
            self._sampled.update(symptoms)
        elif len(self._rest) < _REST:
            self._rest.append(seen)
        else:
            return
        self.right_answers += not symptoms

    def given_by(self, name: str) -> list[Outcome]:
        return self._record(name).given

    def score(self, name: str, others: Names) -> float:
        record = self._record(name)
        return (len(record.given) + record.exact) / 2 - _PENALTY * _exceptions(record, others | {name})

    def exceptions(self, name: str, others: Names) -> int | None:
        """How many answers speak against it. None if they are more than other bugs could account for.

        One bug can cancel another out, as when it refuses a request that the other would wrongly accept.
        That happens at most as often as answers are wrong for other reasons: with no other bug, never.
        """
        spoilt = sum(bool(each.differences) for each in self._sample) - self._record(name).exact
        given = against = 0
        rest = self._rest[: _REST // max(1, len(others))]
        for record in (self._record(name), self._records[name, False].read_on(name, rest)):
            given, against = given + len(record.given), against + _exceptions(record, others | {name})
        allowed = min(_MOST_EXCEPTIONS, spoilt / len(self._sample)) * (given + against)
        return against if against <= allowed else None

    def _record(self, name: str) -> Record:
        return self._records[name, True].read_on(name, self._sample)


def _exceptions(record: Record, together: Names) -> int:
    """Those that the other misreadings account for are none."""
    return sum(len(together) == 1 or effect_of(together, each).is_refuted for each in record.against)
