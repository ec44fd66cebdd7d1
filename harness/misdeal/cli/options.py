"""Options that several commands share."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from misdeal.config import load_settings
from misdeal.errors import MisdealError
from misdeal.settings import Settings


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


def settings_from(config: Path | None = None, **flags: Any) -> Settings:
    """The config file's settings, overridden by each flag that was given."""
    given = {name: value for name, value in flags.items() if value is not None and value not in ((), {})}
    return load_settings(config, given)
