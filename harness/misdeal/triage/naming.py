"""Finding the smallest set of misreadings that explains a run's answers."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest

from misdeal.checking.predicting import Names, misses
from misdeal.model.outcome import Observed
from misdeal_oracles import Rules
from misdeal_oracles.comparing import Difference
from misdeal_oracles.misreadings import MISREADINGS

_MOST_RIGHT, _MOST_WRONG = 2500, 2500
_SAMPLE, _WEIGHED = 12, 80
# To mispredict an answer counts for more than to explain one.
_PENALTY = 3


class Evidence:
    """The answers that a misreading must predict. They are known by their places."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.answers: list[Observed] = []
        self.right: list[int] = []
        self.wrong: list[int] = []
        self._misses: defaultdict[Names, dict[int, Sequence[Difference]]] = defaultdict(dict)

    def add(self, seen: Observed, *, is_needed: bool = False) -> None:
        by_rules = [each for each in seen.differences if not each.symptom.is_own_check]
        is_outside = any(each.what == "outside" for each in seen.differences)
        if (
            seen.is_open
            or is_outside
            or seen.answer.status not in ("ok", "illegal")
            or any(each.symptom.is_failure for each in by_rules)
        ):
            return
        places, most = (self.wrong, _MOST_WRONG) if by_rules else (self.right, _MOST_RIGHT)
        if is_needed or len(places) < most:
            self._misses[frozenset()][len(self.answers)] = by_rules
            places.append(len(self.answers))
            self.answers.append(seen)

    def misses(self, names: Names, place: int) -> Sequence[Difference]:
        known = self._misses[names]
        if place not in known:
            seen = self.answers[place]
            known[place] = misses(names, seen.draft, seen.answer, self._rules) or ()
        return known[place]

    def cost(self, names: Names, place: int) -> float:
        """A wrong status is worse than wrong fields, so that to mend it is a gain even if some remain."""
        missed = self.misses(names, place)
        if not missed:
            return 0
        return 2 if missed[0].what in ("accepted", "refused", "unknown") else 1 + len(missed) / 4

    def gain(self, names: Names, more: Names, places: Iterable[int]) -> float:
        changes = (self.cost(names, place) - self.cost(more, place) for place in places)
        return sum(change if change > 0 else _PENALTY * change for change in changes)

    def unexplained(self, names: Names) -> list[int]:
        return [place for place in (*self.wrong, *self.right) if self.misses(names, place)]

    def explained_by(self, name: str, names: Names) -> list[int]:
        """The wrong answers that the others explain less well."""
        return [place for place in self.wrong if self.cost(names, place) < self.cost(names - {name}, place)]

    def forget_all_but(self, names: Names) -> None:
        kept = {frozenset(), names, *(names - {name} for name in names)}
        self._misses = defaultdict(dict, {key: known for key, known in self._misses.items() if key in kept})

    def varied(self, names: Names, places: Iterable[int], most: int) -> list[int]:
        """The shortest of each way of being wrong, in turn."""
        by_symptom: defaultdict[str, list[int]] = defaultdict(list)
        for place in sorted(places, key=lambda place: len(str(self.answers[place].draft.request))):
            by_symptom[" ".join(each.symptom for each in self.misses(names, place))].append(place)
        in_turn = (place for row in zip_longest(*by_symptom.values()) for place in row if place is not None)
        return list(islice(in_turn, most))


def smallest_explanation(evidence: Evidence, start: Names, barred: Names = frozenset()) -> Names:
    """Adds what explains most, and drops what is needless or mispredicts, until nothing changes."""
    names = start - barred
    tried = {names}
    while True:
        best = _best_addition(evidence, names, barred)
        if best and (more := _without_needless(evidence, names | {best}, best)) not in tried:
            tried.add(names := more)
            continue
        faults = {name: _mispredictions(evidence, name, names) for name in sorted(names)}
        if not any(faults.values()):
            evidence.forget_all_but(names)
            return names
        worst = max(faults, key=lambda name: faults[name] / (1 + len(evidence.explained_by(name, names))))
        names, barred = names - {worst}, barred | {worst}
        tried.add(names)


def _best_addition(evidence: Evidence, names: Names, barred: Names) -> str | None:
    left = evidence.unexplained(names)
    if not left:
        return None
    sample, weighed = evidence.varied(names, left, _SAMPLE), left[:: -(-len(left) // _WEIGHED)]
    weighed = sorted({*sample, *weighed})
    gains = {
        name: evidence.gain(names, names | {name}, weighed)
        for name in MISREADINGS
        if name not in names | barred
        and any(evidence.cost(names | {name}, place) < evidence.cost(names, place) for place in sample)
    }
    settled = sorted(set(range(len(evidence.answers))).difference(left))
    best, most = None, 0.0
    for name in sorted(gains, key=lambda name: -gains[name]):
        net = gains[name]
        for place in settled:
            if net <= most:
                break
            net -= _PENALTY * evidence.cost(names | {name}, place)
        if net > most:
            best, most = name, net
    return best


def _without_needless(evidence: Evidence, names: Names, newest: str) -> Names:
    for name in sorted(names - {newest}):
        if not evidence.explained_by(name, names):
            names -= {name}
    return names


def _mispredictions(evidence: Evidence, name: str, names: Names) -> int:
    """Answers that it changes, and not to what the target said. One that explains nothing has one.

    Where an answer is wrong anyway, what it bares may be the work of a bug that has no name.
    """
    others, suspects = names - {name}, []
    elsewhere: set[str] = set()
    for place in evidence.unexplained(names):
        before = {(each.what, str(each.expected)) for each in evidence.misses(others, place)}
        new = {
            each.what
            for each in evidence.misses(names, place)
            if (each.what, str(each.expected)) not in before
        }
        if new:
            suspects.append(new if before else {"a right answer"})
        else:
            elsewhere.update(each.what for each in evidence.misses(names, place))
    explained = evidence.explained_by(name, names)
    mended = {
        what
        for place in explained
        for what in {each.what for each in evidence.misses(others, place)}.difference(
            each.what for each in evidence.misses(names, place)
        )
    }
    is_partial = MISREADINGS[name].is_special_case and not mended.isdisjoint(elsewhere)
    return sum(not new <= elsewhere - mended for new in suspects) + (is_partial or not explained)


def rivals(evidence: Evidence, name: str, names: Names) -> Iterator[str]:
    """The misreadings that would do as well in its place."""
    explained = evidence.explained_by(name, names)
    places = dict.fromkeys((*explained[:: 1 + len(explained) // _SAMPLE], *evidence.right, *evidence.wrong))
    for rival in (each for each in MISREADINGS if each not in names):
        instead = names - {name} | {rival}
        if all(evidence.cost(instead, place) <= evidence.cost(names, place) for place in places):
            yield rival
