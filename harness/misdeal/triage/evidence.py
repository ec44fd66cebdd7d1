"""How well a run's answers, right and wrong, bear out each misreading."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from misdeal.checking.predicting import Effect, Names, effect_of
from misdeal.model.outcome import Outcome
from misdeal_oracles.symptoms import What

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
    effects: dict[int, Effect] = field(default_factory=dict)
    """On each of those, by its identity."""
    against: list[Outcome] = field(default_factory=list)

    def read_on(self, name: str, answers: list[Outcome]) -> Record:
        names = frozenset([name])
        while self.read < len(answers) and len(self.against) <= _OF_A_SYMPTOM + len(self.given):
            effect = effect_of(names, seen := answers[self.read])
            if effect.mends:
                self.given.append(seen)
                self.effects[id(seen)] = effect
            self.against += [seen] if effect.is_refuted else []
            self.read += 1
        return self


class Evidence:
    def __init__(self) -> None:
        self.right_answers = 0
        self._sample: list[Outcome] = []
        self._rest: list[Outcome] = []
        self._sampled = Counter[str]()
        self._records: defaultdict[tuple[str, bool], Record] = defaultdict(Record)
        self._mended: dict[tuple[str, int], Collection[What]] = {}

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

    def has(self, seen: Outcome) -> bool:
        return any(each.case[:2] == seen.case[:2] for each in self._sample)

    def given_by(self, name: str, others: Names) -> list[Outcome]:
        """The wrong answers that it is needed for."""
        return self._needed(self._record(name), others)

    def score(self, name: str, others: Names) -> tuple[bool, float]:
        """Whether nothing speaks against it, which comes first, and how much speaks for it."""
        record = self._record(name)
        needed = self._needed(record, others)
        exact = sum(record.effects[id(seen)].is_exact for seen in needed)
        against = _exceptions(record, others | {name})
        return bool(needed) and not against, (len(needed) + exact) / 2 - _PENALTY * against

    def exceptions(self, name: str, others: Names) -> int | None:
        """How many answers speak against it. None if they are more than other bugs could account for.

        One bug can cancel another out, as when it refuses a request that the other would wrongly accept.
        That happens at most as often as answers are wrong for other reasons: with no other bug, never.
        """
        record = self._record(name)
        rest = self._records[name, False].read_on(name, self._rest[: _REST // (1 + len(others))])
        exact = sum(effect.is_exact for effect in record.effects.values())
        spoilt = sum(bool(each.differences) for each in self._sample) - exact
        given = len(self._needed(record, others)) + len(self._needed(rest, others))
        against = sum(_exceptions(each, others | {name}) for each in (record, rest))
        allowed = min(_MOST_EXCEPTIONS, spoilt / len(self._sample)) * (given + against)
        return against if against <= allowed else None

    def _needed(self, record: Record, others: Names) -> list[Outcome]:
        def is_left(seen: Outcome) -> bool:
            left = set(record.effects[id(seen)].mends)
            for key in ((other, id(seen)) for other in sorted(others) if left):
                if key not in self._mended:
                    self._mended[key] = effect_of(frozenset(key[:1]), seen).mends
                left.difference_update(self._mended[key])
            return bool(left)

        return list(filter(is_left, record.given))

    def _record(self, name: str) -> Record:
        return self._records[name, True].read_on(name, self._sample)


def _exceptions(record: Record, together: Names) -> int:
    """Those that the other misreadings account for are none."""
    return sum(len(together) == 1 or effect_of(together, each).is_refuted for each in record.against)
