"""From the mismatches that the gate did not excuse to findings.

The run has failed as soon as there is a witness. Grouping and shrinking only choose how to show that.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from misdeal.checking.examiner import Examiner, OracleExaminer
from misdeal.checking.findings import finding_of
from misdeal.checking.mismatches import mismatches_in
from misdeal.checking.traits import safe_cause_of
from misdeal.config.settings import Settings
from misdeal.gate.excuses import Gate, Precedents
from misdeal.model.cause import Cause
from misdeal.model.finding import Diagnosis, Finding
from misdeal.model.outcome import Mismatch, Observed, Outcome
from misdeal.model.question import question_key
from misdeal.runner.batches import Tally
from misdeal.triage import Group, Namer, Triage, group_of, plain_key
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies import Case
from misdeal_strategies.stream import Mix

_MOST_HANGS = 30
_UNTOLD = "A smaller case might show only the known bug, so it is left as it is. --against lets it shrink."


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
        self._calls = calls
        self._namer: Namer | None = None
        self.triage = Triage(examiner, gate, calls=calls, seconds=seconds, on_change=on_change)
        self._disputes = Triage(self._oracle, Gate(Precedents()), calls=calls, seconds=seconds)
        #: For each symptom, the first mismatch in the run's own order on which the oracles do not differ.
        self._witnesses: dict[Symptom, Mismatch] = {}
        #: For each symptom, the first that any worker has seen. These stand in until the run concludes.
        self._glimpses: dict[Symptom, Mismatch] = {}

    def start_naming(self, mix: Mix, *, has_few_answers: bool) -> None:
        """Once it is known what the target can be asked, and what the baseline names."""
        precedents, spare = self._gate.precedents, self._calls // 10 if has_few_answers else 0
        self._namer = self.triage.namer = Namer(
            self._examiner,
            self._gate,
            mix,
            start=precedents.named.names,
            spare=spare if self._calls else None,
            is_updating=precedents.updating,
        )

    def name_of(self, outcome: Outcome) -> str | None:
        return self._namer.name_of(outcome) if self._namer else None

    def glimpse(self, mismatch: Mismatch) -> None:
        symptom = mismatch.symptom
        if symptom not in self._glimpses and not _is_departure(symptom):
            self._glimpses[symptom] = mismatch
            self._on_change()

    def receive(self, tally: Tally) -> None:
        received, disputed, set_aside = list(tally.mismatches.values()), list(tally.disputes.values()), set()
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
        self.triage.receive(_with_history(tally.answers, tally.mismatches.keys() - set_aside))
        self._disputes.receive(
            Observed(each.draft, each.answer, [each.difference], [each]) for each in disputed
        )

    def work(self, *, last: bool = False) -> None:
        with self._examiner.meter.on("shrinking"):
            self.triage.work(self.has_enough, last=last)
        self._disputes.work()

    def has_seen(self, symptom: Symptom) -> bool:
        return symptom in self._glimpses

    def has_enough(self) -> bool:
        most = self._settings.max_findings
        return (
            most is not None and sum(not _is_departure(each.symptom) for each in self.triage.groups) >= most
        )

    def keeps_hanging(self) -> bool:
        """The run has failed by then, and each further hang would only make it wait."""
        return sum(each.count for each in self.triage.groups if each.symptom.what == "hang") >= _MOST_HANGS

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
        groups = [group for group in self.triage.groups if not _is_departure(group.symptom)]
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
            if not (_is_departure(group.symptom) or self.dispute_over(group.outcome.case, group.symptom))
        ]
        return self._findings(groups, () if groups and self.has_enough() else self._witnesses.values())

    def departures(self) -> list[Finding]:
        return [self._finding(group) for group in self.triage.groups if _is_departure(group.symptom)]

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
        groups = (group for group in self.triage.groups if not (group.flaky or group.after))
        return [self._examiner.outcome(group.outcome.case, group.outcome.answer) for group in groups]

    def traced(self) -> dict[str, set[Symptom]]:
        """For each finding's id, the symptoms that were traced to it."""
        return {self._finding(group).id: group.symptoms for group in self.triage.groups}

    def _findings(self, groups: list[Group], unless_grouped: Iterable[Mismatch]) -> list[Finding]:
        grouped = {symptom for group in groups for symptom in group.symptoms}
        loose = {
            plain_key(each.symptom, each.difference.topic): group_of(each, self._settings.rules)
            for each in reversed(list(unless_grouped))
            if each.symptom not in grouped
        }
        by_id: dict[str, Finding] = {}
        for finding in map(self._finding, (*groups, *reversed(loose.values()))):
            if (
                other := by_id.setdefault(finding.id, finding)
            ).symptom != finding.symptom or other.misreading != finding.misreading:
                # One request can show two mistakes, and each finding needs a name of its own.
                name = f"{finding.id}-{sum(id.startswith(finding.id) for id in by_id) + 1}"
                by_id[name] = replace(finding, id=name)
        return sorted(by_id.values(), key=lambda finding: finding.is_laxness)

    def _finding(self, group: Group) -> Finding:
        symptom = group.symptom
        finding = finding_of(group.outcome, symptom, group.diagnosis, self._settings.rules, group.after)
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
            traits=sorted(safe_cause_of(group.outcome.case, symptom).traits),
            misreading=group.misreading,
            right_answers=self._namer.right_answers if self._namer and group.misreading else 0,
            wrong_answers=self._namer.wrong_answers if self._namer else 0,
        )


def _with_history(answers: list[Observed], failing: Collection[Cause]) -> Iterator[Observed]:
    drafts = [seen.draft for seen in answers] if failing else []
    for place, seen in enumerate(answers):
        if seen.unexcused:
            seen = seen._replace(
                unexcused=[each for each in seen.unexcused if each.cause in failing], before=drafts[:place]
            )
        yield seen


def _is_departure(symptom: Symptom) -> bool:
    return symptom.what == "departure"
