"""`misdeal fuzz`"""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import click

from misdeal.cli import options
from misdeal.cli.outputs import Outputs, ReportingCommand
from misdeal.cli.watching import watched
from misdeal.runner import commands


@click.command("fuzz", cls=ReportingCommand, short_help="Generate hands, and shrink and save each mismatch.")
@options.target_options
@options.oracles_option
@click.option("--time", type=float, metavar="SECONDS", help="Generate for this long. [default: 10]")
@click.option("--cases", type=int, metavar="N", help="Generate N cases. With --seed, the run is repeatable.")
@click.option("--seed", type=int, metavar="N", help="[default: a fresh one]")
@click.option(
    "--generator",
    metavar="NAME",
    help="steered, or hypothesis to draw every case under it. [default: steered]",
)
@click.option("--no-replay", is_flag=True, help="Do not replay the corpus first.")
@options.in_process_option
@options.volume_options
@options.shrink_options
@options.rule_option
@options.corpus_option
@options.gate_options
@click.option("--update-baseline", "updates", is_flag=True, help="Record this run, and accept its findings.")
@options.report_options
def command(no_replay: bool, updates: bool, outputs: Outputs, **flags: Any) -> int:
    """Replay the corpus, then generate hands, compare, and shrink and save each kind of mismatch."""
    settings = options.settings_from(replay=False if no_replay else None, **flags)
    settings = replace(settings, update_baseline=updates)
    return outputs.hand_in(watched(lambda listener: commands.fuzz(settings, listener), outputs))
