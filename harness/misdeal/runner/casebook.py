"""From the mismatches that the gate did not excuse to findings.

The run has failed as soon as there is a witness. Grouping and shrinking only choose how to show that.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

from misdeal.checking.examiner import Examiner, OracleExaminer
from misdeal.checking.findings import finding_of
from misdeal.checking.mismatches import mismatches_in
from misdeal.config.settings import Settings
from misdeal.gate.excuses import Gate
from misdeal.model.answer import Answer
from misdeal.model.finding import Diagnosis, Finding
from misdeal.model.outcome import Mismatch, Outcome
from misdeal.model.question import question_key
from misdeal.triage import Group, Triage, group_of
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies import Case

_MOST_HANGS = 30
_UNTOLD = "A smaller case might show only the known bug, so it is left as it is. --against lets it shrink."


class _Unexcused(Examiner):
    """Sees only what the gate does not excuse, so that a new bug is never shrunk into a known one."""

    def __init__(self, examiner: Examiner, gate: Gate) -> None:
        super().__init__(examiner.target, examiner.scope)
        self._examiner, self._gate = examiner, gate

    def ask(self, case: Case, answer: Callable[[Case], Answer]) -> Outcome:
        self.calls += 1
        return self._gate.judge(self._examiner.ask(case, answer)).unexcused


class Casebook:
    def __init__(
        self, examiner: Examiner, gate: Gate, settings: Settings, on_change: Callable[[], None]
    ) -> None:
        self._settings, self._gate, self._on_change = settings, gate, on_change
        self._oracle = OracleExaminer(settings.scope)
        self._examiner = examiner
        self._opinions: dict[bytes, Outcome | None] = {}
        self.second_opinions = 0
        calls, seconds = settings.shrink_calls, settings.shrink_time
        if settings.max_requests:
            calls = min(calls, settings.max_requests // 5)
        self.triage = Triage(
            _Unexcused(examiner, gate), calls=calls, seconds=seconds, known=gate, on_change=on_change
        )
        self._disputes = Triage(self._oracle, calls=calls, seconds=seconds)
        #: For each symptom, the first mismatch in the run's own order on which the oracles do not differ.
        self._witnesses: dict[Symptom, Mismatch] = {}
        #: For each symptom, the first that any worker has seen. These stand in until the run concludes.
        self._glimpses: dict[Symptom, Mismatch] = {}

    def glimpse(self, mismatch: Mismatch) -> None:
        symptom = mismatch.symptom
        if symptom not in self._glimpses and not _is_departure(symptom):
            self._glimpses[symptom] = mismatch
            self._on_change()

    def receive(
        self, mismatches: Iterable[Mismatch], disputes: Iterable[Mismatch] = (), cases: int = 0
    ) -> None:
        received, disputed, set_aside = list(mismatches), list(disputes), set()
        for mismatch in sorted(received, key=lambda each: each.length):
            symptom = mismatch.symptom
            if symptom in self._witnesses or mismatch.answer.hasty or _is_departure(symptom):
                continue
            self.glimpse(mismatch)
            if dispute := self.dispute_over(mismatch.outcome(self._settings.rules).case, symptom):
                disputed += mismatches_in(dispute)
                set_aside.add(mismatch.cause)
            else:
                self._witnesses[symptom] = mismatch
        self.triage.receive([each for each in received if each.cause not in set_aside], cases)
        self._disputes.receive(disputed, cases)

    def work(self, *, last: bool = False) -> None:
        with self._examiner.meter.on("shrinking"):
            self.triage.work(self.has_enough, last=last)
        self._disputes.work()

    def has_seen(self, symptom: Symptom) -> bool:
        return symptom in self._glimpses

    def has_enough(self) -> bool:
        most = self._settings.max_findings
        return (
            most is not None
            and sum(not _is_departure(each.cause.symptom) for each in self.triage.groups) >= most
        )

    def keeps_hanging(self) -> bool:
        """The run has failed by then, and each further hang would only make it wait."""
        return (
            sum(each.count for each in self.triage.groups if each.cause.symptom.what == "hang") >= _MOST_HANGS
        )

    def dispute_over(self, case: Case, symptom: Symptom) -> Outcome | None:
        """pokerkit judges every finding. Where it disputes the reference, the target is not blamed."""
        if self._settings.target is None or symptom.is_failure or symptom.is_own_check:
            return None
        key = question_key(case.op, case.request)
        if key not in self._opinions:
            dispute = None
            # A second oracle that breaks has no opinion, and the finding stands.
            with suppress(Exception):
                opinion = self._oracle.examine(case)
                self.second_opinions += not opinion.skipped
                dispute = opinion if any(each.what == "dispute" for each in opinion.differences) else None
            self._opinions[key] = dispute
        return self._opinions[key]

    def so_far(self) -> list[Finding]:
        """Without asking anyone."""
        groups = [group for group in self.triage.groups if not _is_departure(group.cause.symptom)]
        return self._findings(groups, self._glimpses.values())

    def close(self, *, stopped: bool) -> None:
        """Account for every mismatch without asking the target again."""
        self.triage.finish(keep_unexamined=stopped and not self.has_enough())
        self._disputes.finish(keep_unexamined=stopped)

    def findings(self) -> list[Finding]:
        """There is one if and only if there is a witness, whatever became of the groups."""
        groups = [
            group
            for group in self.triage.groups
            if not (
                _is_departure(group.cause.symptom)
                or self.dispute_over(group.outcome.case, group.cause.symptom)
            )
        ]
        return self._findings(groups, () if groups and self.has_enough() else self._witnesses.values())

    def departures(self) -> list[Finding]:
        return [self._finding(group) for group in self.triage.groups if _is_departure(group.cause.symptom)]

    def disputes(self) -> list[Finding]:
        findings = [self._finding(group) for group in self._disputes.groups]
        shown = {finding.symptom for finding in findings}
        for dispute in filter(None, self._opinions.values()):
            (difference,) = dispute.differences
            if difference.symptom not in shown:
                shown.add(difference.symptom)
                findings.append(
                    finding_of(dispute, difference.symptom, Diagnosis(difference.topic), self._settings.rules)
                )
        return findings

    def shown_outcomes(self) -> list[Outcome]:
        """The whole answer, with what was excused in it, on the case of each group."""
        groups = (group for group in self.triage.groups if not group.flaky)
        return [self._examiner.outcome(group.outcome.case, group.outcome.answer) for group in groups]

    def traced(self) -> dict[str, set[Symptom]]:
        """For each finding's id, the symptoms that were traced to it."""
        return {self._finding(group).id: group.symptoms for group in self.triage.groups}

    def _findings(self, groups: list[Group], unless_grouped: Iterable[Mismatch]) -> list[Finding]:
        grouped = {symptom for group in groups for symptom in group.symptoms}
        loose = [
            group_of(each, self._settings.rules)
            for each in unless_grouped
            if each.cause.symptom not in grouped
        ]
        by_id: dict[str, Finding] = {}
        for finding in map(self._finding, (*groups, *loose)):
            by_id.setdefault(finding.id, finding)
        return list(by_id.values())

    def _finding(self, group: Group) -> Finding:
        symptom = group.cause.symptom
        finding = finding_of(group.outcome, symptom, group.diagnosis, self._settings.rules)
        notes = (
            finding.note,
            self._gate.why_not(group.outcome.case, symptom),
            _UNTOLD if group.barred else "",
        )
        return replace(
            finding,
            note=" ".join(filter(None, notes)),
            count=max(1, group.count),
            flaky=group.flaky,
            shrunk=group.shrunk,
            traits=sorted(group.cause.traits),
        )


def _is_departure(symptom: Symptom) -> bool:
    return symptom.what == "departure"
