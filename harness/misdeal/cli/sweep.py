"""`misdeal sweep`"""

from __future__ import annotations

from typing import Any

import click

from misdeal.cli import options
from misdeal.cli.outputs import Outputs, ReportingCommand
from misdeal.cli.watching import watched
from misdeal.runner import commands
from misdeal_strategies.sweep import Bounds


@click.command("sweep", cls=ReportingCommand, short_help="Try every betting state on small tables.")
@options.target_options
@options.oracles_option
@click.option(
    "--players", type=click.IntRange(2, 9), default=Bounds.players, show_default=True, help="At most."
)
@click.option(
    "--chips", type=click.IntRange(1, 100), default=Bounds.chips, show_default=True, help="At most."
)
@click.option(
    "--ante", type=click.IntRange(0), default=Bounds.ante, show_default=True, help="At every table."
)
@click.option("--straddle", is_flag=True, help="Straddle wherever there are four players.")
@options.volume_options
@options.rule_option
@options.corpus_option
@options.gate_options
@options.report_options
def command(players: int, chips: int, ante: int, straddle: bool, outputs: Outputs, **flags: Any) -> int:
    """Try every stack assignment and betting sequence at blinds of 1 and 2, and the illegal moves nearby.

    States from which the betting must go on alike are merged.
    """
    settings = options.settings_from(**flags)
    bounds = Bounds(players, chips, ante, straddle)
    click.echo(f"sweeping tables of up to {players} players with up to {chips} chips each\n")
    return outputs.hand_in(watched(lambda listener: commands.sweep(settings, bounds, listener), outputs))
