"""The hooks: the controller hands each worker the same seed and cases, and saves what comes back."""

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
        named = _places(config) if config.args_source == pytest.Config.ArgsSource.ARGS else []
        are_test_files = bool(named) and all(each.is_file() and each != path.resolve() for each in named)
        self._is_left_out = are_test_files and not is_asked_for(config)
        briefing = getattr(config, "workerinput", {}).get("misdeal")
        self._is_worker = briefing is not None
        self._plan = SharedRun(path.parent, settings, briefing)
        config.addinivalue_line("markers", "misdeal: a saved case or a share of the fuzzing")

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput["misdeal"] = self._plan.briefing()

    def pytest_report_header(self) -> str:
        return f"misdeal: {self._path}, seed {self._plan.settings.seed}"

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self, session: pytest.Session) -> None:
        """Adds the config file to whatever paths were named, unless they are all test files."""
        config = session.config
        if not self._is_left_out and not any(
            self._path.resolve().is_relative_to(place) for place in _places(config)
        ):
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

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> None:
        self._merged = self._plan.conclude(
            self._reports, interrupted=exitstatus == pytest.ExitCode.INTERRUPTED
        )
        # Some results can be judged only once every share is in. They fail a test, for JUnit to show.
        if self._merged and self._merged.exit_code and exitstatus == pytest.ExitCode.OK:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED
            name, place = f"{self._path.name}::fuzz[whole]", (self._path.name, None, "fuzz[whole]")
            failed = pytest.TestReport(name, place, {}, "failed", terminal.last_line(self._merged), "call")
            session.config.hook.pytest_runtest_logreport(report=failed)

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self._is_left_out:
            terminalreporter.write_line(
                "misdeal: the gate was not run, as only files were named. --misdeal adds it."
            )
        if self._merged:
            terminalreporter.section(f"misdeal, seed {self._merged.seed}")
            for line in terminal.lines(self._merged):
                terminalreporter.write_line(line)


def _places(config: pytest.Config) -> list[Path]:
    return [(config.invocation_params.dir / arg.partition("::")[0]).resolve() for arg in config.args]
