"""The case that a finding shows: shrunk against the target, and confirmed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from misdeal.checking.examiner import Examiner
from misdeal.checking.predicting import Names, unexplained
from misdeal.model.answer import Answer
from misdeal.model.finding import Diagnosis
from misdeal.model.outcome import Mismatch, Observed, Outcome
from misdeal.shrinking.reducer import reduce
from misdeal.shrinking.search import Search
from misdeal.triage.diagnosis import diagnose_refusal
from misdeal.triage.group import Group, group_of
from misdeal.triage.remembering import Memory
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies import Case

_MOST_TRIED = 3


class Known(Protocol):
    """What triage must hear of the bugs that are known already."""

    def unexcused(self, outcome: Outcome) -> Outcome: ...

    def looks_known(self, case: Case, symptom: Symptom) -> bool: ...

    def cannot_tell(self, case: Case, symptom: Symptom) -> bool: ...


class Member(NamedTuple):
    mismatch: Mismatch
    seen: Observed


class NewOnly(Examiner):
    """Sees only what is neither excused nor explained, so that a bug is never shrunk into another."""

    def __init__(self, examiner: Examiner, known: Known, explained: Names) -> None:
        super().__init__(examiner.target, examiner.scope)
        self._examiner, self._known, self._explained = examiner, known, explained
        self.pulse = examiner.pulse

    def ask(self, case: Case, answer: Callable[[Case], Answer]) -> Outcome:
        outcome = self._known.unexcused(self._examiner.ask(case, answer))
        return outcome._replace(differences=unexplained(self._explained, outcome, self.rules))


class Examples:
    def __init__(self, examiner: Examiner, known: Known, calls: int, seconds: float | None) -> None:
        self._examiner, self._known, self._calls, self._seconds = examiner, known, calls, seconds
        self._memory = Memory(calls, seconds)
        #: The shrinking that is under way, in case the run is stopped.
        self.search: Search | None = None

    def group_for(
        self, members: Sequence[Member], explained: Names, *, remembers: Group | None
    ) -> Group | None:
        """None if it was only seen in haste. If earlier requests matter, it is the group `remembers`."""
        examiner, memory = NewOnly(self._examiner, self._known, explained), self._memory
        tried = members[:_MOST_TRIED]
        first = group_of(tried[0].mismatch, examiner.rules)
        if first.symptom.what == "outside":
            first.shrunk = True
            return first
        unrepeated = []
        for member in tried:
            mismatch = member.mismatch
            case, symptom = mismatch.outcome(examiner.rules).case, mismatch.symptom
            again = examiner.examine(case, symptom)
            if again.difference(symptom) and (not self._calls or memory.fails_alone(examiner, case, symptom)):
                return self._shrunk(examiner, again, symptom)
            if remembers and not again.difference(symptom):
                unrepeated.append(member)
            elif (
                self._calls
                and not mismatch.answer.hasty
                and (group := memory.recalled(examiner, mismatch, member.seen.before, remembers))
            ):
                return group
            elif again.difference(symptom):
                return self._shrunk(examiner, again, symptom)
        first.flaky = True
        return None if tried[0].mismatch.answer.hasty else remembers if unrepeated else first

    def as_saved(self, member: Member, explained: Names, *, diagnose: bool) -> Group:
        """With the requests that it was saved with, if it only fails after them."""
        examiner, after = NewOnly(self._examiner, self._known, explained), member.seen.needs
        group = group_of(member.mismatch, examiner.rules)
        if after:
            group.after, group.diagnosis = after, Diagnosis("state")
        elif not examiner.examine_afresh(group.outcome.case).difference(group.symptom):
            group.flaky = True
        elif diagnose and group.symptom.what == "refused":
            group.diagnosis = diagnose_refusal(examiner, group.outcome.case)
        group.shrunk = not group.flaky
        return group

    def _shrunk(self, examiner: Examiner, start: Outcome, symptom: Symptom) -> Group:
        search = self.search = Search(
            examiner,
            start,
            symptom,
            calls=self._calls,
            seconds=self._seconds,
            off_limits=lambda case: self._known.cannot_tell(case, symptom),
        )
        reduce(search)
        examiner.target.forget()
        # A reply that is slow but within the timeout can pass for a hang while shrinking.
        for outcome in (search.best, *([start] if search.best is not start else [])):
            if difference := (again := examiner.examine_afresh(outcome.case)).difference(symptom):
                refused = symptom.what == "refused" and self._calls
                diagnosis = diagnose_refusal(examiner, again.case) if refused else Diagnosis(difference.topic)
                barred = self._known.looks_known(again.case, symptom)
                shrunk = outcome is search.best and not (search.ran_out or barred)
                group = Group(
                    symptom=symptom, outcome=again, diagnosis=diagnosis, shrunk=shrunk, barred=barred
                )
                break
        else:
            group = Group(symptom=symptom, outcome=start, diagnosis=at_face_value(start, symptom), flaky=True)
        self.search = None
        return group


def at_face_value(outcome: Outcome, symptom: Symptom) -> Diagnosis:
    difference = outcome.difference(symptom)
    assert difference
    return Diagnosis(difference.topic)
