"""Finding the smallest set of misreadings that explains a run's answers."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from math import comb

from misdeal.checking.predicting import Names, misses
from misdeal.model.outcome import Outcome
from misdeal_oracles.comparing import Difference
from misdeal_oracles.misreadings import MISREADINGS, misreadings_in
from misdeal_strategies.scope import Scope

_MOST_RIGHT, _MOST_WRONG = 2500, 2500
_GLANCE, _SAMPLE, _WEIGHED = 3, 12, 80
# To mispredict an answer counts for more than to explain one.
_PENALTY = 3
#: So many answers bear a name out well. Requests are made to reach it.
WELL_BORNE_OUT = 8
# The odds, at most, that some name in the catalogue fits a target's refusals by luck.
_LUCK = 0.01
# Refusals go together, as for a table too big. Where they are this common, a name must explain a third.
_OFTEN = 0.15
# With so many names refuted, the target does something that the catalogue does not know.
_MOST_REFUTED = 12
# A target with bugs in so many topics has some with no name, and they spoil a share of any name's answers.
_CROWDED, _SPOILT = 4, 1 / 8


class Evidence:
    """The answers that a misreading must predict. They are known by their places."""

    def __init__(self, scope: Scope) -> None:
        self._rules = scope.rules
        self.catalogue = misreadings_in(scope.chosen)
        self.answers: list[Outcome] = []
        self.right: list[int] = []
        self.wrong: list[int] = []
        #: Every name that has been tried in earnest.
        self.proposed: set[str] = set()
        #: Those that mispredicted, each with the number of answers that there were.
        self.refuted: dict[str, int] = {}
        self._legal: list[int] = []
        self._misses: defaultdict[Names, dict[int, Sequence[Difference]]] = defaultdict(dict)

    def add(self, seen: Outcome, *, is_needed: bool = False) -> None:
        by_rules = [each for each in seen.differences if not each.symptom.is_own_check]
        is_outside = any(each.what == "outside" for each in seen.differences)
        if (
            seen.case.ruling.status == "open"
            or is_outside
            or seen.answer.status not in ("ok", "illegal")
            or any(each.symptom.is_failure for each in by_rules)
        ):
            return
        places, most = (self.wrong, _MOST_WRONG) if by_rules else (self.right, _MOST_RIGHT)
        if is_needed or len(places) < most:
            self._misses[frozenset()][len(self.answers)] = by_rules
            places.append(len(self.answers))
            if _is_refusal(by_rules) or (seen.answer.status == "ok" and not _is_acceptance(by_rules)):
                self._legal.append(len(self.answers))
            self.answers.append(seen)

    def misses(self, names: Names, place: int) -> Sequence[Difference]:
        known = self._misses[names]
        if place not in known:
            seen = self.answers[place]
            known[place] = misses(names, seen.case, seen.answer, self._rules) or ()
        return known[place]

    def cost(self, names: Names, place: int) -> float:
        """A wrong status is worse than wrong fields, so that to mend it is a gain even if some remain."""
        missed = self.misses(names, place)
        if not missed:
            return 0
        return 2 if missed[0].what in ("accepted", "refused", "unknown") else 1 + len(missed) / 4

    def likely_gain(self, names: Names, name: str, place: int) -> float:
        """Where the others change nothing it is judged alone, as that can be kept from search to search."""
        others = names if self.misses(names, place) != self.misses(frozenset(), place) else frozenset()
        change = self.cost(others, place) - self.cost(others | {name}, place)
        return change if change > 0 else _PENALTY * change

    def unexplained(self, names: Names) -> list[int]:
        return [place for place in (*self.wrong, *self.right) if self.misses(names, place)]

    def explained_by(self, name: str, names: Names) -> list[int]:
        """The wrong answers that the others explain less well."""
        return [place for place in self.wrong if self.cost(names, place) < self.cost(names - {name}, place)]

    def could_be_luck(self, names: Names, more: Names, *, at_least: int = 0) -> bool:
        """A target that refuses much, for a reason of its own, bears out any name that predicts refusals.

        `at_least` is how many refusals the added name may yet explain.
        """
        if not any(_is_refusal(self.misses(more, place)) for place in self._legal):
            return False
        refused = {place for place in self._legal if _is_refusal(self.misses(names, place))}
        left = sum(_is_refusal(self.misses(more, place)) for place in refused)
        if not (explained := len(refused) - left) or not left:
            return False
        otherwise = [place for place in self.wrong if self.misses(names, place) and place not in refused]
        if sum(not self.misses(more, place) for place in otherwise) >= WELL_BORNE_OUT:
            return False
        others, drawn = len(self._legal) - explained, max(explained, at_least)
        if left / others > _OFTEN and 2 * explained < left:
            return True
        # Fisher's exact test: the chance that so many legal requests, drawn blindly, were all refused.
        return comb(left + drawn, drawn) / comb(others + drawn, drawn) * len(self.catalogue) > _LUCK

    def forget_all_but(self, names: Names) -> None:
        """What differs from them by one name is asked again, and so is a name by itself."""
        kept = {key: known for key, known in self._misses.items() if len(key) < 2 or len(key ^ names) < 2}
        self._misses = defaultdict(dict, kept)

    def varied(self, names: Names, places: Iterable[int], most: int) -> list[int]:
        """The shortest of each way of being wrong, in turn, and the commonest way first."""
        by_symptom: defaultdict[str, list[int]] = defaultdict(list)
        for place in sorted(places, key=lambda place: len(str(self.answers[place].case.request))):
            by_symptom[" ".join(each.symptom for each in self.misses(names, place))].append(place)
        ways = sorted(by_symptom.values(), key=len, reverse=True)
        in_turn = (place for row in zip_longest(*ways) for place in row if place is not None)
        return list(islice(in_turn, most))


def _is_refusal(found: Sequence[Difference]) -> bool:
    return bool(found) and found[0].what == "refused"


def _is_acceptance(found: Sequence[Difference]) -> bool:
    return bool(found) and found[0].what == "accepted"


def smallest_explanation(evidence: Evidence, start: Names, barred: Names = frozenset()) -> Names:
    """Adds what explains most, and drops what is needless or mispredicts, until nothing changes."""
    # What refuted a name may have been another bug, so it gets a new hearing once the evidence has doubled.
    barred |= {name for name, answers in evidence.refuted.items() if len(evidence.answers) < 2 * answers}
    names = start - barred
    added = Counter[str]()
    while True:
        is_open = len(evidence.proposed - names) < _MOST_REFUTED
        # A name that another made needless may be needed again, once.
        choices = [
            name
            for name in evidence.catalogue
            if name not in names | barred and added[name] < 2 and (is_open or name in start)
        ]
        if best := _best_addition(evidence, names, choices):
            added[best] += 1
            evidence.proposed.add(best)
            names = _without_needless(evidence, names | {best}, best)
            continue
        faults = {name: _mispredictions(evidence, name, names) for name in sorted(names)}
        if not any(faults.values()):
            evidence.forget_all_but(names)
            return names
        worst = max(faults, key=lambda name: faults[name] / (1 + len(evidence.explained_by(name, names))))
        names, barred = names - {worst}, barred | {worst}
        evidence.refuted[worst] = len(evidence.answers)


def _best_addition(evidence: Evidence, names: Names, choices: Sequence[str]) -> str | None:
    left = evidence.unexplained(names)
    best = _explaining_most(evidence, names, choices, left)
    if best and evidence.could_be_luck(names, names | {best}, at_least=WELL_BORNE_OUT):
        others = [place for place in left if not _is_refusal(evidence.misses(names, place))]
        best = _explaining_most(evidence, names, choices, others)
        if best and evidence.could_be_luck(names, names | {best}, at_least=WELL_BORNE_OUT):
            return None
    return best


def _explaining_most(evidence: Evidence, names: Names, choices: Sequence[str], left: list[int]) -> str | None:
    """Each choice is held against a sample of what is left, and a small one mostly does."""
    tries = (_best_for_a_sample(evidence, names, choices, left, size) for size in (_GLANCE, _SAMPLE))
    return next(filter(None, tries), None) if left else None


def _best_for_a_sample(
    evidence: Evidence, names: Names, choices: Sequence[str], left: list[int], size: int
) -> str | None:
    sample, weighed = evidence.varied(names, left, size), left[:: -(-len(left) // _WEIGHED)]
    weighed = sorted({*sample, *weighed})
    gains = {
        name: sum(evidence.likely_gain(names, name, place) for place in weighed)
        for name in choices
        if any(evidence.likely_gain(names, name, place) > 0 for place in sample)
    }
    settled = sorted(set(range(len(evidence.answers))).difference(evidence.unexplained(names)))
    best, most = None, 0.0
    topics = {each.topic for place in sample for each in evidence.misses(names, place)}
    for name in sorted(gains, key=lambda name: (-gains[name], MISREADINGS[name].rule.topic not in topics)):
        net = gains[name]
        for place in settled:
            if net <= most:
                break
            if evidence.likely_gain(names, name, place):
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
    others, of_right, suspects = names - {name}, 0, []
    elsewhere = Counter[str]()
    for place in evidence.unexplained(names):
        before = set(map(_claim, evidence.misses(others, place)))
        missed = evidence.misses(names, place)
        if not (new := {_way(each) for each in missed if _claim(each) not in before}):
            elsewhere.update(set(map(_way, missed)))
        elif before:
            suspects.append(new)
        else:
            of_right += 1
    explained = evidence.explained_by(name, names)
    mended = {
        way
        for place in explained
        for way in set(map(_way, evidence.misses(others, place))).difference(
            map(_way, evidence.misses(names, place))
        )
    }
    doubts = sum(not new <= elsewhere.keys() - mended for new in suspects)
    alike_left = sum(elsewhere[way] for way in mended) if MISREADINGS[name].is_special_case else 0
    is_crowded = len({MISREADINGS[each].rule.topic for each in names}) >= _CROWDED
    if explained and is_crowded and doubts + alike_left <= _SPOILT * len(explained):
        return of_right
    return of_right + doubts + bool(alike_left or not explained)


def _claim(found: Difference) -> tuple[str, str]:
    """A target that offers no raise says nothing for or against any size of one."""
    return found.what, "some" if found.symptom == "may_raise:denied" else str(found.expected)


def _way(found: Difference) -> str:
    """A move that is wrongly accepted says which rule it breaks."""
    return found.symptom if found.what == "accepted" else found.what


def rivals(evidence: Evidence, name: str, names: Names) -> Iterator[str]:
    """The misreadings that would do as well in its place."""
    explained = evidence.explained_by(name, names)
    places = dict.fromkeys((*explained[:: 1 + len(explained) // _SAMPLE], *evidence.right, *evidence.wrong))
    for rival in (each for each in evidence.catalogue if each not in names):
        instead = names - {name} | {rival}
        if all(evidence.cost(instead, place) <= evidence.cost(names, place) for place in places):
            yield rival
