"""The tests themselves: one for each saved case, and one for each share of the fuzzing."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest

from misdeal import runs
from misdeal.batches import BATCH_SIZE
from misdeal.cases import SavedCase
from misdeal.errors import MisdealError
from misdeal.explaining import headline
from misdeal.reports import terminal
from misdeal.results import Report
from misdeal.run import Run
from misdeal.runner.keeper import Keeper
from misdeal.saved_cases import UNCHECKED
from misdeal.settings import Settings

_MOST_SHARES = 8


class Plan:
    """What one pytest process has to test, and the target that its saved cases share."""

    def __init__(self, folder: Path, settings: Settings, cases: Sequence[SavedCase]) -> None:
        self.folder, self.settings, self.cases = folder, settings, cases
        batches = -(-settings.cases // BATCH_SIZE) if settings.cases else _MOST_SHARES
        self.shares = min(_MOST_SHARES, batches)
        self.keepers: list[Keeper] = []
        self._run: Run | MisdealError | None = None

    def replaying(self) -> Run:
        """A target that does not start is tried once, not once for every case."""
        if self._run is None:
            try:
                self._run = Run("replay", self.settings).__enter__()
            except MisdealError as error:
                self._run = error
        if isinstance(self._run, MisdealError):
            raise self._run
        return self._run

    def close(self) -> None:
        if isinstance(self._run, Run):
            self._run.close()


class _Item(pytest.Item):
    def __init__(self, *, plan: Plan, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.plan = plan
        self.add_marker("misdeal")

    def runtest(self) -> None:
        try:
            with contextlib.chdir(self.plan.folder):
                problem = self.problem()
        except MisdealError as error:
            problem = f"misdeal: {error}"
        if problem:
            pytest.fail(problem, pytrace=False)

    def problem(self) -> str | None:
        raise NotImplementedError

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


class CaseItem(_Item):
    def __init__(self, *, case: SavedCase, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.case = case

    def problem(self) -> str | None:
        run = self.plan.replaying()
        findings = run.replay([self.case])
        if (result := run.ledger.saved[self.case.id]) == "skipped":
            pytest.skip("the case does not hold under these rules, or the target cannot express it")
        if result == UNCHECKED:
            pytest.skip("the target does not give the fields that the case is about")
        if findings and findings[0].known:
            pytest.xfail(f"known: {headline(findings[0])}")
        return "\n".join(terminal.finding_lines(findings[0])) if findings else None


class FuzzItem(_Item):
    def __init__(self, *, share: int, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.share = share
        self.report: Report | None = None

    def problem(self) -> str | None:
        settings, shares = self.plan.settings, self.plan.shares
        seconds = settings.time and settings.time / shares
        own = replace(settings, shard=(self.share, shares), time=seconds, replay=False)
        self.plan.keepers.append(Keeper(own))
        self.report = runs.fuzz(own, keeper=self.plan.keepers[-1], asked_elsewhere=self.plan.cases)
        if self.report.error == "interrupted":
            raise KeyboardInterrupt
        found = [f"{finding.topic}: {headline(finding)}" for finding in self.report.new_findings]
        return "\n".join([*found, "See the misdeal section below."]) if found else self.report.problem


class ConfigFile(pytest.File):
    def __init__(self, *, plan: Plan, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.plan = plan

    def collect(self) -> Iterator[pytest.Item]:
        plan = self.plan
        for case in plan.cases:
            yield CaseItem.from_parent(self, name=f"case[{case.id}]", plan=plan, case=case)
        for share in range(1, plan.shares + 1):
            yield FuzzItem.from_parent(self, name=f"fuzz[{share}of{plan.shares}]", plan=plan, share=share)
