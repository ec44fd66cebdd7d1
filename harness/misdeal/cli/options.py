"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from misdeal.config.loading import for_the_oracles, load_settings
from misdeal.config.settings import NOTATIONS, Settings
from misdeal.errors import MisdealError
from misdeal.targets.opening import ENGINE_NAMES
from misdeal_oracles.variants import GAMES
from misdeal_strategies.features import WITHOUT
from misdeal_strategies.games import OPTIONS

Command = TypeVar("Command", bound=Callable[..., Any])


def _pairs(ctx: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> dict[str, str]:
    mark, form = (":", "'NAME: VALUE'") if option.name == "headers" else ("=", "NAME=VALUE")
    if not all(mark in text for text in texts):
        raise MisdealError(f"{option.opts[0]} takes {form}")
    return {name.strip(): value.strip() for name, _, value in (text.partition(mark) for text in texts)}


_PATH = click.Path(path_type=Path)

config_option = click.option(
    "--config", type=_PATH, metavar="FILE", help="Settings file. [default: misdeal.toml or pyproject.toml]"
)
corpus_option = click.option("--corpus", type=_PATH, metavar="DIR", help="Saved cases. [default: corpus]")
rule_option = click.option(
    "--rule",
    "rules",
    multiple=True,
    callback=_pairs,
    metavar="NAME=VALUE",
    help="A house rule, or accept or reject for an open matter. Repeatable.",
)


def together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return apply


header_option = click.option(
    "--header",
    "headers",
    multiple=True,
    callback=_pairs,
    metavar="'NAME: ${VAR}'",
    help="An HTTP header. ${VAR} and $(COMMAND) are filled in, and kept out of all output. Repeatable.",
)

target_options = together(
    click.option("--cmd", metavar='"PROGRAM ARGS"', help="A process that speaks one JSON object a line."),
    click.option(
        "--py", metavar="MODULE:FUNCTION", help="A Python function(op, request), or function(request)."
    ),
    click.option("--url", metavar="URL", help="An HTTP service that takes the request by POST."),
    click.option("--engine", metavar="NAME", help=f"A bundled adapter: {', '.join(ENGINE_NAMES)}."),
    click.option(
        "--notation",
        metavar="NAME",
        help=f"How it writes a bet: {', '.join(NOTATIONS)}. [default: street_total]",
    ),
    click.option(
        "--adapter", metavar="FILE.py", help="Your to_request and to_verdict, in a file or a module."
    ),
    header_option,
    click.option(
        "--rate", type=float, metavar="N", help="At most N HTTP requests a second, over all workers."
    ),
    click.option("--timeout", type=float, metavar="SECONDS", help="For each case. [default: 5]"),
    click.option(
        "--python", metavar="PROGRAM", help="The interpreter for a --py target. [default: misdeal's]"
    ),
    click.option(
        "--illegal-on",
        multiple=True,
        metavar="EXCEPTION,...",
        help="By these a --py target refuses a request.",
    ),
    click.option(
        "--concurrency", type=int, metavar="N", help="Up to N HTTP requests in flight. [default: 1]"
    ),
    click.option(
        "--max-requests", type=int, metavar="N", help="A cap on everything that this command sends."
    ),
    click.option("--wait", type=float, metavar="SECONDS", help="Wait this long for the service to come up."),
    click.option("--ca-cert", type=_PATH, metavar="FILE", help="Trust this certificate authority."),
    click.option("--client-cert", type=_PATH, metavar="FILE", help="A client certificate, in PEM."),
    click.option(
        "--client-key", type=_PATH, metavar="FILE", help="Its key, if that is not in the same file."
    ),
    click.option(
        "--invariant",
        multiple=True,
        metavar="MODULE:FUNCTION",
        help="Call function(case, verdict) on each answer. An AssertionError is a finding. Repeatable.",
    ),
    config_option,
)

oracles_option = click.option(
    "--oracles", is_flag=True, help="Test no parser: check the reference and pokerkit against each other."
)

in_process_option = click.option(
    "--in-process", is_flag=True, default=None, help="Call a --py target here, for a debugger or coverage.py."
)

report_options = together(
    click.option("--report", type=_PATH, metavar="FILE", help="Write the JSON report."),
    click.option("--junit", type=_PATH, metavar="FILE", help="Write JUnit XML."),
    click.option("--markdown", type=_PATH, metavar="FILE", help="Write a summary for a CI job page."),
    click.option("--html", type=_PATH, metavar="FILE", help="Write a self-contained HTML report."),
)

gate_options = together(
    click.option(
        "--baseline",
        type=_PATH,
        metavar="FILE",
        help="A record of answers. Only what got worse fails the run.",
    ),
    click.option(
        "--against",
        metavar="KIND:VALUE",
        help="An old build (git:REV, cmd:, py:, url: or engine:). Only what got worse fails the run.",
    ),
    click.option(
        "--exact/--no-exact", default=None, help="Let no changed answer pass, and none for a named bug."
    ),
)

without_option = click.option(
    "--without", multiple=True, metavar="FEATURE,...", help=f"Leave out: {', '.join(WITHOUT)}."
)

game_options = together(
    click.option(
        "--game", multiple=True, metavar="NAME,...", help=f"Send only: {', '.join(GAMES)}. [default: nlhe]"
    ),
    click.option("--with", multiple=True, metavar="OPTION", help=f"Send also: {', '.join(OPTIONS)}."),
)

volume_options = together(
    click.option("--workers", type=int, metavar="N", help="Each has a target of its own. [default: 1]"),
    click.option("--shard", metavar="I/N", help="Do the I-th of N parts, for a CI matrix."),
    click.option("--max-findings", type=int, metavar="N", help="Stop after N findings."),
    game_options,
    without_option,
    click.option(
        "--pokerkit-share",
        type=float,
        metavar="0..1",
        help="Cases that pokerkit judges too. [default: 0.004]",
    ),
)

shrink_options = together(
    click.option(
        "--shrink-calls", type=int, metavar="N", help="Target calls for each shrink. [default: 1000]"
    ),
    click.option(
        "--shrink-time",
        type=float,
        metavar="SECONDS",
        help="Time for each shrink. [default: 15 in a timed run]",
    ),
)


def settings_from(
    config: Path | None = None, *, upwards: bool = True, oracles: bool = False, **flags: Any
) -> Settings:
    """The config file's settings, overridden by each flag that was given."""
    given = {name: value for name, value in flags.items() if value is not None and value not in ((), {})}
    settings = load_settings(config, given, upwards=upwards)
    return for_the_oracles(settings) if oracles else settings
