"""One run against one target. A case goes one way: rule, ask, compare, gate, group, shrink, confirm, save."""

from __future__ import annotations

import math
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from types import TracebackType

from misdeal import corpus
from misdeal.batches import BATCH_SIZE, BatchRunner, Job, Listed, Source, Tally
from misdeal.cases import SavedCase, question_key
from misdeal.causes import safe_cause_of
from misdeal.checking.mismatches import Mismatch, mismatches_in
from misdeal.errors import MisdealError
from misdeal.examining import Outcome, open_examiner, open_old_build
from misdeal.files import check_writable
from misdeal.gate.excuses import Excuse, Gate, Precedents
from misdeal.remarks import house_rule_hints
from misdeal.results import UNFINISHED, Finding, Report
from misdeal.runner.casebook import Casebook
from misdeal.runner.format_1 import Tracer
from misdeal.runner.keeper import Keeper
from misdeal.runner.known import KnownBugs
from misdeal.runner.ledger import Ledger, heading
from misdeal.runner.updating import update_baseline
from misdeal.saved_cases import chosen_cases, finding_for, result_of
from misdeal.settings import Settings
from misdeal.storage.baseline import Baseline, read_baseline
from misdeal.survey import survey
from misdeal.targets import features_beyond
from misdeal.workers import Briefing, Pool
from misdeal_strategies import Case
from misdeal_strategies.features import does_without
from misdeal_strategies.hands import ruled
from misdeal_strategies.stream import Mix, cells_of
from misdeal_strategies.writing import Draft


class Observer:
    """Hears of a run as it goes. The `Report` at the end says everything again."""

    def began(self, heading: Report, cases: int | None, seconds: float | None) -> None:
        """`cases` and `seconds` are this shard's budget."""

    def progressed(self, cases: int, seconds: float) -> None: ...

    def found(self, so_far: Report) -> None:
        """The findings have changed, and are saved as they now stand."""

    def concluded(self) -> None:
        """All is saved and the report is complete, so there is nothing left to interrupt."""


