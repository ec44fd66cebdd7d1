"""`misdeal merge`"""

from __future__ import annotations

from pathlib import Path

import click

from misdeal.cli import options
from misdeal.cli.outputs import Outputs, ReportingCommand
from misdeal.merging import merge
from misdeal.reports.json_report import read_report
from misdeal.runner.keeper import Keeper
from misdeal.settings import Settings


@click.command("merge", cls=ReportingCommand, short_help="Merge the JSON reports of shards.")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--corpus", type=click.Path(path_type=Path), metavar="DIR", help="Also save the findings here.")
@options.report_options
def command(files: tuple[Path, ...], corpus: Path | None, outputs: Outputs) -> int:
    """Merge JSON reports into one, with one finding for each cause.

    A missing shard, or one of another run, is exit 2.
    """
    report = merge([read_report(file) for file in files])
    if corpus:
        Keeper(Settings(corpus=corpus)).keep_at_the_end(report)
    return outputs.hand_in(report)
