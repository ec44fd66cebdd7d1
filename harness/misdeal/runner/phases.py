"""Where a run's requests come from. Each phase asks its own, and yields a tally for each batch."""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import count

from misdeal.checking.examiner import Examiner
from misdeal.errors import owing
from misdeal.model.judgement import Judgement
from misdeal.runner.batches import BatchRunner, Job, Listed
from misdeal.runner.bench import Bench, examiners_of
from misdeal.runner.events import CutShort, Listener, Progressed
from misdeal.runner.limits import steps_outside
from misdeal.runner.plan import BATCH_SIZE, Plan
from misdeal.runner.rationing import Rationed, rations_for
from misdeal.runner.replaying import Replayer
from misdeal.runner.tally import Tally
from misdeal.runner.workers import Briefing, Pool
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies.fitting import written_out
from misdeal_strategies.hands import ruled
from misdeal_strategies.stream import Cells, cells_of
from misdeal_strategies.writing import Draft

_MOST_SKIPPED_IN_A_ROW = 2000


class Phases:
    def __init__(
        self, plan: Plan, bench: Bench, glimpse: Callable[[Judgement], None], emit: Listener
    ) -> None:
        self._plan, self._bench, self._emit = plan, bench, emit
        self._settings, self._mix = bench.settings, bench.survey.mix
        self._examiner: Examiner = bench.gate.examiner
        self._runner = BatchRunner(bench.gate, bench.settings, glimpse)
        canaries = [each.health.canary for each in examiners_of(bench.gate)]
        self._pool = Pool(self._runner, Briefing(bench.settings, plan.baseline, canaries))
        #: The requests that no later phase asks again.
        self._asked: set[bytes] = set()
        # A target may fail while it warms up.
        self._examiner.first_wrong.clear()

    def outside_the_limits(self) -> Iterator[Tally]:
        """Tables just beyond the limits, which `outside = "reject"` forbids the target to serve."""
        settings, runner = self._settings, self._runner
        is_asked = self._plan.command == "fuzz" and settings.target and settings.shard[0] == 1
        if not is_asked or settings.limits.outside != "reject":
            return
        tally = self._pool.begin()
        with owing("the tables just outside the limits"), self._examiner.meter.on("probing"):
            for outcome in runner.outcomes(steps_outside(settings.scope)):
                runner.count(judged := runner.judged(outcome, tally), Cells(), tally)
                runner.keep(judged, tally)
        yield self._pool.end()

    def saved_cases(self) -> Iterator[Tally]:
        replayer = Replayer(self._plan, self._bench, self._runner, self._emit)
        asked = replayer.replay(self._plan.saved, self._pool.begin())
        if self._settings.baseline:
            self._asked |= asked
        yield self._pool.end()

    def handed_in(self) -> Iterator[Tally]:
        """The requests that were given to `misdeal shrink`."""
        rules, runner, tally = self._settings.rules, self._runner, self._pool.begin()
        for op, request in self._plan.handed_in:
            # To leave fields out is an open matter, so only a failure would show on the request as it is.
            whole = written_out(request, rules)
            for asked in (request,) if whole is request else (whole, request):
                case = ruled(Draft(op, asked), rules)
                with self._examiner.meter.on("shrinking"):
                    judged = runner.judged(self._examiner.examine(case, Symptom("crash")), tally)
                runner.count(judged, cells_of(case), tally, is_a_case=asked is whole)
                runner.keep(judged, tally)
                if judged.faults:
                    break
        yield self._pool.end()

    def logged(self) -> Iterator[Tally]:
        """An audit's traffic. Under a cap it goes in waves, which leave room for shrinking."""
        log, rations, began, asked = self._plan.log, rations_for(self._bench), time.monotonic(), 0

        def tick() -> None:
            self._emit(Progressed(asked + tally.cases, time.monotonic() - began))

        while log and not log.is_read:
            tally, most = self._pool.begin(), rations.wave() if rations else BATCH_SIZE
            with self._examiner.meter.on("traffic"):
                log.ask_some(self._runner, self._examiner, tally, most, tick)
            tick()
            asked += tally.cases
            yield self._pool.end()

    def recorded(self) -> Iterator[Tally]:
        """The requests of the baseline's record, whatever the budget. Shards divide them."""
        (place, shards), baseline = self._settings.shard, self._plan.baseline
        if not self._plan.is_gate:
            return
        lines = baseline.with_entries() if self._settings.update_baseline else baseline.record
        left = [lines[key] for key in sorted(lines)[place - 1 :: shards] if key not in self._asked]
        self._asked.update(lines)
        with owing(f"the baseline's record, which has {len(lines):,} requests"):
            job, numbers = Job(Listed(left, self._mix)), range(math.ceil(len(left) / BATCH_SIZE))
            yield from self._batches(job, numbers, None) if left else ()

    def generated(self) -> Iterator[Tally]:
        settings = self._settings
        if self._plan.source is None:
            return
        source, numbers = self._plan.source(self._mix), count(settings.shard[0] - 1, settings.shard[1])
        rations = rations_for(self._bench)
        rationed = rations and Rationed(source, numbers, rations)
        # In a check of the oracles, pokerkit is already judging every case.
        share = settings.pokerkit_share if settings.target else 0.0
        job = Job(rationed or source, generates=True, pokerkit_share=share, asked=frozenset(self._asked))
        skipped_in_a_row = 0
        for tally in self._batches(job, count() if rationed else numbers, settings.time):
            if tally.ran_dry:
                if rationed and not rationed.ran_dry:
                    self._emit(CutShort())
                return
            yield tally
            # A skip by the adapter costs no request, so a cap alone would never end the run.
            skipped_in_a_row = skipped_in_a_row + tally.cases if tally.skipped == tally.cases else 0
            if rationed and skipped_in_a_row > _MOST_SKIPPED_IN_A_ROW:
                return

    def met_on_the_way(self, is_news: Callable[[Symptom], bool]) -> Iterator[Tally]:
        """Wrong answers to the requests that were sent to shrink a hand, or to look for limits."""
        plan, runner, examiner = self._plan, self._runner, self._examiner
        met = [outcome for symptom, outcome in examiner.first_wrong.items() if is_news(symptom)]
        # An old build has yet to be asked about each.
        has_room = not self._bench.gate.old_build or examiner.meter.left >= len(met)
        # They are in no record, so only a name can excuse a known bug in them.
        may_be_known = plan.baseline.has_unnamed_bugs or (plan.baseline.entries and self._settings.exact)
        if met and has_room and not may_be_known and plan.command in ("fuzz", "shrink"):
            tally = self._pool.begin()
            for outcome in met:
                runner.count(judged := runner.judged(outcome, tally), Cells(), tally)
                runner.keep(judged, tally)
            yield self._pool.end()

    def unfinished(self) -> list[Tally]:
        """Stops the workers, and gives what was under way."""
        return self._pool.close()

    def _batches(self, job: Job, numbers: Iterable[int], seconds: float | None) -> Iterator[Tally]:
        """Runs a job's batches for `seconds`, not counting the time that the caller spends on each tally."""
        began, cases = time.monotonic(), 0

        def seconds_left() -> float | None:
            return None if seconds is None else began + seconds - time.monotonic()

        def tick() -> None:
            under_way = sum(tally.cases + tally.recorded for tally in self._pool.pending.values())
            self._emit(Progressed(cases + under_way, time.monotonic() - began))

        for tally in self._pool.tallies(job, iter(numbers), seconds_left, tick):
            cases, paused = cases + tally.cases + tally.recorded, time.monotonic()
            yield tally
            began += time.monotonic() - paused
