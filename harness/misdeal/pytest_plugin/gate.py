"""The hooks: the controller hands each worker the same seed and cases, and saves what comes back."""

from __future__ import annotations

import json
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from misdeal.config.settings import Settings
from misdeal.model.report import Report
from misdeal.pytest_plugin import is_asked_for
from misdeal.pytest_plugin.items import ConfigFile, FuzzItem
from misdeal.reports import terminal
from misdeal.runner.sharing import SharedRun
from misdeal.storage import report_file


class Gate:
    def __init__(self, config: pytest.Config, path: Path, settings: Settings) -> None:
        self._path = path
        self._reports: list[Report] = []
        self._merged: Report | None = None
        briefing = getattr(config, "workerinput", {}).get("misdeal")
        self._is_worker = briefing is not None
        self._plan = SharedRun(path.parent, settings, briefing)
        config.addinivalue_line("markers", "misdeal: a saved case or a share of the fuzzing")

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput["misdeal"] = self._plan.briefing()

    def pytest_report_header(self) -> str:
        return f"misdeal: seed {self._plan.settings.seed}"

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self, session: pytest.Session) -> None:
        """Make sure that the config file is visited, unless the user named other tests."""
        config = session.config
        named_tests = config.args_source == pytest.Config.ArgsSource.ARGS and not is_asked_for(config)
        places = [(config.invocation_params.dir / arg.partition("::")[0]).resolve() for arg in config.args]
        if not named_tests and not any(self._path.resolve().is_relative_to(place) for place in places):
            config.args = [*config.args, str(self._path)]

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
        if file_path != self._path:
            return None
        return ConfigFile.from_parent(parent, path=file_path, plan=self._plan)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item) -> Generator[None, Any, Any]:
        result = yield
        if isinstance(item, FuzzItem) and result.when == "call" and item.report:
            # pytest-xdist carries a report's attributes back to the controller.
            result.misdeal_report = report_file.render(item.report)
        return result

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if not self._is_worker and (text := getattr(report, "misdeal_report", None)):
            self._reports.append(report_file.report_from(json.loads(text), report.nodeid))

    def pytest_sessionfinish(self, exitstatus: int) -> None:
        self._merged = self._plan.conclude(
            self._reports, interrupted=exitstatus == pytest.ExitCode.INTERRUPTED
        )

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self._merged:
            terminalreporter.section(f"misdeal, seed {self._merged.seed}")
            for line in terminal.lines(self._merged):
                terminalreporter.write_line(line)
