"""The hooks: the controller hands each worker the same seed and cases, and saves what comes back."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Generator
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest

from misdeal import corpus, runs
from misdeal.cases import SavedCase
from misdeal.merging import merge
from misdeal.pytest_plugin import is_asked_for
from misdeal.pytest_plugin.items import ConfigFile, FuzzItem, Plan
from misdeal.reports import json_report, terminal
from misdeal.results import Report
from misdeal.runner.keeper import Keeper
from misdeal.settings import DEFAULT_CORPUS, Settings
from misdeal.storage.corpus_place import check_corpus

_DEFAULT_CASES = 4000


class Gate:
    def __init__(self, config: pytest.Config, path: Path, settings: Settings) -> None:
        self._path = path
        self._reports: list[Report] = []
        self._merged: Report | None = None
        briefing = getattr(config, "workerinput", {}).get("misdeal")
        self._is_worker = briefing is not None
        if settings.usual_corpus is None:
            settings = replace(settings, corpus=DEFAULT_CORPUS)
        self._notes: list[str] = []
        if briefing is None:
            self._notes = check_corpus(path.parent / settings.corpus) if settings.replay else []
            cases = corpus.load_all(path.parent / settings.corpus) if settings.replay else []
        else:
            # A worker on another machine may have an older corpus, yet all must collect the same tests.
            seed, listed = json.loads(briefing)
            cases = [SavedCase.from_json(data, name, Path(name)) for name, data in listed]
            settings = replace(settings, seed=seed)
        budget = settings.cases or (None if settings.time else _DEFAULT_CASES)
        settings = runs.ready_to_fuzz(replace(settings, cases=budget, workers=1, config=None))
        self._plan = Plan(path.parent, settings, cases)
        config.addinivalue_line("markers", "misdeal: a saved case or a share of the fuzzing")

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        listed = [(str(case.path), case.to_json()) for case in self._plan.cases]
        node.workerinput["misdeal"] = json.dumps([self._plan.settings.seed, listed])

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
            result.misdeal_report = json_report.render(item.report)
        return result

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if not self._is_worker and (text := getattr(report, "misdeal_report", None)):
            self._reports.append(json_report.report_from(json.loads(text), report.nodeid))

    def pytest_sessionfinish(self, exitstatus: int) -> None:
        """Each share kept its findings where it ran. Those files give way to the controller's."""
        self._plan.close()
        with contextlib.chdir(self._plan.folder):
            kept: list[Path] = []
            if self._reports:
                self._merged = merge(list({report.shard: report for report in self._reports}.values()))
                # A share that was deselected is no fault.
                self._merged.error = next(filter(None, (each.problem for each in self._reports)), None)
                self._merged.notes += self._notes
                Keeper(self._plan.settings).keep_at_the_end(self._merged)
                kept = [
                    Path(each.file) for each in (*self._merged.findings, *self._merged.disputes) if each.file
                ]
            for keeper in self._plan.keepers if exitstatus != pytest.ExitCode.INTERRUPTED else ():
                keeper.remove_all_but(kept)

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self._merged:
            terminalreporter.section(f"misdeal, seed {self._merged.seed}")
            for line in terminal.lines(self._merged):
                terminalreporter.write_line(line)
