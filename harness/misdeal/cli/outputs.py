"""The report files of a command. However it ends, none is left saying what an earlier run found."""

import os
import pkgutil
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from misdeal.config.settings import Settings
from misdeal.errors import MisdealError, cause_in_words, own_error
from misdeal.model.report import UNFINISHED, Report
from misdeal.reports import terminal
from misdeal.reports.concealing import for_a_file
from misdeal.text.files import check_writable, read_text, write_text

# Each is imported only if it is asked for.
_RENDERERS = {
    "report": "misdeal.reports.json:render",
    "junit": "misdeal.reports.junit:render",
    "markdown": "misdeal.reports.markdown:render",
    "html": "misdeal.reports.html:render",
}
_INPUTS = ("files", "file", "names", "config")
_OF_A_BASELINE = re.compile(r'"known"\s*:\s*\[')


class Outputs:
    def __init__(self, command: str, flags: Mapping[str, Any]) -> None:
        self._paths = {
            kind: Path(flags[kind]) for kind in _RENDERERS if isinstance(flags.get(kind), str | Path)
        }
        given = (flags.get(name) for name in _INPUTS)
        inputs = [each for value in given for each in (value if isinstance(value, tuple) else (value,))]
        self._replaceable = [kind for kind, path in self._paths.items() if _is_replaceable(path, inputs)]
        #: Of the run, once they are known.
        self.settings = Settings()
        self._latest = Report(command=command, target="", error=UNFINISHED)
        self._handed_in = False

    def check(self) -> None:
        for kind, path in self._paths.items():
            if _is_precious(path):
                raise MisdealError(
                    f"--{kind} would overwrite {path}, a baseline or config: name another file"
                )
            check_writable(path)

    def so_far(self, report: Report | None = None) -> None:
        """Writes an unfinished report, in case the process is killed now."""
        self._latest = report or self._latest
        self._write(self._latest, self._replaceable)

    def fail(self, error: BaseException) -> None:
        if self._handed_in:
            return
        cause = error.format_message() if isinstance(error, click.ClickException) else cause_in_words(error)
        self.so_far(replace(self._latest, error=cause))

    def hand_in(self, report: Report) -> int:
        """Write the report's files, print it, and give the exit status."""
        self._handed_in = True
        failures = self._write(report, self._paths)
        for line in terminal.lines(report):
            colour = {"FAILED:": "red", "PASSED:": "green"}.get(line[:7])
            click.secho(line, fg=colour, bold=bool(colour) or line.startswith("-- "))
        if failures or report.exit_code == 2:
            raise MisdealError(failures[0] if failures else report.problem)
        return report.exit_code

    def _write(self, report: Report, kinds: Iterable[str]) -> list[str]:
        """Writes each file. One that cannot be made does not cost the others."""
        failures, report = [], for_a_file(report, self.settings)
        for kind in kinds:
            path = self._paths[kind]
            try:
                write_text(path, pkgutil.resolve_name(_RENDERERS[kind])(report))
            except Exception as error:
                failures.append(
                    str(error) if isinstance(error, MisdealError) else f"{path}: {own_error(error)}"
                )
                with suppress(OSError, ValueError):
                    if kind in self._replaceable:
                        os.truncate(path, 0)
        return failures


class ReportingCommand(click.Command):
    """A command with the report flags. Its function takes `outputs` in their place."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        given = list(args)
        try:
            return super().parse_args(ctx, args)
        except (click.UsageError, MisdealError) as error:
            lenient = click.Context(self, resilient_parsing=True, ignore_unknown_options=True)
            Outputs(self.name or "", self.make_parser(lenient).parse_args(given)[0]).fail(error)
            raise

    def invoke(self, ctx: click.Context) -> Any:
        outputs = Outputs(self.name or "", ctx.params)
        ctx.params = {name: value for name, value in ctx.params.items() if name not in _RENDERERS}
        ctx.params["outputs"] = outputs
        try:
            outputs.check()
            outputs.so_far()
            return super().invoke(ctx)
        except BaseException as error:
            outputs.fail(error)
            raise


def _is_plain_file(path: Path) -> bool:
    """Whether a path is an ordinary file. /dev/stdout may lead to one, and must be written to just once."""
    return path.is_file() and not os.path.abspath(path).startswith(("/dev/std", "/dev/fd/", "/proc/"))


def _is_precious(path: Path) -> bool:
    """Whether a file is a baseline or a config, going by the file itself."""
    with suppress(MisdealError):
        return _is_plain_file(path) and (
            path.suffix == ".toml" or bool(_OF_A_BASELINE.search(read_text(path)))
        )
    return False


def _is_replaceable(path: Path, inputs: Iterable[Any]) -> bool:
    """Whether an unfinished report may go there: not into a pipe, nor over an input."""
    if not os.path.exists(path):
        return True
    files = (each for each in inputs if isinstance(each, str | Path) and os.path.exists(each))
    return _is_plain_file(path) and not _is_precious(path) and not any(map(path.samefile, files))