class Run:
    """A context manager. Leaving it, even by Ctrl-C, a dead target or an error of ours, makes `report`."""

    def __init__(
        self,
        command: str,
        settings: Settings,
        observer: Observer | None = None,
        *,
        keeper: Keeper | None = None,
        baseline: Baseline | None = None,
    ):
        """Findings are saved only with a `keeper`. A `baseline` that is given is not read again."""
        self.settings = settings
        self.mix = Mix(rules=settings.rules, without=settings.without | features_beyond(settings.target))
        self.report = heading(command, settings, self.mix.without)
        self._observer, self._keeper = observer or Observer(), keeper
        self._observer.began(
            self.report, settings.cases and settings.cases // settings.shard[1], settings.time
        )
        self.baseline = baseline or (read_baseline(settings.baseline) if settings.baseline else Baseline())
        self.ledger = Ledger(self.report, settings, self.baseline)
        if keeper and command != "replay":
            check_writable(settings.corpus, folder=True)
        self._examiner = open_examiner(settings)
        precedents = Precedents(self.baseline.record, exact=settings.exact, updating=settings.update_baseline)
        self._gate = Gate(precedents, open_old_build(settings))
        self._casebook = Casebook(self._examiner, self._gate, settings, self._keep_so_far)
        self._runner = BatchRunner(self._examiner, self._gate, self._glimpse)
        self._tracer: Tracer | None = None
        self._known = KnownBugs((), settings.rules)
        self._pool: Pool | None = None
        #: The tally that the controller is filling outside the pool.
        self._open_tally = Tally()
        #: Answers to the baseline's entries, which are asked first and may be wanted again.
        self._answered: dict[bytes, Outcome] = {}
        #: The requests that no later part of the run asks again.
        self.asked: set[bytes] = set()
        self._as_saved: list[Finding] = []
        self._standing: list[tuple[str, bool, bool]] = []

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
            if self._tracer and unexcused.differences:
                left = [
                    each.difference for each in mismatches_in(unexcused) if not self._tracer.resembles(each)
                ]
                unexcused = unexcused._replace(differences=left)
                self._open_tally.excuses.update([] if left else [Excuse.RESEMBLANCE])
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
            as_found = (
                unexcused.difference(saved.symptom)
                and safe_cause_of(unexcused.case, saved.symptom) in tally.mismatches
            )
            if own and saved.shrunk and as_found and not self._casebook.has_enough():
                # It was shrunk for this very symptom, so it keeps its id from run to run.
                self._casebook.triage.adopt(unexcused, saved.symptom, saved.traits)
        self._casebook.work()

    def replay_record(self) -> None:
        """Ask what the baseline recorded, whatever the budget. Shards divide it between them."""
        (place, shards), record = self.settings.shard, self.baseline.record
        for key, outcome in self._answered.items():
            if key not in self.asked and does_without(self.mix.without, *outcome.case[1:]):
                self._runner.sift(outcome, cells_of(outcome.case), self._open_tally)
        self._absorb_open_tally()
        self.asked.update(self._answered)
        left = [Draft(*record[key][:2]) for key in sorted(record) if key not in self.asked]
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
                self._examiner.examine(case, "crash"), cells_of(case), self._open_tally, counts=True
            )
        self._absorb_open_tally()
        self.finish_shrinking()

    def _start(self) -> None:
        settings = self.settings
        if settings.time:
            self._runner.end_by(time.monotonic() + settings.time)
        # Under a debugger, the first stop should be in the case that was asked for.
        if settings.target and not settings.in_process:
            self.mix, self.ledger.refuses_probes = survey(self._examiner, settings)
        if self._gate.old_build:
            survey(self._gate.old_build, replace(settings, target=settings.against))
        rechecked = []
        for entry in self.baseline.entries:
            key = question_key(entry.op, entry.request)
            if key not in self._answered:
                case = ruled(Draft(entry.op, entry.request), settings.rules)
                self._answered[key] = self._examiner.examine(case, entry.cause.symptom)
            rechecked.append((entry, self._answered[key]))
        self._known = KnownBugs(rechecked, settings.rules)
        self._gate.precedents = self._gate.precedents._replace(likenesses=self._known.likenesses)
        if self.baseline.format == 1 and rechecked and not (settings.exact or settings.against):
            self._tracer = Tracer(self._examiner, self._known.likenesses)

    def _saved_outcomes(
        self, cases: Sequence[SavedCase], *, grouped: bool
    ) -> Iterable[tuple[SavedCase, Outcome, Outcome]]:
        """Each case that is answered wrongly, with its outcome and what of that is not excused."""
        waiting: dict[bytes, list[SavedCase]] = {}
        fresh: list[Case] = []
        for saved, case in chosen_cases(cases, self.mix):
            if case is None:
                self.ledger.saved[saved.id] = "skipped"
                continue
            key = question_key(case.op, case.request)
            if key not in waiting and key not in self._answered:
                fresh.append(case)
            waiting.setdefault(key, []).append(saved)
        earlier = [outcome for key, outcome in self._answered.items() if key in waiting]
        tally = self._open_tally
        for outcomes in (earlier, self._examiner.examine_all(fresh)):
            for answer in outcomes:
                key = question_key(answer.case.op, answer.case.request)
                outcome, unexcused = self._runner.sift(answer, cells_of(answer.case), tally, grouped=grouped)
                if self.settings.baseline:
                    self.asked.add(key)
                for saved in waiting[key]:
                    self.ledger.note_saved(saved.id, result_of(saved, outcome))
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
            self._observer.progressed(self.ledger.total.cases + under_way, spent())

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
                self.ledger.error = "the target keeps hanging"
            if casebook.has_enough() or self.ledger.error:
                return False
        return seconds is None or spent() < seconds

    def _absorb(self, tally: Tally, *, asking: bool = True) -> None:
        try:
            self._excuse_by_tracing(tally, asking)
        except BaseException:
            self._excuse_by_tracing(tally, asking=False)
            raise
        finally:
            self.ledger.add(tally)
            self._known.receive(tally.excused.values())
            self._casebook.receive(tally.mismatches.values(), tally.disputes.values(), tally.cases)

    def _absorb_open_tally(self, *, asking: bool = True) -> None:
        tally, self._open_tally = self._open_tally, Tally()
        self._absorb(tally, asking=asking)

    def _excuse_by_tracing(self, tally: Tally, asking: bool) -> None:
        for mismatch in sorted(tally.mismatches.values(), key=lambda each: each.length):
            if self._tracer and self._tracer.resembles(mismatch, asking=asking):
                self._known.receive([tally.mismatches.pop(mismatch.cause)])
                tally.excuses[Excuse.RESEMBLANCE] += mismatch.count

    def _glimpse(self, mismatch: Mismatch) -> None:
        """One that may yet be traced to a known bug is no finding so far."""
        if self._tracer is None:
            self._casebook.glimpse(mismatch)

    def _keep_so_far(self) -> None:
        findings = self._casebook.so_far()
        if (standing := [(each.id, each.shrunk, each.flaky) for each in findings]) == self._standing:
            return
        self._standing = standing
        so_far = replace(self.ledger.report(findings), error=UNFINISHED)
        # A full disk is told of at the end, if it is still full.
        with suppress(MisdealError):
            if self._keeper:
                self._keeper.keep(so_far)
        self._observer.found(so_far)

    def _conclude(self, error: BaseException | None) -> None:
        ledger, casebook = self.ledger, self._casebook
        if error is not None:
            ledger.stopped_by(error)
        if self._pool:
            self._pool.close()
            while error is not None and self._pool.pending:
                self._absorb(self._pool.pending.pop(min(self._pool.pending)), asking=False)
        self._absorb_open_tally(asking=False)
        casebook.close(stopped=error is not None)
        as_saved = [
            finding
            for finding in self._as_saved
            if finding.known
            or not casebook.dispute_over(
                ruled(Draft(finding.op, finding.request), finding.rules), finding.symptom
            )
        ]
        findings = [*map(replace, as_saved), *casebook.findings()]
        if self.settings.target and error is None:
            try:
                ledger.notes += house_rule_hints(
                    self._examiner, [each for each in findings if not each.known]
                )
            except Exception as late:
                ledger.stopped_by(late)
        taken = {finding.id for finding in findings}
        known = [] if self.report.command == "replay" else self._known.findings()
        report = replace(
            ledger.final_report([*(each for each in known if each.id not in taken), *findings]),
            disputes=casebook.disputes(),
            departures=casebook.departures(),
            fixed=self._known.fixed(),
        )
        report.second_opinions += casebook.second_opinions
        if self._keeper:
            self._keeper.keep_at_the_end(report)
        if self.settings.update_baseline:
            traced = casebook.traced()
            for name, symptom in self._tracer.shared if self._tracer else ():
                traced.setdefault(name, set()).add(symptom)
            for outcome in casebook.shown_outcomes():
                # These are saved cases from now on, and the record must excuse them.
                ledger.recording.add(outcome)
            update_baseline(report, self.settings, self.baseline, ledger.recording, traced)
        self.report = report
        self._observer.concluded()
