"""`misdeal shrink`"""

from __future__ import annotations

from typing import Any

import click

from misdeal.cli import options
from misdeal.cli.outputs import Outputs, ReportingCommand
from misdeal.cli.watching import watched
from misdeal.runner import commands
from misdeal.storage.request_files import read_requests
from misdeal_strategies.writing import Draft


@click.command("shrink", cls=ReportingCommand, short_help="Reduce a failing request, and save it.")
@click.argument("file")
@options.target_options
@click.option("--settle", is_flag=True, help="The request is a finished hand.")
@options.shrink_options
@options.rule_option
@options.corpus_option
@options.report_options
def command(file: str, settle: bool, outputs: Outputs, **flags: Any) -> int:
    """Reduce the requests in FILE on which the target is wrong, and save each like any finding."""
    settings = options.settings_from(**flags)
    drafts = [
        Draft(item.op or ("settle" if settle else "decide"), item.request) for item in read_requests(file)
    ]
    report = watched(lambda listener: commands.shrink(settings, drafts, listener), outputs, bar=False)
    return outputs.hand_in(report)
