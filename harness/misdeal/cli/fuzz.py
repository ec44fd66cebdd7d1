"""`misdeal fuzz`"""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import click

from misdeal import runs
from misdeal.baseline import update_baseline
from misdeal.cli import options
from misdeal.cli.watching import hand_in, take_outputs, watched
from misdeal.errors import MisdealError
from misdeal.files import check_writable
from misdeal.safe_text import inert


@click.command("fuzz", short_help="Generate hands, and shrink and save each mismatch.")
@options.target_options
@click.option("--time", type=float, metavar="SECONDS", help="Generate for this long. [default: 10]")
@click.option("--cases", type=int, metavar="N", help="Generate N cases. With --seed, the run is repeatable.")
@click.option("--seed", type=int, metavar="N", help="[default: a fresh one]")
@click.option("--no-replay", is_flag=True, help="Do not replay the corpus first.")
@options.volume_options
@options.shrink_options
@options.rule_option
@options.corpus_option
@options.baseline_option
@click.option(
    "--update-baseline", "updates", is_flag=True, help="Accept this run's findings into the baseline."
)
@options.report_options
def command(no_replay: bool, updates: bool, **flags: Any) -> int:
    """Replay the corpus, then generate hands, compare, and shrink and save each kind of mismatch.

    With no target, the two oracles (the reference and pokerkit) are checked against each other.
    """
    outputs = take_outputs(flags)
    settings = runs.ready_to_fuzz(options.settings_from(replay=False if no_replay else None, **flags))
    baseline = settings.baseline
    if updates:
        if baseline is None:
            raise MisdealError("--update-baseline needs --baseline FILE, or baseline in the config")
        check_writable(baseline)
        settings = replace(settings, baseline=baseline if baseline.exists() else None)
    against = inert(settings.target.flags()) if settings.target else "the reference against pokerkit"
    click.echo(f"seed {settings.seed}: fuzzing {against}\n")

    own_cases = settings.cases and settings.cases // settings.shard[1]
    report = watched(lambda observer: runs.fuzz(settings, observer), cases=own_cases, seconds=settings.time)
    if updates and baseline and not report.problem:
        # A flaky finding cannot be recognised next time, so it cannot be excused.
        accepted = [finding for finding in report.new_findings if not finding.flaky]
        update_baseline(baseline, accepted, report.fixed)
        report.notes.append(f"{baseline}: {len(accepted)} added, {len(report.fixed)} removed.")
        report.fixed = []
        for finding in accepted:
            finding.known = True
    return hand_in(report, outputs)
