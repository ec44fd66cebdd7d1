"""`misdeal init`"""

from __future__ import annotations

import sys
import textwrap
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from misdeal.cli import options
from misdeal.config.locating import CONFIG_NAME
from misdeal.config.settings import TARGET_KINDS
from misdeal.config.writing import refuse_secrets, write_config
from misdeal.errors import MisdealError
from misdeal.runner.limits import with_edges
from misdeal.runner.probing import Evidence, probe
from misdeal_oracles.rules import HOUSE_RULES, OPEN_MATTERS


@click.command("init", short_help="Probe a target, and write its config.")
@options.target_options
@click.option("--pyproject", is_flag=True, help="Write [tool.misdeal] in pyproject.toml, not misdeal.toml.")
@options.game_options
@options.rule_option
@click.option("--yes", is_flag=True, help="Confirm every departure from the defaults without asking.")
def command(pyproject: bool, yes: bool, config: Path | None, **flags: Any) -> int:
    """Work out the target's limits, house rules and decisions on the open matters, and write the config.

    A limit or a house rule can look like a bug, so each departure from the defaults must be confirmed: at
    the prompt, with --rule, or with --yes. The others are written as comments.
    """
    if pyproject and Path(CONFIG_NAME).exists():
        raise MisdealError(f"{CONFIG_NAME} exists, and would be read in place of pyproject.toml")
    # A target named here is meant from here, so it does not go into a config further up.
    upwards = not (config or pyproject or any(flags[kind] for kind in TARGET_KINDS))
    settings = options.settings_from(config if config and config.exists() else None, upwards=upwards, **flags)
    path = config or (Path("pyproject.toml") if pyproject else settings.config_found or Path(CONFIG_NAME))
    if settings.target is None:
        raise MisdealError("init needs a target: give --cmd, --py, --url or --engine")
    refuse_secrets(settings)

    edges, house_rules, matters = probe(settings)
    doubtful_limits = {edge.name: edge.span for edge in edges}
    if edges:
        spans = [Evidence(edge.name, f"{edge.span[0]} to {edge.span[1]}", edge.evidence) for edge in edges]
        _show("Limits, each of which may be a bug", spans, "")
        question = "Is it meant to serve only these tables, and is that no bug?"
        if yes or (sys.stdin.isatty() and click.confirm(question, default=False)):
            settings, doubtful_limits = replace(settings, limits=with_edges(settings.limits, edges)), {}
    _show("House rules", house_rules, "unclear")
    _show("Open matters", matters, "left open")
    departures = {
        each.name: each.value
        for each in (*house_rules, *matters)
        if each.value and each.value != settings.rules[each.name] and each.name not in settings.rule_flags
    }
    confirmed = departures if yes else _confirmed(departures)
    doubtful = {name: value for name, value in departures.items() if name not in confirmed}
    write_config(path, settings, {**settings.rule_flags, **confirmed}, doubtful, doubtful_limits)

    for title, rules in (("Confirmed", confirmed), ("Not confirmed, so written as comments", doubtful)):
        if rules:
            click.echo(f"{title}:\n" + "".join(f"  {name} = {value}\n" for name, value in rules.items()))
    if doubtful.keys() & HOUSE_RULES:
        click.echo("Uncomment a house rule only if the parser is meant to play it. If not, it is a bug.")
    if doubtful_limits:
        click.echo(
            "The limits are written as comments. Uncomment one only if it is meant. If not, it is a bug."
        )
    elif edges:
        click.echo("No table outside [limits] is tested. If the parser should serve one, remove that line.")
    click.echo(f"Wrote {path}. Next: misdeal fuzz")
    return 0


def _show(title: str, evidence: list[Evidence], otherwise: str) -> None:
    click.echo(title)
    for each in evidence:
        start = f"  {each.name:<19}{each.value or otherwise:<15}"
        click.echo(textwrap.fill(each.detail, 79, initial_indent=start, subsequent_indent=" " * len(start)))
    click.echo()


def _confirmed(departures: dict[str, str]) -> dict[str, str]:
    if not sys.stdin.isatty():
        return {}
    confirmed = {
        name: value
        for name, value in departures.items()
        if name in HOUSE_RULES and click.confirm(f"Is {name} = {value} meant, and not a bug?", default=False)
    }
    matters = {name: value for name, value in departures.items() if name in OPEN_MATTERS}
    if matters and click.confirm(
        f"Hold the parser to its {len(matters)} decisions on open matters?", default=True
    ):
        confirmed |= matters
    return confirmed
