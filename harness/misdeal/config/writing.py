"""Writing what `misdeal init` learned into a config file, leaving the rest of the file as it was."""

from __future__ import annotations

import math
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from misdeal.config.settings import PLACEHOLDER, TARGET_KINDS, Settings
from misdeal.errors import MisdealError
from misdeal.text.files import read_text, write_text
from misdeal_strategies.limits import Dimension, Span

_UNCONFIRMED = "misdeal-unconfirmed-"


def refuse_secrets(settings: Settings) -> None:
    """A config file gets committed, so a credential must be in it only as a variable."""
    assert settings.target
    if settings.target.kind == "url" and not settings.target.from_config:
        if settings.target.value != settings.target.shown_value():
            raise MisdealError(
                "the URL may hold a credential: write that part as ${VARIABLE}, in single quotes"
            )
        for name, value in settings.headers.items():
            if not PLACEHOLDER.search(value):
                raise MisdealError(f"give the header {name} as '{name}: ${{VARIABLE}}', in single quotes")


def write_config(
    path: Path,
    settings: Settings,
    confirmed: Mapping[str, str],
    doubtful: Mapping[str, str],
    confirmed_limits: Mapping[Dimension, Span],
    doubtful_limits: Mapping[Dimension, Span],
    doubtful_keys: Mapping[str, str],
) -> None:
    """Whatever nobody confirmed is written as a comment, so that it changes nothing."""
    text = read_text(path) if path.exists() else ""
    try:
        document = tomlkit.parse(text)
    except TOMLKitError as error:
        raise MisdealError(f"{path} is not TOML: {error}") from None
    section: Any = document
    if path.name == "pyproject.toml" or "misdeal" in document.get("tool", {}):
        section = document.setdefault("tool", tomlkit.table(True)).setdefault("misdeal", tomlkit.table())

    assert settings.target
    for kind in TARGET_KINDS:
        if kind != settings.target.kind:
            section.pop(kind, None)
    section[settings.target.kind] = settings.target.value
    for key in ("timeout", "rate", "concurrency", "wait", "max_requests"):
        if key in settings.flagged and getattr(settings, key) != getattr(Settings, key):
            section[key] = getattr(settings, key)
    for key in settings.flagged.intersection(("ca_cert", "client_cert", "client_key")):
        file = getattr(settings, key)
        section[key] = str(file) if file.is_absolute() else os.path.relpath(file, path.parent)
    if "notation" in settings.flagged:
        section["notation"] = settings.notation
    if settings.adapter and "adapter" in settings.flagged:
        name = settings.adapter.value
        section["adapter"] = os.path.relpath(name, path.parent) if name.endswith(".py") else name
    # tomlkit would put a comment last, inside some table. A key goes where it belongs.
    for key, value in doubtful_keys.items():
        if f'# {key} = "{value}"' not in text:
            section[_UNCONFIRMED + key] = value
    for key, names in (("game", settings.games), ("with", settings.options)):
        if key in settings.flagged:
            section[key] = list(names)
    if "illegal_on" in settings.flagged:
        section["illegal_on"] = list(settings.illegal_on)
    if "invariant" in settings.flagged:
        section["invariant"] = [each.value for each in settings.invariants]
    if confirmed_limits or doubtful_limits:
        limits = section.setdefault("limits", tomlkit.table())
        limits.update({name: [tidy(end) for end in span] for name, span in confirmed_limits.items()})
        _add_as_comments(
            limits, {name: [tidy(end) for end in span] for name, span in doubtful_limits.items()}, text
        )
    # They would go to the new URL from now on.
    headers = settings.headers_for(settings.target) if settings.target.kind == "url" else settings.headers
    for name in settings.headers.keys() - headers.keys():
        raise MisdealError(
            f"{path} has the header {name} for another origin: remove it, or give it with --header"
        )
    if headers:
        section.setdefault("headers", tomlkit.table()).update(headers)
    rules = section.setdefault("rules", tomlkit.table())
    rules.update(confirmed)
    _add_as_comments(rules, doubtful, text)
    write_text(
        path, re.sub(rf"{_UNCONFIRMED}(.*)", r"# \1  # seen, but not confirmed", tomlkit.dumps(document))
    )


def _add_as_comments(table: Any, values: Mapping[str, Any], text: str) -> None:
    for name, value in values.items():
        comment = f"{name} = {tomlkit.item(value).as_string()}  # seen, but not confirmed"
        if comment not in text and isinstance(table, tomlkit.items.Table):
            table.add(tomlkit.comment(comment))


def tidy(number: float) -> float:
    return int(number) if math.isfinite(number) and number == int(number) else number
