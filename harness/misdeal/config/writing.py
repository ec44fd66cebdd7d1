"""Writing what `misdeal init` learned into a config file, leaving the rest of the file as it was."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import InlineTable

from misdeal.config.locating import PYPROJECT
from misdeal.config.settings import PLACEHOLDER, TARGET_KINDS, Settings
from misdeal.errors import MisdealError
from misdeal.text.files import read_text, write_text

_UNCONFIRMED = "misdeal-unconfirmed-"


@dataclass
class Learned:
    """Settings that `init` worked out, by their place in the file."""

    keys: dict[str, str] = field(default_factory=dict)
    limits: dict[str, list[float]] = field(default_factory=dict)
    rules: dict[str, str] = field(default_factory=dict)


def refuse_secrets(settings: Settings) -> None:
    """Raises if a credential is written out, and not a variable, since a config file gets committed."""
    assert settings.target
    if settings.target.kind == "url" and not settings.target.from_config:
        if settings.target.value != settings.target.shown_value():
            raise MisdealError(
                "the URL may hold a credential: write that part as ${VARIABLE}, in single quotes"
            )
        for name, value in settings.headers.items():
            if not PLACEHOLDER.search(value):
                raise MisdealError(f"give the header {name} as '{name}: ${{VARIABLE}}', in single quotes")


def write_config(path: Path, settings: Settings, confirmed: Learned, doubtful: Learned) -> None:
    """Writes the config. What nobody confirmed is written as a comment, so that it changes nothing."""
    assert settings.target
    text = read_text(path) if path.exists() else ""
    try:
        document = tomlkit.parse(text)
    except TOMLKitError as error:
        raise MisdealError(f"{path} is not TOML: {error}") from None
    section: Any = document
    if path.name == PYPROJECT or "misdeal" in document.get("tool", {}):
        section = document.setdefault("tool", tomlkit.table(True)).setdefault("misdeal", tomlkit.table())
    # They would go to the new URL from now on.
    headers = settings.headers_for(settings.target) if settings.target.kind == "url" else settings.headers
    for name in settings.headers.keys() - headers.keys():
        raise MisdealError(
            f"{path} has the header {name} for another origin: remove it, or give it with --header"
        )

    def add_as_comments(table: Any, values: Mapping[str, Any]) -> None:
        # tomlkit would put a comment last, inside some later table. A key goes where it belongs.
        for key, value in values.items() if not isinstance(table, InlineTable) else ():
            if f"{key} = {tomlkit.item(value).as_string()}  # seen" not in text:
                table[_UNCONFIRMED + key] = value

    for kind in set(TARGET_KINDS) - {settings.target.kind}:
        section.pop(kind, None)
    flags = _flags_as_keys(settings, path.parent)
    if "max_requests" in section:
        # A cap on the probes must not cut the budget of every later run.
        flags.pop("max_requests", None)
    section.update({settings.target.kind: settings.target.value, **flags})
    add_as_comments(section, doubtful.keys)
    if confirmed.limits or doubtful.limits:
        section.setdefault("limits", tomlkit.table()).update(confirmed.limits)
        add_as_comments(section["limits"], doubtful.limits)
    if headers:
        section.setdefault("headers", tomlkit.table()).update(headers)
    section.setdefault("rules", tomlkit.table()).update({**settings.rule_flags, **confirmed.rules})
    add_as_comments(section["rules"], doubtful.rules)
    marked = re.compile(rf"^(.*?){_UNCONFIRMED}(.*)", re.MULTILINE)
    write_text(path, marked.sub(r"# \1\2  # seen, but not confirmed", tomlkit.dumps(document)))


def _flags_as_keys(settings: Settings, folder: Path) -> dict[str, Any]:
    """The flags that describe the target, as a config in `folder` has them."""
    numbers = ("timeout", "rate", "concurrency", "wait", "max_requests")
    keys = {
        key: getattr(settings, key) for key in numbers if getattr(settings, key) != getattr(Settings, key)
    }
    for key in ("ca_cert", "client_cert", "client_key", "python"):
        if file := getattr(settings, key):
            is_on_the_path = key == "python" and os.sep not in file
            keys[key] = str(file) if os.path.isabs(file) or is_on_the_path else os.path.relpath(file, folder)
    adapter = settings.adapter.value if settings.adapter else ""
    keys |= {
        "notation": settings.notation,
        "adapter": os.path.relpath(adapter, folder) if adapter.endswith(".py") else adapter,
        "game": list(settings.games),
        "with": list(settings.options),
        "illegal_on": list(settings.illegal_on),
        "invariant": [each.value for each in settings.invariants],
    }
    return {key: value for key, value in keys.items() if key in settings.flagged}
