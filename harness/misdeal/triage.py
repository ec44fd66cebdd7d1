"""From many mismatches to one finding for each cause: group, shrink, confirm."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from misdeal.batches import Mismatch
from misdeal.causes import DISTINCTIVE, Cause, cause_of
from misdeal.diagnosis import Diagnosis, diagnose_refusal, earlier_fault
from misdeal.examining import Examiner, Outcome
from misdeal.shrinking.json_edits import with_other_cards
from misdeal.shrinking.reducer import polish, reduce
from misdeal.shrinking.search import Search, size_of
from misdeal_strategies import Case
from misdeal_strategies.hands import ruled

_CALLS_FOR_DOUBTS = 600
_FREE_DOUBTS = 4
_MOST_WAITING = 200
_LAST_LOOKS = 25


@dataclass(kw_only=True)
class Group:
    """The mismatches put down to one cause."""

    cause: Cause
    outcome: Outcome
    """The smallest case so far."""
    diagnosis: Diagnosis
    count: int = 0
    known: bool = False
    flaky: bool = False
    shrunk: bool = False
    #: Other causes that were traced back to this one.
    effects: list[Cause] = field(default_factory=list)
    doubts: int = 0
    next_doubt: int = 0

    def explains(self, cause: Cause) -> bool:
        return self.cause.explains(cause) or any(effect.explains(cause) for effect in self.effects)


class Triage:
    """Given the same mismatches in the same order, and no `seconds`, it always comes to the same groups."""

    def __init__(
        self,
        examiner: Examiner,
        *,
        calls: int,
        seconds: float | None,
        on_group: Callable[[Group], None] = lambda group: None,
    ) -> None:
        self.groups: list[Group] = []
        self._examiner = examiner
        self._calls, self._seconds = calls, seconds
        self._on_group = on_group
        self._waiting: list[Mismatch] = []
        self._search: Search | None = None
        #: Calls that may go on shrinking which finds nothing new. It grows with the cases of the run.
        self._allowance = _CALLS_FOR_DOUBTS
        self._began, self._seconds_wasted = time.monotonic(), 0.0

    def add_known(self, outcome: Outcome, symptom: str) -> Group:
        """A baseline entry that still fails."""
        cause, diagnosis = cause_of(outcome.case, symptom), self.diagnosis(outcome, symptom)
        self.groups.append(Group(cause=cause, outcome=outcome, diagnosis=diagnosis, known=True, shrunk=True))
        return self.groups[-1]

    def adopt(self, outcome: Outcome, symptom: str) -> None:
        """Make a group of a case that needs no shrinking, if it fails again and is nothing familiar."""
        if self._covering(cause_of(outcome.case, symptom)) or earlier_fault(self._examiner, outcome, symptom):
            return
        if (again := self._examiner.examine_afresh(outcome.case)).difference(symptom):
            self._add(again, symptom, self.diagnosis(again, symptom)).shrunk = True

    def receive(self, mismatches: Iterable[Mismatch], cases: int = 0) -> None:
        self._waiting += mismatches
        self._allowance += cases // 4

    def work(self, enough: Callable[[], bool] = lambda: False, *, last: bool = False) -> None:
        """Look into the mismatches received, as far as the allowance goes."""
        self._waiting.sort(key=lambda mismatch: (len(mismatch.cause.traits), mismatch.length))
        looks, index = _LAST_LOOKS if last else 0, 0
        while index < len(self._waiting) and not enough():
            mismatch = self._waiting[index]
            group = self.explaining(mismatch.cause)
            if group is None and not self._can_afford() and self._with_symptom(mismatch.cause.symptom):
                if looks == 0 or (self._seconds and self._seconds_wasted > 2 * self._seconds + self._share()):
                    index += 1
                    continue
                looks -= 1
            if group is None or self._in_doubt(group, mismatch):
                group = self.investigate(mismatch, doubting=group)
            if group:
                group.count += mismatch.count
            del self._waiting[index]
        self._count_unexamined(_MOST_WAITING)

    def finish(self, *, keep_unexamined: bool) -> None:
        """Account for every mismatch without asking the target again."""
        if self._search and keep_unexamined:
            self._add(self._search.best, self._search.symptom, None)
        for mismatch in self._waiting if keep_unexamined else ():
            similar = self._with_symptom(mismatch.cause.symptom)
            if not (similar or self.explaining(mismatch.cause) or "hasty" in mismatch.verdict):
                self._add(self._as_seen(mismatch), mismatch.cause.symptom, None)
        self._count_unexamined(0)

    def explaining(self, cause: Cause) -> Group | None:
        fitting = [group for group in self.groups if group.explains(cause)]
        return max(fitting, key=lambda group: len(group.cause.traits), default=None)

    def diagnosis(self, outcome: Outcome, symptom: str, *, probing: bool = True) -> Diagnosis:
        if symptom == "refused" and probing:
            return diagnose_refusal(self._examiner, outcome.case)
        return _at_face_value(outcome, symptom)

    def investigate(self, mismatch: Mismatch, doubting: Group | None = None) -> Group | None:
        """Shrink one mismatch, and return the group that it turns out to belong to, which may be new."""
        examiner, symptom = self._examiner, mismatch.cause.symptom
        seen, calls_before, groups_before = self._as_seen(mismatch), examiner.calls, len(self.groups)
        began = time.monotonic()
        outcome = examiner.examine(seen.case, symptom)
        if not outcome.difference(symptom):
            return self._flaky(seen, symptom)

        effects: list[Cause] = []
        while True:
            search = self._reduced(outcome, symptom)
            cause = cause_of(search.best.case, symptom)
            group = self._covering(cause)
            earlier = (
                None
                if group or len(effects) > 3 or not self._calls
                else earlier_fault(examiner, search.best, symptom)
            )
            if earlier is None:
                break
            effects.append(cause)
            outcome, symptom = earlier
        if group is None and search.ran_out:
            # A case that is not fully shrunk says too little of its cause to be told from its like.
            group = self._unshrunk_twin(search)
        if group is None:
            polish(search)
            group = self._covering(cause_of(search.best.case, symptom)) or self._confirmed(
                search, seen, mismatch
            )
        self._search = None
        if group:
            group.effects += [effect for effect in effects if not group.explains(effect)]
        if len(self.groups) <= groups_before:
            self._allowance -= examiner.calls - calls_before
            self._seconds_wasted += time.monotonic() - began
        return group or doubting

    def _reduced(self, outcome: Outcome, symptom: str) -> Search:
        def is_familiar(case: Case) -> bool:
            return self._covering(cause_of(case, symptom)) is not None

        self._search = Search(
            self._examiner,
            outcome,
            symptom,
            calls=self._calls,
            seconds=self._seconds,
            good_enough=is_familiar,
        )
        if not is_familiar(outcome.case):
            reduce(self._search)
        return self._search

    def _unshrunk_twin(self, search: Search) -> Group | None:
        twins = (group for group in self.groups if not group.known and not group.flaky)
        return next((group for group in twins if group.cause.symptom == search.symptom), None)

    def _confirmed(self, search: Search, seen: Outcome, mismatch: Mismatch) -> Group | None:
        again = self._examiner.examine_afresh(self._unlike_the_others(search))
        if again.difference(search.symptom):
            group = self._add(again, search.symptom, self.diagnosis(again, search.symptom))
            group.shrunk = not search.ran_out
            return group
        symptom = mismatch.cause.symptom
        # A reply that is slow but within the timeout can pass for a hang while shrinking.
        if symptom == "hang" and (original := self._examiner.examine_afresh(seen.case)).difference(symptom):
            return self._add(original, symptom, None)
        return self._flaky(seen, symptom)

    def _unlike_the_others(self, search: Search) -> Case:
        """One request can show two faults. Other cards give each finding a case, and a file, of its own."""
        best = search.best.case
        taken = [group.outcome.case.request for group in self.groups if group.cause.symptom != search.symptom]
        if best.request in taken:
            for draft in with_other_cards(best):
                case = ruled(draft, search.rules)
                if draft.request not in taken and self._examiner.examine(case).difference(search.symptom):
                    return case
        return best

    def _flaky(self, seen: Outcome, symptom: str) -> Group | None:
        if "hasty" in seen.verdict:
            return None
        for group in self.groups:
            if group.flaky and group.cause.symptom == symptom:
                return group
        # It explains nothing: a later mismatch with this symptom may well repeat.
        cause = Cause(symptom, frozenset({"flaky"}))
        self.groups.append(
            Group(cause=cause, outcome=seen, diagnosis=_at_face_value(seen, symptom), flaky=True)
        )
        self._on_group(self.groups[-1])
        return self.groups[-1]

    def _add(self, outcome: Outcome, symptom: str, diagnosis: Diagnosis | None) -> Group:
        cause = cause_of(outcome.case, symptom)
        if diagnosis is None and (familiar := self.explaining(cause)):
            return familiar
        group = Group(cause=cause, outcome=outcome, diagnosis=diagnosis or _at_face_value(outcome, symptom))
        # A plainer form of a fault that was already found takes its place.
        narrower = [
            other
            for other in self.groups
            if not other.known
            and cause.covers(other.cause)
            and other.diagnosis.topic == group.diagnosis.topic
        ]
        for other in narrower:
            self.groups.remove(other)
            group.count += other.count
            group.effects += other.effects
            if size_of(other.outcome.case) < size_of(group.outcome.case):
                group.outcome = other.outcome
        self.groups.append(group)
        if not narrower:
            self._on_group(group)
        return group

    def _covering(self, cause: Cause) -> Group | None:
        for group in self.groups:
            if any(each.covers(cause) for each in (group.cause, *group.effects)):
                return group
        return None

    def _with_symptom(self, symptom: str) -> Group | None:
        for group in self.groups:
            if any(cause.symptom == symptom for cause in (group.cause, *group.effects)):
                return group
        return None

    def _can_afford(self) -> bool:
        """Whether to shrink a mismatch that will probably turn out to be nothing new."""
        in_time = self._seconds is None or self._seconds_wasted < self._seconds / 5 + self._share()
        return self._allowance > 0 and in_time

    def _share(self) -> float:
        return (time.monotonic() - self._began) / 5

    def _in_doubt(self, group: Group, mismatch: Mismatch) -> bool:
        """Now and then an explained mismatch is shrunk anyway, lest a second fault hide behind the first."""
        if not self._can_afford() or not (mismatch.cause.traits - group.cause.traits) & DISTINCTIVE:
            return False
        if group.doubts >= _FREE_DOUBTS and group.count < group.next_doubt:
            return False
        group.doubts += 1
        group.next_doubt = group.count * 3 // 2 + 1
        return True

    def _count_unexamined(self, keep: int) -> None:
        for mismatch in self._waiting[keep:]:
            if group := self.explaining(mismatch.cause) or self._with_symptom(mismatch.cause.symptom):
                group.count += mismatch.count
        del self._waiting[keep:]

    def _as_seen(self, mismatch: Mismatch) -> Outcome:
        return Outcome(ruled(mismatch.draft, self._examiner.rules), mismatch.verdict, [mismatch.difference])


def _at_face_value(outcome: Outcome, symptom: str) -> Diagnosis:
    difference = outcome.difference(symptom)
    assert difference
    return Diagnosis(difference.topic)
