"""Showing a run as it goes, and handing in its results."""

from __future__ import annotations

import importlib
import signal
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from misdeal.errors import MisdealError
from misdeal.explaining import headline
from misdeal.files import check_writable, write_text
from misdeal.reports import terminal
from misdeal.results import Finding, Report
from misdeal.run import Observer
from misdeal.safe_text import inert

if TYPE_CHECKING:
    from rich.progress import Progress

_RENDERERS = {"report": "json_report", "junit": "junit", "markdown": "markdown", "html": "html"}
_SECONDS_BETWEEN_LOG_LINES = 30


class _Watcher(Observer):
    """A bar on a terminal, and a line now and then in a log. Both go to standard error."""

    def __init__(self, cases: int | None, seconds: float | None) -> None:
        self._cases, self._seconds = cases, seconds
        self._found = 0
        self._bar = _new_bar(bounded=bool(cases or seconds)) if sys.stderr.isatty() else None
        self._interval = 0.1 if self._bar else _SECONDS_BETWEEN_LOG_LINES
        self._due = time.monotonic() + self._interval

    def progressed(self, cases: int, seconds: float) -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + self._interval
        text = f"{cases:,} cases, {cases / max(seconds, 0.001):,.0f} a second, {self._found} found"
        if self._bar:
            done = max(
                cases / self._cases if self._cases else 0, seconds / self._seconds if self._seconds else 0
            )
            self._bar.update(self._bar.task_ids[0], completed=done, description=text, refresh=True)
        else:
            click.echo(f"... {text}", err=True)

    def found(self, finding: Finding) -> None:
        self._found += 1
        if self._bar:
            self._bar.console.print(f"found: {inert(headline(finding))}", markup=False, highlight=False)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()


def _new_bar(*, bounded: bool) -> Progress:
    # rich is imported only where there is a terminal to draw on.
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = (BarColumn(bar_width=24), TimeElapsedColumn(), TextColumn("{task.description}"))
    bar = Progress(*columns, console=Console(stderr=True), auto_refresh=False, transient=True)
    bar.add_task("starting", total=1.0 if bounded else None)
    bar.start()
    return bar


def take_outputs(flags: dict[str, Any]) -> dict[str, Path]:
    """Remove the report flags from `flags`, and make sure now that their files can be written."""
    outputs = {kind: path for kind in _RENDERERS if (path := flags.pop(kind)) is not None}
    for path in outputs.values():
        check_writable(path)
    return outputs


def watched(
    start: Callable[[Observer], Report],
    *,
    cases: int | None = None,
    seconds: float | None = None,
    bar: bool = True,
) -> Report:
    """Do a run. The first Ctrl-C or SIGTERM ends it in good order; later ones do not disturb that."""

    def interrupt(*_: object) -> None:
        ignore()
        raise KeyboardInterrupt

    def ignore() -> None:
        for each in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(each, lambda *_: None)

    for each in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if each != signal.SIGHUP or signal.getsignal(each) != signal.SIG_IGN:
            signal.signal(each, interrupt)
    watcher = _Watcher(cases, seconds) if bar else None
    try:
        return start(watcher or Observer())
    finally:
        ignore()
        if watcher:
            watcher.close()


def hand_in(report: Report, outputs: Mapping[str, Path]) -> int:
    """Write the report's files, print it, and give the exit status."""
    try:
        for kind, path in outputs.items():
            write_text(path, importlib.import_module(f"misdeal.reports.{_RENDERERS[kind]}").render(report))
    finally:
        for line in terminal.lines(report):
            colour = {"FAILED:": "red", "PASSED:": "green"}.get(line[:7])
            click.secho(line, fg=colour, bold=bool(colour) or line.startswith("-- "))
    if report.exit_code == 2:
        raise MisdealError(report.problem)
    return report.exit_code
