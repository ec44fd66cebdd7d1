"""One run against one target. A case goes one way: rule on it, ask, compare, group, shrink, confirm, save."""

from __future__ import annotations

import time
from collections.abc import Sequence
from itertools import count
from types import TracebackType

from misdeal import corpus
from misdeal.baseline import read_baseline
from misdeal.batches import BatchRunner, Source, Tally, mismatches_in
from misdeal.cases import SavedCase
from misdeal.errors import MisdealError
from misdeal.examining import OracleExaminer, open_examiner
from misdeal.files import check_writable
from misdeal.findings import finding_of, save_findings
from misdeal.remarks import house_rule_hints, untested_topics
from misdeal.results import Finding, Report
from misdeal.saved_cases import failing_cases, finding_for
from misdeal.settings import Settings
from misdeal.survey import survey
from misdeal.targets import features_beyond
from misdeal.triage import Group, Triage
from misdeal.workers import Briefing, Pool
from misdeal_strategies import Case
from misdeal_strategies.hands import ruled
from misdeal_strategies.stream import Mix, cells_of
from misdeal_strategies.writing import Draft

_MOST_HANGS = 30


class Observer:
    """Hears of a run as it goes. The `Report` at the end says everything again."""

    def progressed(self, cases: int, seconds: float) -> None: ...

    def found(self, finding: Finding) -> None: ...


