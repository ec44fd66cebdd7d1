"""From many mismatches to one finding for each cause: group, shrink, confirm."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Protocol

from misdeal.checking.examiner import Examiner
from misdeal.checking.traits import cause_of, safe_cause_of
from misdeal.errors import surviving
from misdeal.model.cause import ODDITIES, Cause
from misdeal.model.finding import Diagnosis
from misdeal.model.outcome import Mismatch, Outcome
from misdeal.shrinking.reducer import polish, reduce
from misdeal.shrinking.search import Search
from misdeal.triage.allowance import Allowance
from misdeal.triage.contrasts import generalised, unlike, without_cause
from misdeal.triage.diagnosis import diagnose_refusal, earlier_fault
from misdeal_oracles import Rules
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies import Case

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
    flaky: bool = False
    shrunk: bool = False
    barred: bool = False
    """Whether smaller cases were off limits, because they could not be told from a known bug's."""
    #: Other causes that were traced back to this one.
    effects: list[Cause] = field(default_factory=list)
    doubts: int = 0
    next_doubt: int = 0
    #: The oddities of the mismatches that were doubted.
    doubted: set[str] = field(default_factory=set)

    @property
    def symptoms(self) -> set[Symptom]:
        return {cause.symptom for cause in (self.cause, *self.effects)}

    def explains(self, cause: Cause) -> bool:
        return self.cause.explains(cause) or any(effect.explains(cause) for effect in self.effects)


class Known(Protocol):
    """What shrinking must hear of the bugs that are known already."""

    def looks_known(self, case: Case, symptom: Symptom) -> bool: ...

    def cannot_tell(self, case: Case, symptom: Symptom) -> bool: ...


class _NothingKnown:
    def looks_known(self, case: Case, symptom: Symptom) -> bool:
        return False

    cannot_tell = looks_known


