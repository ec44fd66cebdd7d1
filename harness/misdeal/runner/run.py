"""One run against one target. A case goes one way: rule, ask, compare, gate, group, shrink, confirm, save."""

from __future__ import annotations

import math
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from types import TracebackType

from misdeal.checking.examiner import open_examiner, open_old_build
from misdeal.checking.traits import safe_cause_of
from misdeal.config.settings import Settings
from misdeal.errors import Outage, cause_in_words
from misdeal.gate.excuses import Excuse, Gate, Precedents
from misdeal.gate.sufficiency import Scope, shortfall
from misdeal.model.finding import Finding
from misdeal.model.outcome import Mismatch, Outcome
from misdeal.model.question import question_key
from misdeal.model.report import Report
from misdeal.runner.batches import BATCH_SIZE, BatchRunner, Job, Listed, Source, Tally
from misdeal.runner.casebook import Casebook
from misdeal.runner.events import (
    Began,
    Command,
    Concluded,
    Event,
    Found,
    Listener,
    Noted,
    Progressed,
    Replayed,
    Stopped,
    Tallied,
)
from misdeal.runner.keeper import Keeper, Kept
from misdeal.runner.known import KnownBugs
from misdeal.runner.ledger import Ledger
from misdeal.runner.remarks import house_rule_hints, remarks_on
from misdeal.runner.replaying import chosen_cases, finding_for, result_of
from misdeal.runner.survey import survey
from misdeal.runner.updating import Updater
from misdeal.runner.workers import Briefing, Pool
from misdeal.storage import corpus
from misdeal.storage.baseline import Baseline, read_baseline
from misdeal.storage.cases import SavedCase
from misdeal.targets.opening import features_beyond
from misdeal.text.files import check_writable
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies import Case
from misdeal_strategies.features import does_without
from misdeal_strategies.hands import ruled
from misdeal_strategies.stream import Mix, cells_of
from misdeal_strategies.writing import Draft


