"""The case that a finding shows: shrunk against the target, and confirmed."""

from collections.abc import Sequence
from dataclasses import replace

from misdeal.checking.grading import grade_of
from misdeal.model.finding import Diagnosis
from misdeal.model.judgement import Judgement
from misdeal.shrinking.reducer import shrink
from misdeal.triage.groups import Group, group_of
from misdeal.triage.mistake import Mistake
from misdeal.triage.order_dependence import OrderDependence
from misdeal.triage.retesting import Retests
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies import Case
from misdeal_strategies.writing import Draft

_MOST_TRIED = 3


class ExampleFinder:
    """Shrinks a mistake, and tells a plain bug from one that depends on chance or on earlier requests."""

    def __init__(self) -> None:
        self._memory = OrderDependence()
        #: Whether a case has failed to repeat. Until then a process is restarted only to confirm one.
        self._is_wary = False
        #: How far the shrinking that is under way has got, in case the run is stopped.
        self.so_far: Group | None = None

    def group_for(self, members: list[Mistake], retests: Retests, remembers: Group | None) -> Group | None:
        """A group that shows the first of `members` to fail again. None for a failure that never does.

        If that takes earlier requests, it is `remembers`: the run's group for such a bug, if it has one.
        """
        memory, first = self._memory, group_of(members[0].judged, members[0].fault)
        if first.symptom.what == "outside":
            return replace(first, shrunk=True)
        unrepeated: Group | None = None
        for judged, fault in ((each.judged, each.fault) for each in members[:_MOST_TRIED]):
            case, symptom = judged.case, fault.symptom
            again = retests.ask_again(case, symptom)
            if not again.fault(symptom):
                if grade_of(again.outcome) == grade_of(judged.outcome):
                    continue
                unrepeated = unrepeated or _flaky(group_of(judged, fault), again, retests)
            elif retests.examiner.target.can_restart and not self._is_wary:
                self._is_wary = (shrunk := self._shrunk(retests, again, symptom)).flaky
                return self.group_for(members, retests, remembers) if shrunk.flaky else shrunk
            elif not retests.calls or memory.fails_alone(retests, case, symptom):
                return self._shrunk(retests, again, symptom)
            may_ask = retests.calls and (again.fault(symptom) or not remembers)
            is_confirmed = not judged.outcome.answer.unconfirmed
            if may_ask and is_confirmed and (group := memory.recalled(retests, judged, symptom, remembers)):
                return group
            if again.fault(symptom):
                return self._shrunk(retests, again, symptom)
        if first.shown.outcome.answer.unconfirmed:
            return None
        return (remembers or unrepeated) if unrepeated else first

    def as_saved(self, saved: Mistake, after: Sequence[Draft], retests: Retests) -> Group:
        """A group that shows a saved case as it is, with the requests that it fails only `after`."""
        group = group_of(saved.judged, saved.fault)
        if after:
            group.after, group.diagnosis = after, Diagnosis("state")
        else:
            group = _flaky(group, retests.ask_again(saved.judged.case, afresh=True), retests)
        group.shrunk = not group.flaky
        return group

    def _shrunk(self, retests: Retests, start: Judgement, symptom: Symptom) -> Group:
        """Shrinks against the target, and then confirms the result from a clean start."""
        latest = start

        def still_fails(case: Case) -> bool:
            nonlocal latest
            latest = retests.ask(case, symptom)
            return latest.fault(symptom) is not None

        def note_progress(case: Case) -> None:
            self.so_far = group_of(latest, next(each for each in latest.faults if each.symptom == symptom))

        small, is_least = start.case, False
        if retests.may_shrink(start):
            small, is_least = shrink(start.case, still_fails, retests.terms(symptom), note_progress)
        retests.examiner.target.forget()
        # A reply that is slow but within the timeout can pass for a hang while shrinking.
        for case in (small,) if small is start.case else (small, start.case):
            if fault := (again := retests.ask_again(case, afresh=True)).fault(symptom):
                return replace(group_of(again, fault), shrunk=is_least and case is small)
        fault = next(each for each in start.faults if each.symptom == symptom)
        return _flaky(group_of(start, fault), again, retests)


def _flaky(group: Group, again: Judgement, retests: Retests) -> Group:
    """Marks the group flaky if `again` is another answer. The gate may merely have excused the same one."""
    return replace(group, second_answer=retests.examiner.second_answer(group.shown.outcome, again.outcome))
