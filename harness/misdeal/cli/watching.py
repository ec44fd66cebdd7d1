"""Showing a run as it goes."""

from __future__ import annotations

import signal
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from misdeal.cli.outputs import Outputs
from misdeal.config.settings import Settings
from misdeal.explaining.layout import counted
from misdeal.model.finding import Finding
from misdeal.model.report import Report
from misdeal.reports import terminal
from misdeal.runner import events
from misdeal.runner.ledger import Ledger
from misdeal.runner.plan import Command
from misdeal.text.safe import inert

if TYPE_CHECKING:
    from rich.progress import Progress

_SECONDS_BETWEEN_LOG_LINES = 30
_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class _Watcher:
    """Shows progress on standard error: a bar on a terminal, and a line now and then in a log."""

    def __init__(self, outputs: Outputs) -> None:
        self._outputs = outputs
        self._cases: int | None = None
        self._seconds: float | None = None
        self._found = 0
        self._shown: set[str] = set()
        self._bar: Progress | None = None
        self._last_progress = time.monotonic()

    def hear(self, event: events.Event) -> None:
        if isinstance(event, events.Began):
            self._ledger = Ledger(event.plan)
        self._ledger.hear(event)
        match event:
            case events.Began(plan):
                self._began(plan.command, plan.settings)
            case events.Progressed(cases, seconds):
                self._progressed(cases, seconds)
            case events.Found(findings):
                self._tell_of(findings)
            case events.Concluded():
                _ignore_signals()

    def _began(self, command: Command, settings: Settings) -> None:
        self._outputs.settings = settings
        if settings.config_found:
            click.echo(f"config: {inert(str(settings.config_found))}")
        self._outputs.so_far(self._ledger.unfinished())
        if command == "fuzz":
            tested = inert(settings.target.flags()) if settings.target else "the reference against pokerkit"
            click.echo(f"seed {settings.seed}: fuzzing {tested}\n")
            self._cases = settings.cases // settings.shard[1] if settings.cases else settings.max_requests
            self._seconds = settings.time
        if command not in ("replay", "shrink") and sys.stderr.isatty():
            self._bar = _new_bar(bounded=bool(self._cases or self._seconds))

    def _progressed(self, cases: int, seconds: float) -> None:
        if time.monotonic() - self._last_progress < (0.1 if self._bar else _SECONDS_BETWEEN_LOG_LINES):
            return
        self._last_progress = time.monotonic()
        text = f"{counted(cases, 'case')}, {cases / max(seconds, 0.001):,.0f} a second, {self._found} found"
        if self._bar:
            done = max(
                cases / self._cases if self._cases else 0, seconds / self._seconds if self._seconds else 0
            )
            self._bar.update(self._bar.task_ids[0], completed=done, description=text, refresh=True)
        else:
            with suppress(OSError):
                click.echo(f"... {text}", err=True)

    def _tell_of(self, findings: Sequence[Finding]) -> None:
        self._outputs.so_far(self._ledger.unfinished())
        self._found = len(findings)
        for finding in findings:
            if (news := "\n".join(terminal.news_lines(finding))) not in self._shown:
                self._shown.add(news)
                self._say(news)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
        if self._shown:
            self._say("")

    def _say(self, text: str) -> None:
        # The log may be on a full disk. That is told of at the end, once all is saved.
        with suppress(OSError):
            if self._bar and self._bar.live.is_started and sys.stdout.isatty():
                self._bar.console.print(text, markup=False, highlight=False, emoji=False, soft_wrap=True)
            else:
                click.echo(text)


def _new_bar(*, bounded: bool) -> Progress:
    # rich is imported only where there is a terminal to draw on.
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = (BarColumn(bar_width=24), TimeElapsedColumn(), TextColumn("{task.description}"))
    bar = Progress(
        *columns, console=Console(stderr=True), auto_refresh=False, transient=True, redirect_stdout=False
    )
    bar.add_task("starting", total=1.0 if bounded else None)
    bar.start()
    return bar


def _ignore_signals() -> None:
    for each in _SIGNALS:
        signal.signal(each, lambda *_: None)


def watched(start: Callable[[events.Listener], Report], outputs: Outputs) -> Report:
    """Do a run. The first Ctrl-C or SIGTERM ends it in good order; later ones do not disturb that."""

    def interrupt(*_: object) -> None:
        _ignore_signals()
        raise KeyboardInterrupt

    for each in _SIGNALS:
        if each != signal.SIGHUP or signal.getsignal(each) != signal.SIG_IGN:
            signal.signal(each, interrupt)
    watcher = _Watcher(outputs)
    try:
        return start(watcher.hear)
    finally:
        _ignore_signals()
        watcher.close()
