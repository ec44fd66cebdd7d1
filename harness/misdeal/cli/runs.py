"""The commands that do a run, and `merge`, which makes one run of its shards."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from misdeal.cli import options
from misdeal.cli.outputs import Outputs, ReportingCommand
from misdeal.cli.watching import watched
from misdeal.config.settings import Settings
from misdeal.runner import commands, merging
from misdeal.runner.corpus_writer import CorpusWriter
from misdeal.storage.report_file import read_report
from misdeal.storage.request_files import read_requests
from misdeal_oracles.names import Op
from misdeal_strategies.sweep import Bounds
from misdeal_strategies.writing import Draft


@click.command(cls=ReportingCommand, short_help="Generate hands, and shrink and save each mismatch.")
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
def fuzz(no_replay: bool, updates: bool, outputs: Outputs, **flags: Any) -> int:
    """Replay the corpus, then generate hands, compare, and shrink and save each kind of mismatch."""
    settings = options.settings_from(replay=False if no_replay else None, **flags)
    settings = replace(settings, update_baseline=updates)
    return outputs.hand_in(watched(partial(commands.fuzz, settings), outputs))


@click.command(cls=ReportingCommand, short_help="Run saved cases against a target.")
@click.argument("names", nargs=-1, metavar="[ID or FILE]...")
@options.target_options
@options.in_process_option
@options.rule_option
@options.corpus_option
@options.game_options
@options.without_option
@options.gate_options
@options.report_options
def replay(names: tuple[str, ...], outputs: Outputs, **flags: Any) -> int:
    """Run saved cases against a target: all of them, or those named.

    The start of an id is enough if no other shares it.
    """
    settings = options.settings_from(**flags)
    return outputs.hand_in(watched(partial(commands.replay, settings, names), outputs))


@click.command(cls=ReportingCommand, short_help="Try every betting state on small tables.")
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
def sweep(players: int, chips: int, ante: int, straddle: bool, outputs: Outputs, **flags: Any) -> int:
    """Try every stack assignment and betting sequence at blinds of 1 and 2, and the illegal moves nearby.

    States from which the betting must go on alike are merged.
    """
    settings = options.settings_from(**flags)
    bounds = Bounds(players, chips, ante, straddle)
    click.echo(f"sweeping tables of up to {players} players with up to {chips} chips each\n")
    return outputs.hand_in(watched(partial(commands.sweep, settings, bounds), outputs))


@click.command(cls=ReportingCommand, short_help="Reduce a failing request, and save it.")
@click.argument("file")
@options.target_options
@click.option("--settle", is_flag=True, help="The request is a finished hand.")
@options.shrink_options
@options.rule_option
@options.corpus_option
@options.report_options
def shrink(file: str, settle: bool, outputs: Outputs, **flags: Any) -> int:
    """Reduce the requests in FILE on which the target is wrong, and save each like any finding."""
    settings = options.settings_from(**flags)
    op: Op = "settle" if settle else "decide"
    drafts = [Draft(item.op or op, item.by_itself().request) for item in read_requests(file)]
    return outputs.hand_in(watched(partial(commands.shrink, settings, drafts), outputs))


@click.command(cls=ReportingCommand, short_help="Merge the JSON reports of shards.")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--corpus", type=click.Path(path_type=Path), metavar="DIR", help="Also save the findings here.")
@options.report_options
def merge(files: tuple[Path, ...], corpus: Path | None, outputs: Outputs) -> int:
    """Merge JSON reports into one, with one finding for each cause.

    It never passes with a shard missing, and one of another run is exit 2.
    """
    writer = CorpusWriter(Settings(corpus=corpus)) if corpus else None
    return outputs.hand_in(merging.merge([read_report(file) for file in files], writer))
