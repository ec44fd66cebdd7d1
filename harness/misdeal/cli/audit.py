"""`misdeal audit`"""

import sys
from contextlib import nullcontext, redirect_stdout
from functools import partial
from typing import Any

import click

from misdeal.cli import options
from misdeal.cli.outputs import Outputs, ReportingCommand
from misdeal.cli.watching import watched
from misdeal.config.settings import NOTATIONS, Notation
from misdeal.runner import commands
from misdeal.runner.auditing import Row
from misdeal.text.json_writing import flat
from misdeal.text.safe import inert


@click.command("audit", cls=ReportingCommand, short_help="Find the logged requests that a parser gets wrong.")
@click.argument("files", nargs=-1, required=True, metavar="PATH...")
@options.target_options
@click.option("--logged", is_flag=True, help="Judge the logged replies, even if the config names a target.")
@click.option(
    "--log-notation", type=click.Choice(NOTATIONS), help="How the log writes a bet. [default: as the target]"
)
@click.option(
    "--json", "as_json", is_flag=True, help="Print a line for each request, and the rest to stderr."
)
@click.option("--save", is_flag=True, help="Save each finding's case in the corpus.")
@options.without_option
@options.shrink_options
@options.rule_option
@options.corpus_option
@options.report_options
def command(
    files: tuple[str, ...],
    logged: bool,
    log_notation: Notation | None,
    as_json: bool,
    save: bool,
    outputs: Outputs,
    **flags: Any,
) -> int:
    """Ask the target each request in these files and folders, or with no target, judge the logged replies.

    Each disagreement is listed by file, line and request id. They are grouped into findings, and one of each
    is shrunk. A file may be compressed with gzip, and - is standard input.

    Exit status: 0 none disagrees, 1 some do, 2 it could not finish or judged next to nothing.
    """
    settings, stdout = options.settings_from(**flags), sys.stdout

    def tell(row: Row) -> None:
        if as_json:
            line = {"file": row.file, "line": row.line, "request_id": row.request_id, "result": row.result}
            line |= {"finding": row.finding} if row.result == "disagrees" else {}
            print(flat(line | ({"reason": row.reason} if row.reason else {})), file=stdout)
        elif row.result == "disagrees":
            named = "" if row.request_id is None else f" request {flat(row.request_id)[:200]}"
            print(inert(f"{row.file}:{row.line}:{named} disagrees: {row.finding}".replace("\n", " ")))

    start = partial(commands.audit, settings, files, tell, logged=logged, notation=log_notation, saves=save)
    with redirect_stdout(sys.stderr) if as_json else nullcontext():
        report = watched(start, outputs)
        stdout.flush()
        return outputs.hand_in(report)