class Run:
    """A context manager. Leaving it, even by Ctrl-C, a dead target or an error of ours, concludes the run."""

    def __init__(
        self,
        command: Command,
        settings: Settings,
        listener: Listener | None = None,
        *,
        keeper: Keeper | None = None,
        baseline: Baseline | None = None,
    ):
        """Findings are saved only with a `keeper`. A `baseline` that is given is not read again."""
        self.settings = settings
        self.mix = Mix(rules=settings.rules, without=settings.without | features_beyond(settings.target))
        self._command, self._listener, self._keeper = command, listener, keeper
        began = Began(command, settings, self.mix.without)
        self.ledger = Ledger(began)
        self.emit(began)
        self.baseline = baseline or (read_baseline(settings.baseline) if settings.baseline else Baseline())
        self.scope = Scope(is_gate=command != "shrink")
        self._updater = Updater(self.baseline, settings, self.emit)
        if keeper and command != "replay":
            check_writable(settings.corpus, folder=True)
        self._examiner = open_examiner(settings)
        precedents = Precedents(self.baseline.record, exact=settings.exact, updating=settings.update_baseline)
        self._gate = Gate(precedents, open_old_build(settings))
        self._casebook = Casebook(self._examiner, self._gate, settings, self._keep_so_far)
        self._runner = BatchRunner(self._examiner, self._gate, self._glimpse)
        self._known = KnownBugs((), self._examiner)
        self._pool: Pool | None = None
        #: The tally that the controller is filling outside the pool.
        self._open_tally = Tally()
        #: The requests that no later part of the run asks again.
        self.asked: set[bytes] = set()
        self._as_saved: list[Finding] = []
        self._standing: list[tuple[str, bool, bool]] = []

    @property
    def report(self) -> Report:
        return self.ledger.report()

    def emit(self, event: Event) -> None:
        self.ledger.hear(event)
        if self._listener:
            self._listener(event)

    def __enter__(self) -> Run:
        try:
            self._start()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> bool:
        try:
            if not isinstance(error, KeyboardInterrupt | Exception | None):
                return False
            try:
                self._conclude(error)
            except KeyboardInterrupt as interrupt:
                # Concluding can be done over, and what was found must not be lost at the last moment.
                self._conclude(error or interrupt)
        finally:
            with suppress(KeyboardInterrupt):
                self.close()
        return True

    def close(self) -> None:
        if self._pool:
            self._pool.close()
        for examiner in filter(None, (self._examiner, self._gate.old_build)):
            examiner.target.close()

    def replay(self, cases: Sequence[SavedCase]) -> list[Finding]:
        """Each saved case that fails is a finding as it stands."""
        start, failing = len(self._as_saved), []
        for saved, outcome, unexcused in self._saved_outcomes(cases, grouped=False):
            failing.append((saved, outcome, unexcused))
            self._as_saved.append(finding_for(saved, outcome, unexcused, self._gate, self.settings))
        # Under a debugger every further call would stop at the breakpoint again.
        examiner = None if self.settings.in_process else self._examiner
        for place, (saved, outcome, unexcused) in enumerate(failing, start):
            if self._known.tracer and unexcused.differences:
                unexcused = self._known.tracer.untraced(unexcused)
                self._open_tally.excuses.update([] if unexcused.differences else [Excuse.RESEMBLANCE])
            self._as_saved[place] = finding_for(
                saved, outcome, unexcused, self._gate, self.settings, examiner
            )
        return self._as_saved[start:]

    def replay_and_group(self, cases: Sequence[SavedCase]) -> None:
        """Saved cases that fail are treated like any mismatch, so that one fault is still one finding."""
        failing = list(self._saved_outcomes(cases, grouped=True))
        tally = self._open_tally
        self._absorb_open_tally()
        for saved, _, unexcused in failing:
            own = saved.path and saved.path.is_relative_to(self.settings.corpus / corpus.REGRESSIONS)
            found, symptom = saved.found or {}, saved.symptom
            if not (own and symptom and unexcused.difference(symptom) and found.get("shrunk", True)):
                continue
            if safe_cause_of(unexcused.case, symptom) in tally.mismatches and not self._casebook.has_enough():
                # It was shrunk for this very symptom, so it keeps its id from run to run.
                self._casebook.triage.adopt(unexcused, symptom, found.get("traits"))
        self._casebook.work()

    def replay_record(self) -> None:
        """Ask what the baseline recorded, whatever the budget. Shards divide it between them."""
        (place, shards), record = self.settings.shard, self.baseline.record
        for key, outcome in self._known.answered.items():
            if key not in self.asked and does_without(self.mix.without, *outcome.case[1:]):
                self._runner.sift(outcome, cells_of(outcome.case), self._open_tally)
        self._absorb_open_tally()
        self.asked.update(self._known.answered)
        left = [Draft(record[key].op, record[key].request) for key in sorted(record) if key not in self.asked]
        self.asked.update(record)
        numbers = range(place - 1, math.ceil(len(left) / BATCH_SIZE), shards)
        if numbers:
            self._work_through(Job(Listed(left, self.mix)), numbers, None)

    def work_through(self, source: Source, seconds: float | None) -> bool:
        """Send the source's cases for `seconds`, not counting time spent on shrinking. Whether it ran dry."""
        # With no target, pokerkit is already judging every case.
        share = self.settings.pokerkit_share if self.settings.target else 0.0
        job = Job(source, generates=True, pokerkit_share=share, asked=frozenset(self.asked))
        ran_dry = self._work_through(job, count(self.settings.shard[0] - 1, self.settings.shard[1]), seconds)
        if not self.ledger.error:
            self.finish_shrinking()
        return ran_dry

    def finish_shrinking(self) -> None:
        self._casebook.work(last=True)

    def shrink(self, drafts: Sequence[Draft]) -> None:
        for draft in drafts:
            case = ruled(draft, self.settings.rules)
            self._runner.sift(
                self._examiner.examine(case, Symptom("crash")), cells_of(case), self._open_tally, counts=True
            )
        self._absorb_open_tally()
        self.finish_shrinking()

    def _start(self) -> None:
        settings = self.settings
        if settings.time:
            self._runner.end_by(time.monotonic() + settings.time)
        # Under a debugger, the first stop should be in the case that was asked for.
        if settings.target and not settings.in_process:
            self.mix, refuses_probes = survey(self._examiner, settings)
            self.scope = self.scope._replace(refuses_probes=refuses_probes)
        if self._gate.old_build:
            survey(self._gate.old_build, replace(settings, target=settings.against))
        traces = self.baseline.format == 1 and not (settings.exact or settings.against)
        self._known = KnownBugs(self.baseline.entries, self._examiner, traces=traces)
        self._gate.precedents = self._gate.precedents._replace(likenesses=self._known.likenesses)

    def _saved_outcomes(
        self, cases: Sequence[SavedCase], *, grouped: bool
    ) -> Iterable[tuple[SavedCase, Outcome, Outcome]]:
        """Each case that is answered wrongly, with its outcome and what of that is not excused."""
        waiting: dict[bytes, list[SavedCase]] = {}
        fresh: list[Case] = []
        for saved, case in chosen_cases(cases, self.mix):
            if case is None:
                self.emit(Replayed(saved.id, "skipped"))
                continue
            key = question_key(case.op, case.request)
            if key not in waiting and key not in self._known.answered:
                fresh.append(case)
            waiting.setdefault(key, []).append(saved)
        earlier = [outcome for key, outcome in self._known.answered.items() if key in waiting]
        tally = self._open_tally
        for outcomes in (earlier, self._examiner.examine_all(fresh)):
            for answer in outcomes:
                key = question_key(answer.case.op, answer.case.request)
                outcome, unexcused = self._runner.sift(answer, cells_of(answer.case), tally, grouped=grouped)
                if self.settings.baseline:
                    self.asked.add(key)
                for saved in waiting[key]:
                    self.emit(Replayed(saved.id, result_of(saved, outcome)))
                    if outcome.differences:
                        yield saved, outcome, unexcused

    def _work_through(self, job: Job, numbers: Iterable[int], seconds: float | None) -> bool:
        casebook, began, paused = self._casebook, time.monotonic(), 0.0
        if casebook.has_enough() or self.ledger.error:
            return False
        old_build = self._gate.old_build
        canaries = self._examiner.pulse.canary, old_build.pulse.canary if old_build else None
        pool = self._pool = self._pool or Pool(
            self._runner, Briefing(self.settings, self._gate.precedents, canaries)
        )

        def spent() -> float:
            return time.monotonic() - began - paused

        def tick() -> None:
            under_way = sum(tally.cases + tally.recorded for tally in pool.pending.values())
            self.emit(Progressed(self.ledger.total.cases + under_way, spent()))

        for tally in pool.tallies(
            job, iter(numbers), lambda: None if seconds is None else seconds - spent(), tick
        ):
            if tally.ran_dry:
                break
            self._absorb(tally)
            pause_began = time.monotonic()
            casebook.work()
            paused += time.monotonic() - pause_began
            if casebook.keeps_hanging():
                self.emit(Stopped("the target keeps hanging"))
            if casebook.has_enough() or self.ledger.error:
                return False
        return seconds is None or spent() < seconds

    def _absorb(self, tally: Tally, *, asking: bool = True) -> None:
        try:
            self._known.trace(tally, asking=asking)
        finally:
            self.emit(Tallied(tally))
            self._updater.record(tally.recording)
            self._known.receive(tally.excused.values())
            self._casebook.receive(tally.mismatches.values(), tally.disputes.values(), tally.cases)

    def _absorb_open_tally(self, *, asking: bool = True) -> None:
        tally, self._open_tally = self._open_tally, Tally()
        self._absorb(tally, asking=asking)

    def _glimpse(self, mismatch: Mismatch) -> None:
        """One that may yet be traced to a known bug is no finding so far."""
        if self._known.tracer is None:
            self._casebook.glimpse(mismatch)

    def _keep_so_far(self) -> None:
        findings = self._casebook.so_far()
        if (standing := [(each.id, each.shrunk, each.flaky) for each in findings]) == self._standing:
            return
        self._standing = standing
        # A full disk is told of at the end, if it is still full.
        self.emit(Found(self._keeper.keep(self.report, findings).findings if self._keeper else findings))

    def _stop(self, error: BaseException) -> None:
        self.emit(Stopped(cause_in_words(error), outage=isinstance(error, Outage)))
        if isinstance(error, Outage) and error.note:
            self.emit(Noted(error.note))

    def _conclude(self, error: BaseException | None) -> None:
        if error is not None:
            self._stop(error)
        findings = self._last_findings(stopped=error is not None)
        casebook, settings, run = self._casebook, self.settings, self.report
        failed = not all(each.known for each in findings)
        if lack := shortfall(run, settings, self.ledger.total.tested, self.scope, failed=failed):
            self.emit(Stopped(lack))
        kept = Kept(findings, casebook.disputes())
        kept = self._keeper.keep(run, kept.findings, kept.disputes) if self._keeper else kept
        if kept.error:
            self.emit(Stopped(kept.error))
        end = Concluded(
            kept.findings,
            kept.disputes,
            casebook.departures(),
            self._known.fixed(),
            remarks_on(run, settings, self.baseline, self.ledger.total),
            casebook.second_opinions,
        )
        if settings.update_baseline:
            end = self._updater.update(end, casebook, self._known.tracer, self.report.problem)
        self.emit(end)

    def _last_findings(self, *, stopped: bool) -> list[Finding]:
        """Every mismatch that is still under way is accounted for."""
        casebook = self._casebook
        if self._pool:
            self._pool.close()
            while stopped and self._pool.pending:
                self._absorb(self._pool.pending.pop(min(self._pool.pending)), asking=False)
        self._absorb_open_tally(asking=False)
        casebook.close(stopped=stopped)
        findings = [
            each
            for each in self._as_saved
            if each.known or not casebook.dispute_over(each.case(), each.symptom)
        ]
        findings += casebook.findings()
        if self.settings.target and not stopped:
            try:
                for hint in house_rule_hints(self._examiner, [each for each in findings if not each.known]):
                    self.emit(Noted(hint))
            except Exception as late:
                self._stop(late)
        taken = {finding.id for finding in findings}
        known = [] if self._command == "replay" else self._known.findings()
        return [*(each for each in known if each.id not in taken), *findings]