class Run:
    """A context manager. Leaving it, even by Ctrl-C or a dead target, completes `report`."""

    def __init__(
        self, command: str, settings: Settings, observer: Observer | None = None, *, saves: bool = True
    ):
        self.settings = settings
        self.report = Report(
            command=command,
            target=settings.target.flags() if settings.target else "",
            seed=settings.seed if command == "fuzz" else None,
            rules=settings.rules,
            shard="{}/{}".format(*settings.shard),
        )
        self.mix = Mix(rules=settings.rules, without=settings.without | features_beyond(settings.target))
        self.report.without = sorted(self.mix.without)
        self._observer = observer or Observer()
        self._saves = saves
        self._began = time.monotonic()
        self._legal_answered = 0
        self._pool: Pool | None = None
        self._canary: Case | None = None
        self._known = read_baseline(settings.baseline) if settings.baseline else []
        if saves:
            check_writable(settings.corpus, folder=True)
        self._examiner = open_examiner(settings)
        self._oracle = OracleExaminer(settings.rules)
        calls, seconds = settings.shrink_calls, settings.shrink_time
        self._triage = Triage(self._examiner, calls=calls, seconds=seconds, on_group=self._announce)
        self._disputes = Triage(self._oracle, calls=calls, seconds=seconds)

    def __enter__(self) -> Run:
        try:
            # Under a debugger, the first stop should be in the case that was asked for.
            if self.settings.target and not self.settings.in_process:
                self._canary, self.mix = survey(self._examiner, self.settings)
            self._recheck_baseline()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> bool:
        stopped = isinstance(error, KeyboardInterrupt | MisdealError)
        if stopped:
            self.report.error = str(error) if isinstance(error, MisdealError) else "interrupted"
        try:
            if self._pool:
                self._pool.close()
                for tally in self._pool.pending.values() if stopped else ():
                    self._absorb(tally)
            if error is None or stopped:
                self._conclude(stopped)
        finally:
            self.close()
        return stopped

    def close(self) -> None:
        self._examiner.target.close()

    def replay(self, cases: Sequence[SavedCase]) -> list[Finding]:
        """Each saved case that fails is a finding as it stands."""
        findings = [
            finding_for(saved, outcome, self._examiner, self._triage, self.settings)
            for saved, outcome in failing_cases(cases, self._examiner, self.mix.without, self.report)
        ]
        self.report.findings += findings
        return findings

    def replay_and_group(self, cases: Sequence[SavedCase]) -> None:
        """Saved cases that fail are treated like any mismatch, so that one fault is still one finding."""
        for saved, outcome in failing_cases(cases, self._examiner, self.mix.without, self.report):
            own = saved.path and saved.path.is_relative_to(self.settings.corpus / corpus.REGRESSIONS)
            if own and outcome.difference(saved.symptom) and not self._has_enough():
                # It was shrunk for this very symptom, so it keeps its id from run to run.
                self._triage.adopt(outcome, saved.symptom, saved.traits)
            self._triage.receive(mismatches_in(outcome))
        self._triage.work(self._has_enough)

    def shrink(self, drafts: Sequence[Draft]) -> None:
        tally = Tally()
        for draft in drafts:
            case = ruled(draft, self.settings.rules)
            tally.record(self._examiner.examine(case, "crash"), cells_of(case))
        self._absorb(tally)
        self._triage.work(last=True)

    def work_through(self, source: Source, seconds: float | None) -> bool:
        """Send the source's cases for `seconds`, not counting time spent on shrinking. Whether it ran dry."""
        settings, began, paused = self.settings, time.monotonic(), 0.0
        # With no target, pokerkit is already judging every case.
        share = settings.pokerkit_share if settings.target else 0.0
        pool = self._pool = Pool(
            BatchRunner(self._examiner, source, share), Briefing(settings, source, share, self._canary)
        )

        def spent() -> float:
            return time.monotonic() - began - paused

        def tick() -> None:
            under_way = sum(tally.cases for tally in pool.pending.values())
            self._observer.progressed(self.report.cases + under_way, spent())

        if self._has_enough():
            return False
        numbers = count(settings.shard[0] - 1, settings.shard[1])
        for tally in pool.tallies(numbers, lambda: None if seconds is None else seconds - spent(), tick):
            self._absorb(tally)
            pause_began = time.monotonic()
            self._triage.work(self._has_enough)
            self._disputes.work()
            paused += time.monotonic() - pause_began
            if self._keeps_hanging():
                self.report.error = "the target keeps hanging"
            if self._has_enough() or self.report.error:
                return False
        ran_dry = seconds is None or spent() < seconds
        self._triage.work(self._has_enough, last=True)
        if self.report.cases > self.report.skipped and not self._legal_answered:
            self.report.error = "tested nothing: the target answered no legal request"
        return ran_dry

    def _has_enough(self) -> bool:
        most = self.settings.max_findings
        if most is None:
            return False
        return sum(not (group.known or _is_departure(group)) for group in self._triage.groups) >= most

    def _keeps_hanging(self) -> bool:
        """The run has failed by then, and each further hang would only make it wait."""
        hangs = (
            group.count for group in self._triage.groups if group.cause.symptom == "hang" and not group.known
        )
        return sum(hangs) >= _MOST_HANGS

    def _announce(self, group: Group) -> None:
        self._observer.found(self._finding_for(group))

    def _recheck_baseline(self) -> None:
        for known in self._known:
            case = ruled(Draft(known.op, known.request), self.settings.rules)
            outcome = self._examiner.examine(case, known.cause.symptom)
            if outcome.difference(known.cause.symptom):
                self._triage.add_known(known.id, outcome, known.cause)
            elif not outcome.skipped:
                self.report.fixed.append(known.id)

    def _absorb(self, tally: Tally) -> None:
        report = self.report
        report.cases += tally.cases
        report.skipped += tally.skipped
        report.second_opinions += (
            tally.second_opinions if self.settings.target else tally.cases - tally.skipped
        )
        report.compared = sorted({*report.compared, *tally.compared})
        report.coverage.update(tally.coverage)
        self._legal_answered += tally.legal_answered
        self._triage.receive(tally.mismatches.values(), tally.cases)
        self._disputes.receive(tally.disputes.values(), tally.cases)

    def _finding_for(self, group: Group) -> Finding:
        finding = finding_of(group.outcome, group.cause.symptom, group.diagnosis, self.settings.rules)
        finding.count, finding.known = max(1, group.count), group.known
        finding.flaky, finding.shrunk = group.flaky, group.shrunk
        finding.traits = sorted(group.cause.traits)
        return finding

    def _conclude(self, stopped: bool) -> None:
        report = self.report
        self._triage.finish(keep_unexamined=stopped and not self._has_enough())
        self._disputes.finish(keep_unexamined=stopped)
        if report.command == "replay":
            report.cases = len(report.saved)
            report.skipped = sum(result == "skipped" for result in report.saved.values())
        report.disputes = [self._finding_for(group) for group in self._disputes.groups]
        for group in self._triage.groups if report.command != "replay" else ():
            finding = self._finding_for(group)
            finding.id = group.known_as or finding.id
            if _is_departure(group):
                report.departures.append(finding)
            elif all(finding.id != other.id for other in report.findings):
                report.findings.append(finding)
        if self.settings.target:
            self._set_aside_disputed()
            report.notes += untested_topics(report)
        try:
            if self.settings.target and not stopped:
                report.notes += house_rule_hints(self._examiner, report.new_findings)
        except (MisdealError, KeyboardInterrupt) as error:
            report.error = str(error) or "interrupted"
        report.seconds = time.monotonic() - self._began
        if self._saves:
            save_findings(report, self.settings)

    def _set_aside_disputed(self) -> None:
        """pokerkit judges every finding. Where it disputes the reference, the target is not blamed."""
        for finding in list(self.report.findings):
            if finding.topic in ("crash", "hang", "protocol"):
                continue
            opinion = self._oracle.examine(ruled(Draft(finding.op, finding.request), self.settings.rules))
            self.report.second_opinions += not opinion.skipped
            for difference in opinion.differences:
                if difference.what == "dispute":
                    self.report.findings.remove(finding)
                    diagnosis = self._disputes.diagnosis(opinion, difference.symptom)
                    self.report.disputes.append(
                        finding_of(opinion, difference.symptom, diagnosis, finding.rules)
                    )


def _is_departure(group: Group) -> bool:
    return group.cause.symptom.startswith("departure")
