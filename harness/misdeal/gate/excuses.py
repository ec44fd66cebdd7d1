"""A mismatch fails the run unless the record, the old build, a misreading or resemblance excuses it."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from enum import StrEnum
from typing import NamedTuple

from misdeal.checking.examiner import Examiner
from misdeal.checking.predicting import misread_ruling, misses, unexplained
from misdeal.gate.named import NamedBugs
from misdeal.gate.resemblance import Likenesses
from misdeal.gate.wrongs import wrongs_of
from misdeal.model.outcome import Outcome
from misdeal.model.question import question_key
from misdeal.storage.baseline import Recorded
from misdeal_oracles.comparing import differences
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies import Case


class Excuse(StrEnum):
    RECORD = "record"
    AGAINST = "against"
    MISREADING = "misreading"
    RESEMBLANCE = "resemblance"


class Judged(NamedTuple):
    unexcused: Outcome
    """The outcome with only the differences that fail the run."""
    excuse: Excuse | None = None
    """Set if the answer is wrong, and all of that is excused."""


class Precedents(NamedTuple):
    """What a baseline gives the gate. Every worker has the same."""

    record: Mapping[bytes, Recorded] = {}
    likenesses: Likenesses = Likenesses()
    exact: bool = False
    updating: bool = False
    named: NamedBugs = NamedBugs()


class Gate:
    """Its decision on an answer depends on nothing else that the run has seen."""

    def __init__(self, precedents: Precedents, old_build: Examiner | None = None) -> None:
        self.precedents, self.old_build = precedents, old_build

    def recorded(self, case: Case) -> Recorded | None:
        record = self.precedents.record
        return record.get(question_key(case.op, case.request)) if record else None

    def foresaw(self, outcome: Outcome) -> bool:
        """Whether the baseline has this very mistake, in its record or by name."""
        recorded = self.recorded(outcome.case)
        return wrongs_of(outcome).keys() <= recorded.wrong if recorded else self._is_named(outcome)

    def prepare(self, outcome: Outcome) -> None:
        """An old build that is a service can start on what `judge` is going to ask it."""
        if self.old_build and outcome.differences and not self.foresaw(outcome):
            self.old_build.expect([outcome.case])

    def judge(self, outcome: Outcome) -> Judged:
        if not outcome.differences:
            return Judged(outcome)
        recorded = self.recorded(outcome.case)
        if recorded is None and self.old_build is None:
            return (
                _excused(outcome, Excuse.MISREADING)
                if self._is_named(outcome)
                else self._by_resemblance(outcome)
            )

        wrongs, known = wrongs_of(outcome), set(recorded.wrong if recorded else ())
        if wrongs.keys() <= known:
            # An update looks again at a bug that has lost its entry, to give it one.
            is_lost = self.precedents.updating and not self._has_an_entry(outcome)
            return Judged(outcome) if is_lost else _excused(outcome, Excuse.RECORD)
        # A request that was right is new if it is wrong now, whatever the baseline names.
        if (recorded is None or recorded.wrong or recorded.skipped) and self._is_named(outcome):
            return _excused(outcome, Excuse.MISREADING)
        if self.old_build is not None:
            old = self.old_build.examine(outcome.case, outcome.differences[0].symptom)
            if old.answer.hasty and outcome.answer.status != old.answer.status:
                old = self.old_build.examine_afresh(outcome.case)
            known.update(wrongs_of(old))
            if wrongs.keys() <= known:
                return _excused(outcome, Excuse.AGAINST)
        return Judged(_only(outcome, {name for wrong, name in wrongs.items() if wrong not in known}))

    def unexcused(self, outcome: Outcome) -> Outcome:
        return self.judge(outcome).unexcused

    def why_not(self, case: Case, symptom: Symptom) -> str:
        """What the evidence says of a mismatch that it does not excuse."""
        said = []
        if recorded := self.recorded(case):
            said.append(f"When the baseline was recorded, this request {_fared(recorded)}.")
        if self.old_build is not None:
            said.append("The old build does not make this mistake here.")
        elif not recorded and (name := self.precedents.likenesses.resembled(symptom, case)):
            said.append(f"It resembles the baseline's {name}, but the request is not in the record.")
        return "" if self.precedents.updating else " ".join(said)

    def looks_known(self, case: Case, symptom: Symptom) -> bool:
        """Whether a mismatch there would resemble a known bug, with no old build to ask."""
        return self.old_build is None and self.precedents.likenesses.resembled(symptom, case) is not None

    def cannot_tell(self, case: Case, symptom: Symptom) -> bool:
        """Whether there is, besides, no record to say that it is a new one."""
        return self.looks_known(case, symptom) and self.recorded(case) is None

    def _is_named(self, outcome: Outcome) -> bool:
        is_by_rules = not any(each.symptom.is_own_check for each in outcome.differences)
        return is_by_rules and self.precedents.named.predict(outcome.case, outcome.answer)

    def _has_an_entry(self, outcome: Outcome) -> bool:
        named = self.precedents.named
        left = unexplained(named.names, outcome, named.rules)
        return all(self.precedents.likenesses.has(each.symptom) for each in left)

    def _by_resemblance(self, outcome: Outcome) -> Judged:
        resembled, named, case = self.precedents.likenesses.resembled, self.precedents.named, outcome.case
        unlike = [each for each in outcome.differences if not resembled(each.symptom, case)]
        if unlike and named.names and outcome.answered:
            # One answer can show a named bug and another.
            missed = misses(named.names, case, outcome.answer, named.rules)
            misread = case._replace(ruling=misread_ruling(named.names, case, named.rules))
            if all(resembled(each.symptom, misread) for each in missed):
                unlike = [each for each in unlike if each.symptom.is_own_check]
        if unlike:
            return Judged(outcome._replace(differences=unlike))
        return Judged(outcome) if self.precedents.exact else _excused(outcome, Excuse.RESEMBLANCE)


def _excused(outcome: Outcome, excuse: Excuse) -> Judged:
    return Judged(outcome._replace(differences=[]), excuse)


def _fared(recorded: Recorded) -> str:
    if recorded.wrong:
        return f"was answered wrongly in another way ({', '.join(sorted(recorded.wrong)[:4])})"
    return "was skipped as unsupported" if recorded.skipped else "was answered correctly"


def _only(outcome: Outcome, fields: Collection[str]) -> Outcome:
    own = [each for each in outcome.differences if each.symptom in fields and each.symptom.is_own_check]
    if "status" in fields:
        by_rules = [each for each in outcome.differences if not each.symptom.is_own_check]
    else:
        verdict = {name: value for name, value in outcome.answer.verdict.items() if name in fields}
        by_rules = differences(outcome.case.ruling, {"status": "ok", **verdict}) if verdict else []
    return outcome._replace(differences=[*by_rules, *own])
