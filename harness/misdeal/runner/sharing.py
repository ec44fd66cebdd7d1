"""A fuzz run cut into parts that a test runner hands out: each saved case, and shares of the generating."""

import contextlib
import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from misdeal.config.settings import DEFAULT_CORPUS, Settings
from misdeal.errors import MisdealError
from misdeal.gate.sufficiency import concluded
from misdeal.model.finding import Finding
from misdeal.model.report import Report
from misdeal.runner import commands
from misdeal.runner.batches import BatchRunner
from misdeal.runner.bench import Bench, open_bench
from misdeal.runner.choosing import of_chosen_games
from misdeal.runner.corpus_writer import CorpusWriter
from misdeal.runner.events import Event, Replayed, ReplayResult, Stopped
from misdeal.runner.merging import merge
from misdeal.runner.plan import BATCH_SIZE, Plan
from misdeal.runner.replaying import Replayer
from misdeal.runner.tally import Tally
from misdeal.storage import corpus
from misdeal.storage.cases import SavedCase
from misdeal.storage.corpus_place import check_corpus
from misdeal.targets.old_builds import old_build_ready

_DEFAULT_CASES = 4000
_MOST_SHARES = 8


class SharedRun:
    """A fuzz run as one pytest process sees it. Every part runs in `folder`, where the config is."""

    def __init__(self, folder: Path, settings: Settings, briefing: str | None = None) -> None:
        """A worker on another machine may have an older corpus, so it takes the controller's `briefing`."""
        self._folder = folder
        if settings.usual_corpus is None:
            settings = replace(settings, corpus=DEFAULT_CORPUS)
        self._notes: list[str] = []
        self.cases: list[SavedCase] = []
        if briefing is not None:
            seed, listed = json.loads(briefing)
            self.cases = [SavedCase.from_json(data, name, Path(name)) for name, data in listed]
            settings = replace(settings, seed=seed)
        elif settings.replay and not settings.max_requests:
            self._notes = check_corpus(folder / settings.corpus)
            self.cases, left_out = of_chosen_games(corpus.load_all(folder / settings.corpus), settings.scope)
            self._notes += left_out
        budget = settings.cases or (None if settings.time or settings.max_requests else _DEFAULT_CASES)
        with contextlib.chdir(folder):
            self._baseline = commands.baseline_of(settings)
        if self._baseline.needs_a_record:
            raise MisdealError(commands.lacks_a_record(settings))
        settings = replace(settings, cases=budget, workers=1, config=None)
        self.settings = commands.ready_to_fuzz(settings, self._baseline)
        self.shares = min(_MOST_SHARES, -(-budget // BATCH_SIZE)) if budget else _MOST_SHARES
        if settings.max_requests:
            # One process keeps the count, so the whole run is one share.
            self.shares = 1
        self._writers: list[CorpusWriter] = []
        self._open = contextlib.ExitStack()
        self._bench: Bench | MisdealError | None = None

    @cached_property
    def _ready(self) -> Settings:
        """The settings with the old build checked out, once for all of this process's parts."""
        return self._open.enter_context(old_build_ready(self.settings))

    def briefing(self) -> str:
        return json.dumps([self.settings.seed, [(str(case.path), case.to_json()) for case in self.cases]])

    def replay(self, case: SavedCase) -> tuple[ReplayResult | None, Finding | None]:
        """Runs one saved case. All share one target, which is not started again if it fails to start."""
        events, tally = list[Event](), Tally()
        is_the_record = commands.is_the_record(self.settings, self._baseline)
        with contextlib.chdir(self._folder):
            plan = Plan(
                command="replay", settings=self._ready, baseline=self._baseline, is_the_record=is_the_record
            )
            if self._bench is None:
                try:
                    self._bench = self._open.enter_context(open_bench(plan))
                except MisdealError as error:
                    self._bench = error
            if isinstance(bench := self._bench, MisdealError):
                raise bench
            runner = BatchRunner(bench.gate, bench.settings, lambda judged: None)
            Replayer(plan, bench, runner, events.append).replay([case], tally)
        for stopped in (each for each in events if isinstance(each, Stopped)):
            raise MisdealError(stopped.cause)
        results = (each.result for each in events if isinstance(each, Replayed))
        return next(results, None), next(iter(tally.as_saved), None)

    def fuzz(self, share: int) -> Report:
        """Runs one share. Beside a precedent the first asks the saved cases too, for the gate's count."""
        settings = self.settings
        is_whole = settings.max_requests or (share == 1 and (settings.baseline or settings.against))
        with contextlib.chdir(self._folder):
            seconds = settings.time and settings.time / self.shares
            own = replace(self._ready, shard=(share, self.shares), time=seconds)
            self._writers.append(CorpusWriter(own))
            plan = commands.plan_to_fuzz(replace(own, replay=own.replay and bool(is_whole)), self._baseline)
            report = commands.carry_out(plan, self._writers[-1])
        return concluded(report) if self.shares == 1 else report

    def conclude(self, reports: Sequence[Report], *, interrupted: bool) -> Report | None:
        """Merges the shares' reports. The files that each share saved give way to the merged findings'."""
        self._open.close()
        with contextlib.chdir(self._folder):
            shares = list({report.shard: report for report in reports}.values())
            # A share that was deselected is no fault.
            writer = CorpusWriter(self.settings)
            whole = merge(shares, writer, notes=self._notes, of_all=False) if shares else None
            saved = [*whole.new_findings, *whole.disputes] if whole else []
            for each_writer in () if interrupted else self._writers:
                each_writer.remove_all_but(Path(each.file) for each in saved if each.file)
        return whole
