"""`misdeal merge`"""

from __future__ import annotations

from pathlib import Path

import click

from misdeal.cli import options
from misdeal.cli.outputs import Outputs, ReportingCommand
from misdeal.config.settings import Settings
from misdeal.runner.corpus_writer import CorpusWriter
from misdeal.runner.merging import merge
from misdeal.storage.report_file import read_report


@click.command("merge", cls=ReportingCommand, short_help="Merge the JSON reports of shards.")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--corpus", type=click.Path(path_type=Path), metavar="DIR", help="Also save the findings here.")
@options.report_options
def command(files: tuple[Path, ...], corpus: Path | None, outputs: Outputs) -> int:
    """Merge JSON reports into one, with one finding for each cause.

    A missing shard, or one of another run, is exit 2.
    """
    writer = CorpusWriter(Settings(corpus=corpus)) if corpus else None
    return outputs.hand_in(merge([read_report(file) for file in files], writer))
