"""From a run's judged answers to its findings.

The gate has decided by then. Grouping and shrinking only choose how to show it: whatever becomes of the
groups, each kind of answer that fails has a finding.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from misdeal.checking.examiner import OracleExaminer, disputed_fields
from misdeal.checking.findings import finding_of
from misdeal.gate.judging import with_changes_judged
from misdeal.model.finding import Finding
from misdeal.model.judgement import Judgement
from misdeal.model.outcome import Outcome
from misdeal.runner.batches import record
from misdeal.runner.bench import Bench
from misdeal.runner.events import Concluded, Found, Listener, Noted, Stopped, Tallied
from misdeal.runner.known import fixed_entries, known_findings
from misdeal.runner.plan import Plan
from misdeal.runner.tally import Example, Examples, Tally, kinds_of
from misdeal.triage import Group, Namer, Retests, Triage, group_of, plain_key
from misdeal_oracles.comparing import every_difference
from misdeal_oracles.symptoms import Symptom

_MOST_HANGS = 30


class Findings:
    """Takes a run's tallies, has triage look into the wrong answers, and emits the findings."""

    def __init__(self, plan: Plan, bench: Bench, emit: Listener) -> None:
        self._plan, self._bench, self._settings, self._emit = plan, bench, bench.settings, emit
        settings, gate = bench.settings, bench.gate
        calls = min(settings.shrink_calls, settings.max_requests // 5 if settings.max_requests else 10**9)
        retests = Retests(
            examiner=gate.examiner,
            calls=calls,
            seconds=settings.shrink_time,
            judge=gate.judge,
            may_shrink=gate.may_shrink,
            known=gate.names,
        )
        # A name saves the requests of a shrink, so under a cap naming may cost as many.
        spare = calls if settings.max_requests else calls // 10 if plan.handed_in else 0
        self._namer = Namer(retests, bench.survey.mix, spare if calls else None) if settings.target else None
        self._triage = Triage(retests, self._namer)
        self._oracle = OracleExaminer(settings.scope)
        self._disputes = Triage(Retests(examiner=self._oracle, calls=calls, seconds=settings.shrink_time))
        self._results: Counter[str] = Counter()
        self._examples = Examples()
        #: What any worker saw first. These stand in until their batches come.
        self._glimpses = Examples()
        self._entries: dict[bytes, Judgement] = {}
        self._as_saved: list[Finding] = []
        self._failed_saved: list[Judgement] = []
        self._concluded: list[Finding] = []
        self._ids: dict[Group, str | None] = {}
        self._told: list[tuple[str, bool, bool]] = []

    def glimpse(self, judged: Judgement) -> None:
        """Reports a wrong answer at once, before its batch has ended."""
        for kind in kinds_of(judged):
            self._glimpses.setdefault(kind, Example(judged))
        self._tell()

    def add(self, tally: Tally) -> None:
        self._results += tally.results
        self._entries |= tally.entries
        self._as_saved += tally.as_saved
        self._failed_saved += [each for each in tally.answers if each.saved_as and each.outcome.differences]
        for kind, example in tally.examples.items():
            self._examples.add(kind, example)
        self._triage.adopt(tally.shrunk_before)
        if self._settings.update_baseline:
            self._triage.adopt({(entry.key, entry.symptom): () for entry in self._plan.baseline.entries})
        self._triage.receive(tally.answers)
        self._disputes.receive(map(Judgement.without_a_gate, tally.disputes))

    def investigate(self, *, last: bool = False) -> None:
        """Name, shrink and confirm what has been added. `last` says that no more will come."""
        with self._bench.gate.examiner.meter.on("shrinking"):
            for _ in self._triage.work(self._has_the_most, last=last):
                self._tell()
        list(self._disputes.work())

    def are_enough(self) -> bool:
        """Whether to stop early: at `--max-findings`, or because further hangs would only waste time."""
        if sum(each.count for each in self._triage.groups if each.symptom.what == "hang") >= _MOST_HANGS:
            self._emit(Stopped("the target keeps hanging"))
            return True
        return self._has_the_most()

    def is_news(self, symptom: Symptom) -> bool:
        """Whether a symptom that came up while shrinking needs a finding. Most come of a bug that has one."""
        is_seen = any(kind.symptom == symptom for kind in self._examples)
        return not self._regressions() or (symptom.is_failure and not is_seen)

    def so_far(self) -> list[Finding]:
        """The regressions, as they stand. Nobody is asked."""
        return [*self._as_saved, *self._of_groups(self._regressions(), self._glimpses)]

    def conclude(self, *, was_stopped: bool) -> None:
        """Accounts for every answer without asking the target again."""
        try:
            self._conclude(was_stopped)
        except KeyboardInterrupt:
            # It can be done over, and what was found must not be lost at the last moment.
            self._conclude(was_stopped)

    def finding_for(self, judged: Judgement) -> str | None:
        """Once concluded, the id of the finding that a wrong answer belongs to. Nobody is asked."""
        if group := self._triage.group_holding(judged):
            if group not in self._ids:
                own = self._finding(group)
                alike = (each for each in self._concluded if each.id.startswith(own.id))
                self._ids[group] = next((each.id for each in alike if each.symptom == own.symptom), None)
            return self._ids[group]
        topics = {each.topic for each in judged.outcome.differences}
        alike = (each for each in self._concluded if each.known != bool(judged.faults))
        return next((each.id for each in alike if each.topic in topics), None)

    def _conclude(self, was_stopped: bool) -> None:
        target, baseline = self._bench.gate.examiner.target, self._plan.baseline
        self._triage.finish(keep_unexamined=was_stopped and not self._has_the_most())
        last = Tally(requests=target.wire.meter.take_spent(), is_last=True)
        groups = [each for each in self._regressions() if not self._is_disputed(each, last)]
        self._disputes.receive(map(Judgement.without_a_gate, last.disputes))
        self._disputes.finish(keep_unexamined=True)
        for group in groups if self._settings.update_baseline else ():
            # These are saved cases from now on, so the record must have them.
            if not (group.flaky or group.after):
                record(group.shown.outcome, last)
        self._emit(Tallied(last))
        for remark in target.wire.remarks:
            self._emit(Noted(remark))

        # A run that stopped at --max-findings has failed, and shows only those.
        loose = Examples() if groups and self._has_the_most() else self._examples
        regressions = self._of_groups(groups, loose)
        others = [each for result in ("silenced", "changed") for each in _as_seen(loose, result)]
        shown = _with_ids_apart([*regressions, *map(self._finding, others)])
        known = (
            [] if self._plan.command == "replay" else known_findings(baseline, self._entries, self._examples)
        )
        taken = {finding.id for finding in shown}
        known = [each for each in _with_ids_apart(known) if each.id not in taken]
        findings = [*known, *self._as_saved, *shown]
        self._concluded, saved = findings, defaultdict[str | None, list[str]](list)
        for judged in self._failed_saved:
            saved[self.finding_for(judged)] += judged.saved_as
        findings = [replace(each, saved_cases=saved[each.id]) for each in findings]
        self._emit(
            Concluded(
                with_changes_judged(findings, self._results, self._settings.exact),
                disputes=[self._finding(group) for group in self._disputes.groups],
                departures=[self._finding(each) for each in self._triage.groups if _is_departure(each)],
                fixed=fixed_entries(baseline, self._entries),
                refuses_probes=self._bench.survey.refuses_all,
            )
        )

    def _regressions(self) -> list[Group]:
        return [group for group in self._triage.groups if not _is_departure(group)]

    def _has_the_most(self) -> bool:
        most = self._settings.max_findings
        return most is not None and len(self._regressions()) >= most

    def _tell(self) -> None:
        findings = self.so_far()
        if (standing := [(each.id, each.shrunk, each.flaky) for each in findings]) != self._told:
            self._told = standing
            self._emit(Found(findings))

    def _is_disputed(self, group: Group, tally: Tally) -> bool:
        """Whether pokerkit disagrees with the reference on this very point. Then no target is blamed."""
        if self._settings.target is None or group.symptom.is_failure or group.symptom.is_own_check:
            return False
        opinion = self._oracle.opinion_on(group.shown.case)
        tally.second_opinions += not opinion.skipped
        tally.disputes += [opinion] if opinion.differences else []
        return bool(opinion.differences) and group.symptom not in _undisputed(group.shown.outcome, opinion)

    def _of_groups(self, groups: list[Group], unless_grouped: Examples) -> list[Finding]:
        grouped = {symptom for group in groups for symptom in group.symptoms}
        loose = Examples({kind: each for kind, each in unless_grouped.items() if kind.symptom not in grouped})
        ungrouped = [each for each in _as_seen(loose, "new") if not _is_departure(each)]
        findings = _with_ids_apart(map(self._finding, (*groups, *ungrouped)))
        return sorted(findings, key=lambda finding: finding.urgency)

    def _finding(self, group: Group) -> Finding:
        namer, name = self._namer if group.shown.is_regression else None, group.misreading
        diagnosis = group.diagnosis._replace(topic=group.topic, note="" if name else group.diagnosis.note)
        return replace(
            finding_of(group.shown, group.symptom, diagnosis, group.after),
            known=False,
            count=max(1, group.count),
            lookalikes=group.lookalikes if name else 0,
            other_topics=group.other_topics,
            flaky=group.flaky,
            second_answer=group.second_answer,
            shrunk=group.shrunk,
            misreading=name,
            suspected=None if name else group.suspect,
            fits_as_well=list(group.equals) if group.suspect else [],
            right_answers=namer.evidence.right_answers if namer and name else 0,
            exceptions=group.exceptions if name else 0,
            wrong_answers=namer.wrong_answers if namer else 0,
        )


def _as_seen(examples: Examples, result: str) -> list[Group]:
    """The answers with this result, grouped plainly, and each shown by its shortest request."""
    groups: dict[str, Group] = {}
    for kind, (judged, seen) in examples.items():
        if kind.result == result and (fault := judged.fault(kind.symptom)):
            groups.setdefault(plain_key(fault.symptom, fault.topic), group_of(judged, fault)).count += seen
    return list(groups.values())


def _with_ids_apart(findings: Iterable[Finding]) -> list[Finding]:
    """The findings without repeats, and with a suffix where one request shows two mistakes."""
    by_id: dict[str, Finding] = {}
    for finding in findings:
        other = by_id.setdefault(finding.id, finding)
        if (other.symptom, other.misreading) != (finding.symptom, finding.misreading):
            name = f"{finding.id}-{sum(id.startswith(finding.id) for id in by_id) + 1}"
            by_id[name] = replace(finding, id=name)
    return list(by_id.values())


def _undisputed(outcome: Outcome, dispute: Outcome) -> list[Symptom]:
    fields = disputed_fields(dispute)
    verdict = {name: value for name, value in outcome.answer.verdict.items() if name not in fields}
    return [each.symptom for each in every_difference(outcome.case.ruling, verdict)]


def _is_departure(group: Group) -> bool:
    return group.symptom.what == "departure"
