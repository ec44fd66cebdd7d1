"""`misdeal merge`"""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from misdeal.cli import options
from misdeal.cli.watching import hand_in, take_outputs
from misdeal.findings import save_findings
from misdeal.merging import merge
from misdeal.reports.json_report import read_report
from misdeal.settings import Settings


@click.command("merge", short_help="Merge the JSON reports of shards.")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--corpus", type=click.Path(path_type=Path), metavar="DIR", help="Also save the findings here.")
@options.report_options
def command(files: tuple[Path, ...], corpus: Path | None, **flags: Any) -> int:
    """Merge JSON reports into one, with one finding for each cause. A missing shard is exit 2."""
    outputs = take_outputs(flags)
    report = merge([read_report(file) for file in files])
    if corpus:
        save_findings(report, Settings(corpus=corpus))
    return hand_in(report, outputs)
