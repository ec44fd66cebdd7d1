"""The tests themselves: one for each saved case, and one for each share of the fuzzing."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from misdeal.errors import MisdealError
from misdeal.explaining import headline
from misdeal.model.report import Report
from misdeal.reports import terminal
from misdeal.runner.sharing import SharedRun
from misdeal.storage.cases import SavedCase


class _Item(pytest.Item):
    def __init__(self, *, plan: SharedRun, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.plan = plan
        self.add_marker("misdeal")

    def runtest(self) -> None:
        try:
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
        result, finding = self.plan.replay(self.case)
        if finding and not (finding.known or finding.result == "changed"):
            return "\n".join(terminal.finding_lines(finding))
        if result is None:
            pytest.skip("the baseline's record is the run, and does not have this case")
        if result == "skipped":
            pytest.skip("the case does not hold under these rules, or the target cannot express it")
        if result == "unchecked":
            pytest.skip("the target does not give the fields that the case is about")
        if finding:
            # Whether a changed answer passes is decided for the whole run, at the end.
            pytest.xfail(f"{'known' if finding.known else 'changed'}: {headline(finding)}")
        return None


class FuzzItem(_Item):
    def __init__(self, *, share: int, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.share = share
        self.report: Report | None = None

    def problem(self) -> str | None:
        self.report = self.plan.fuzz(self.share)
        if self.report.error == "interrupted":
            raise KeyboardInterrupt
        failing = [
            each for each in self.report.new_findings if each.result != "changed" or self.plan.shares == 1
        ]
        found = [f"{finding.topic}: {headline(finding)}" for finding in failing]
        return "\n".join([*found, "See the misdeal section below."]) if found else self.report.problem


class ConfigFile(pytest.File):
    def __init__(self, *, plan: SharedRun, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.plan = plan

    def collect(self) -> Iterator[pytest.Item]:
        plan = self.plan
        for case in plan.cases:
            yield CaseItem.from_parent(self, name=f"case[{case.id}]", plan=plan, case=case)
        for share in range(1, plan.shares + 1):
            yield FuzzItem.from_parent(self, name=f"fuzz[{share}of{plan.shares}]", plan=plan, share=share)
