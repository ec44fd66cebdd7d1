"""`misdeal init`"""

import sys
import textwrap
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

import click

from misdeal.cli import options
from misdeal.config.locating import CONFIG_NAME, PYPROJECT
from misdeal.config.settings import TARGET_KINDS, Notation, Settings, TargetSpec
from misdeal.config.writing import Learned, refuse_secrets, write_config
from misdeal.errors import MisdealError, owing
from misdeal.runner.first_adapter import first_adapter
from misdeal.runner.house_rules import Evidence
from misdeal.runner.limits import tidy
from misdeal.runner.probing import probe
from misdeal.targets.engines import JS_DRIVER
from misdeal.targets.meter import Meter
from misdeal.text.files import read_text, write_text
from misdeal_oracles.rules import HOUSE_RULES, OPEN_MATTERS

_ADAPTER = "misdeal_adapter.py"


@click.command("init", short_help="Probe a target, and write its config.")
@options.target_options
@click.option("--pyproject", is_flag=True, help="Write [tool.misdeal] in pyproject.toml, not misdeal.toml.")
@options.game_options
@options.rule_option
@click.option("--yes", is_flag=True, help="Confirm every departure from the defaults without asking.")
@click.option(
    "--js-driver",
    type=click.Path(path_type=Path),
    metavar="FILE.cjs",
    help="Only write the driver for a JavaScript engine that is played move by move.",
)
def command(pyproject: bool, yes: bool, js_driver: Path | None, config: Path | None, **flags: Any) -> int:
    """Work out the target's reply, notation, limits, house rules and open matters, and write the config.

    A limit or a house rule can look like a bug, so each departure from the defaults must be confirmed: at
    the prompt, with --rule, or with --yes. The others are written as comments.
    """
    if js_driver:
        return _write_driver(js_driver)
    if pyproject and Path(CONFIG_NAME).exists():
        raise MisdealError(f"{CONFIG_NAME} exists, and would be read in place of pyproject.toml")
    # A target named here is meant from here, so it does not go into a config further up.
    upwards = not (config or pyproject or any(flags[kind] for kind in TARGET_KINDS))
    settings = options.settings_from(config if config and config.exists() else None, upwards=upwards, **flags)
    path = config or (Path(PYPROJECT) if pyproject else settings.config_found or Path(CONFIG_NAME))
    if settings.target is None:
        raise MisdealError("init needs a target: give --cmd, --py, --url or --engine")
    refuse_secrets(settings)

    meter, confirmed, doubtful = Meter(settings.max_requests), Learned(), Learned()
    if adapter := _write_an_adapter(settings, meter, path.with_name(_ADAPTER)):
        is_needed = settings.adapter is not None or settings.target.kind == "cmd"
        if is_needed or _is_meant("Read its replies through that adapter?", yes):
            spec = TargetSpec(kind="py", value=str(adapter))
            settings = replace(settings, adapter=spec, flagged=settings.flagged | {"adapter"})
        else:
            doubtful.keys["adapter"] = adapter.name

    edges, notation, house_rules, matters = probe(settings, meter)
    _show("Notation", [notation], "unclear")
    if notation.value and notation.value != settings.notation:
        if _is_meant(f"Is it meant to read amounts as {notation.value}, and is that no bug?", yes):
            chosen = cast(Notation, notation.value)
            settings = replace(settings, notation=chosen, flagged=settings.flagged | {"notation"})
        else:
            doubtful.keys["notation"] = notation.value
    if edges:
        spans = [Evidence(edge.name, f"{edge.span[0]} to {edge.span[1]}", edge.evidence) for edge in edges]
        _show("Limits" + ", which may be bugs" * any(edge.may_be_a_bug for edge in edges), spans, "")
        is_meant = _is_meant("Is it meant to serve only these tables, and is that no bug?", yes)
        (confirmed if is_meant else doubtful).limits = {edge.name: [*map(tidy, edge.span)] for edge in edges}
    _show("House rules", house_rules, "unclear")
    _show("Open matters", matters, "left open")
    departures = {
        each.name: each.value
        for each in (*house_rules, *matters)
        if each.value and each.value != settings.rules[each.name] and each.name not in settings.rule_flags
    }
    confirmed.rules = departures if yes else _confirmed(departures)
    doubtful.rules = {name: value for name, value in departures.items() if name not in confirmed.rules}
    write_config(path, settings, confirmed, doubtful)
    _sum_up(confirmed, doubtful)
    click.echo(f"Wrote {path}. Next: misdeal fuzz")
    return 0


def _sum_up(confirmed: Learned, doubtful: Learned) -> None:
    comments = doubtful.keys | doubtful.rules
    for title, values in (
        ("Confirmed", confirmed.rules),
        ("Not confirmed, so written as comments", comments),
    ):
        if values:
            click.echo(f"{title}:\n" + "".join(f"  {name} = {value}\n" for name, value in values.items()))
    if comments.keys() & HOUSE_RULES:
        click.echo("Uncomment a house rule only if the parser is meant to play it. If not, it is a bug.")
    if "notation" in comments:
        click.echo("Uncomment the notation only if the parser is meant to read it. If not, it is a bug.")
    if "adapter" in comments:
        click.echo("Check the adapter and uncomment it. Until then, the fields that it maps are not tested.")
    if doubtful.limits:
        click.echo("The limits are written as comments. Uncomment one only if it is meant.")
    if confirmed.limits:
        click.echo("No table outside [limits] is tested. If the parser should serve one, remove that line.")


def _write_driver(path: Path) -> int:
    driver = read_text(JS_DRIVER)
    if path.exists() and read_text(path).partition("\n")[0] != driver.partition("\n")[0]:
        raise MisdealError(f"{path} exists, and is not misdeal's driver: name another file")
    write_text(path, driver)
    click.echo(f"Wrote {path}. Its opening comment says how to use it.")
    return 0


def _write_an_adapter(settings: Settings, meter: Meter, usual: Path) -> Path | None:
    """Writes a first adapter if the reply has a shape of its own. No file is ever overwritten."""
    assert settings.target
    path, reply = Path(settings.adapter.value) if settings.adapter else usual, settings.reply
    is_new = not path.exists() and (not settings.adapter or "adapter" in settings.flagged)
    is_mapped = reply.fields or reply.illegal_when or settings.target.kind == "engine"
    if not is_new or path.suffix != ".py" or is_mapped:
        return None
    with owing("the requests that every run starts with"):
        text = first_adapter(settings, meter)
    if text:
        write_text(path, text)
        click.echo(f"The reply has a shape of its own. Wrote {path}, a first adapter for it.\n")
    return path if text else None


def _is_meant(question: str, yes: bool) -> bool:
    return yes or (sys.stdin.isatty() and click.confirm(question, default=False))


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