class Triage:
    """Given the same mismatches in the same order, and no `seconds`, it always comes to the same groups."""

    def __init__(
        self,
        examiner: Examiner,
        *,
        calls: int,
        seconds: float | None,
        known: Known | None = None,
        on_change: Callable[[], None] = lambda: None,
    ) -> None:
        self.groups: list[Group] = []
        self._examiner = examiner
        self._calls, self._seconds = calls, seconds
        self._known, self._on_change = known or _NothingKnown(), on_change
        self._waiting: list[Mismatch] = []
        self._search: Search | None = None
        self._allowance = Allowance(seconds)
        #: Each symptom also has calls of its own, or a noisy one would leave none for the others.
        self._own_allowances: defaultdict[Symptom, Allowance] = defaultdict(lambda: Allowance(None))

    def adopt(self, outcome: Outcome, symptom: Symptom, traits: Iterable[str] | None) -> None:
        """Make a group of a case that needs no shrinking, if it fails again and is nothing familiar."""
        # After an error of ours it is left to be investigated like any mismatch.
        with surviving():
            cause = cause_of(outcome.case, symptom)
            if self._covering(cause) or earlier_fault(self._examiner, outcome, symptom):
                return
            if (again := self._examiner.examine_afresh(outcome.case)).difference(symptom):
                group = self._add(again, symptom, self.diagnosis(again, symptom))
                group.outcome, group.shrunk = again, True
                if traits is not None:
                    group.effects.append(group.cause)
                    group.cause = Cause(symptom, frozenset(traits))
                self._on_change()

    def receive(self, mismatches: Iterable[Mismatch], cases: int = 0) -> None:
        self._waiting += mismatches
        self._allowance.earn(cases)

    def work(self, enough: Callable[[], bool] = lambda: False, *, last: bool = False) -> None:
        """Look into the mismatches received, as far as the allowance goes."""
        self._waiting.sort(key=lambda mismatch: (len(mismatch.cause.traits), mismatch.length))
        looks, index = _LAST_LOOKS if last else 0, 0
        while index < len(self._waiting) and not enough():
            mismatch = self._waiting[index]
            group = self.explaining(mismatch.cause)
            if group is None and not self._can_look_into(mismatch.symptom):
                if looks == 0 or self._allowance.far_overdrawn():
                    index += 1
                    continue
                looks -= 1
            if group is None or self._in_doubt(group, mismatch):
                group = self._investigate_safely(mismatch, doubting=group)
            if group:
                group.count += mismatch.seen
            del self._waiting[index]
        self._count_unexamined(_MOST_WAITING)

    def finish(self, *, keep_unexamined: bool) -> None:
        """Account for every mismatch without asking the target again."""
        if self._search and keep_unexamined:
            self._add_unshrunk(self._search.best, self._search.symptom)
        for mismatch in self._waiting if keep_unexamined else ():
            if not (self._with_symptom(mismatch.symptom) or mismatch.answer.hasty):
                self.groups.append(group_of(mismatch, self._examiner.rules, count=0))
        self._count_unexamined(0)

    def explaining(self, cause: Cause) -> Group | None:
        fitting = [group for group in self.groups if group.explains(cause)]
        return max(fitting, key=lambda group: len(group.cause.traits), default=None)

    def diagnosis(self, outcome: Outcome, symptom: Symptom) -> Diagnosis:
        if symptom.what == "refused":
            return diagnose_refusal(self._examiner, outcome.case)
        return _at_face_value(outcome, symptom)

    def _investigate_safely(self, mismatch: Mismatch, doubting: Group | None) -> Group | None:
        """An error of our own leaves the case as small as it had got, and the run goes on."""
        symptom = mismatch.symptom
        errors: list[str] = []
        with surviving(errors.append):
            group = self._investigate(mismatch, doubting)
        if errors:
            search, self._search = self._search, None
            group = doubting or self._with_symptom(symptom)
            if group is None:
                group = group_of(mismatch, self._examiner.rules, count=0)
                group.outcome = search.best if search and search.symptom == symptom else group.outcome
                group.diagnosis = group.diagnosis._replace(note=f"Shrinking was cut short by {errors[0]}.")
                self.groups.append(group)
        self._on_change()
        return group

    def _investigate(self, mismatch: Mismatch, doubting: Group | None) -> Group | None:
        """Shrink one mismatch, and return the group that it turns out to belong to, which may be new."""
        examiner, symptom = self._examiner, mismatch.symptom
        seen, calls_before, groups_before = mismatch.outcome(examiner.rules), examiner.calls, len(self.groups)
        began = time.monotonic()
        outcome = examiner.examine(seen.case, symptom)
        if not outcome.difference(symptom):
            return self._flaky(seen, symptom)

        if symptom.what == "outside":
            plain = self._add_unshrunk(outcome, symptom)
            plain.shrunk = True
            return plain
        if doubting:
            outcome = without_cause(examiner, outcome, doubting.cause, symptom, self.explaining) or outcome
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
        if group is None and (search.ran_out or self._known.looks_known(search.best.case, symptom)):
            # A case that is not fully shrunk says too little of its cause to be told from its like.
            group = self._unshrunk_twin(search)
        if group is None:
            polish(search)
            group = self._covering(cause_of(search.best.case, symptom)) or self._confirmed(
                search, seen, mismatch
            )
        self._search = None
        examiner.target.forget()
        if group:
            group.effects += [effect for effect in effects if not group.explains(effect)]
        if len(self.groups) <= groups_before:
            own = () if doubting else (self._own_allowances[mismatch.symptom],)
            for allowance in (self._allowance, *own):
                allowance.spend(examiner.calls - calls_before, time.monotonic() - began)
        return group or doubting

    def _reduced(self, outcome: Outcome, symptom: Symptom) -> Search:
        start = cause_of(outcome.case, symptom)

        def is_familiar(case: Case) -> bool:
            return self._covering(cause_of(case, symptom)) is not None

        def slides_into_another_fault(case: Case) -> bool:
            """An edit can give a case what a known fault needs, and then it fails for that reason."""
            if not symptom.is_of_raising:
                return False
            group = self.explaining(cause_of(case, symptom))
            return group is not None and not group.explains(start)

        self._search = Search(
            self._examiner,
            outcome,
            symptom,
            calls=self._calls,
            seconds=self._seconds,
            good_enough=is_familiar,
            off_limits=lambda case: self._known.cannot_tell(case, symptom) or slides_into_another_fault(case),
        )
        if not is_familiar(outcome.case):
            reduce(self._search)
        return self._search

    def _unshrunk_twin(self, search: Search) -> Group | None:
        twins = (group for group in self.groups if not group.flaky)
        return next((group for group in twins if group.cause.symptom == search.symptom), None)

    def _confirmed(self, search: Search, seen: Outcome, mismatch: Mismatch) -> Group | None:
        taken = [group.outcome.case.request for group in self.groups if group.cause.symptom != search.symptom]
        again = self._examiner.examine_afresh(unlike(self._examiner, search.best.case, search.symptom, taken))
        if again.difference(search.symptom):
            group = self._add(again, search.symptom, self.diagnosis(again, search.symptom))
            group.barred = self._known.looks_known(group.outcome.case, search.symptom)
            group.shrunk = not (search.ran_out or group.barred)
            return group
        symptom = mismatch.symptom
        # A reply that is slow but within the timeout can pass for a hang while shrinking.
        if symptom.what == "hang" and (original := self._examiner.examine_afresh(seen.case)).difference(
            symptom
        ):
            return self._add_unshrunk(original, symptom)
        return self._flaky(seen, symptom)

    def _flaky(self, seen: Outcome, symptom: Symptom) -> Group | None:
        if seen.answer.hasty:
            return None
        for group in self.groups:
            if group.flaky and group.cause.symptom == symptom:
                return group
        # It explains nothing: a later mismatch with this symptom may well repeat.
        cause = Cause(symptom, frozenset({"flaky"}))
        self.groups.append(
            Group(cause=cause, outcome=seen, diagnosis=_at_face_value(seen, symptom), flaky=True)
        )
        return self.groups[-1]

    def _add_unshrunk(self, outcome: Outcome, symptom: Symptom) -> Group:
        """The case is taken as it stands, and the target is not asked again."""
        cause = safe_cause_of(outcome.case, symptom)
        group = Group(cause=cause, outcome=outcome, diagnosis=_at_face_value(outcome, symptom))
        return self.explaining(cause) or self._insert(group)

    def _add(self, outcome: Outcome, symptom: Symptom, diagnosis: Diagnosis) -> Group:
        outcome, cause = generalised(self._examiner, outcome, symptom)
        return self._insert(Group(cause=cause, outcome=outcome, diagnosis=diagnosis))

    def _insert(self, group: Group) -> Group:
        """A plainer form of a fault that was already found takes its place."""
        for other in list(self.groups):
            if group.cause.covers(other.cause) and other.diagnosis.topic == group.diagnosis.topic:
                self.groups.remove(other)
                group.count += other.count
                group.effects += other.effects
        self.groups.append(group)
        return group

    def _covering(self, cause: Cause) -> Group | None:
        for group in self.groups:
            if any(each.covers(cause) for each in (group.cause, *group.effects)):
                return group
        return None

    def _with_symptom(self, symptom: Symptom) -> Group | None:
        return next((group for group in self.groups if symptom in group.symptoms), None)

    def _can_look_into(self, symptom: Symptom) -> bool:
        own = self._own_allowances[symptom].left() and not self._allowance.far_overdrawn()
        return own or self._allowance.left() or self._with_symptom(symptom) is None

    def _in_doubt(self, group: Group, mismatch: Mismatch) -> bool:
        """Now and then an explained mismatch is shrunk anyway, lest a second fault hide behind the first."""
        extra = (mismatch.cause.traits - group.cause.traits) & ODDITIES
        # Trying each trait once costs a bounded number of calls, but with a hang every call is a wait.
        if extra - group.doubted and group.cause.symptom.what != "hang":
            due = not self._allowance.far_overdrawn()
        else:
            due = self._allowance.left() and (group.doubts < _FREE_DOUBTS or group.count >= group.next_doubt)
        if not (extra and due):
            return False
        group.doubted |= extra
        group.doubts += 1
        group.next_doubt = group.count * 3 // 2 + 1
        return True

    def _count_unexamined(self, keep: int) -> None:
        for mismatch in self._waiting[keep:]:
            if group := self.explaining(mismatch.cause) or self._with_symptom(mismatch.symptom):
                group.count += mismatch.seen
        del self._waiting[keep:]


def group_of(mismatch: Mismatch, rules: Rules, *, count: int = 1) -> Group:
    """A mismatch as it was seen, with nothing more asked."""
    diagnosis = Diagnosis(mismatch.difference.topic)
    return Group(cause=mismatch.cause, outcome=mismatch.outcome(rules), diagnosis=diagnosis, count=count)


def _at_face_value(outcome: Outcome, symptom: Symptom) -> Diagnosis:
    difference = outcome.difference(symptom)
    assert difference
    return Diagnosis(difference.topic)
