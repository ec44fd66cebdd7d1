"""Where the config is: in the working directory or above it, and not under a name that is nearly right."""

import os
import re
import tomllib
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from misdeal.errors import MisdealError
from misdeal.text.files import read_text

CONFIG_NAME, PYPROJECT = "misdeal.toml", "pyproject.toml"
_TABLE = re.compile(
    r"""^[ \t]*\[+[ \t]*(["']?[\w-]+["']?(?:[ \t]*[.:][ \t]*["']?[\w-]+["']?)?)""", re.MULTILINE
)
_CONFIG_ENDINGS = ("toml", "tml", "toml.txt", "yaml", "yml", "ini", "cfg", "conf")


def section_of(path: Path) -> dict[str, Any] | None:
    """The file's settings. None for a `pyproject.toml` that has none."""
    text = read_text(path)
    section = None
    if path.name != PYPROJECT or "misdeal" in text:
        try:
            data = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            raise MisdealError(f"{path} is not TOML: {error}") from None
        tools = data.get("tool")
        section = tools.get("misdeal") if isinstance(tools, dict) else None
        if section is not None and not isinstance(section, dict):
            raise MisdealError(f"{path}: tool.misdeal must be a table")
        if section is None and path.name != PYPROJECT:
            return data
    for table in _TABLE.findall(text):
        names = re.findall(r"[\w-]+", table)
        ours = _is_like_misdeal(names[0]) or (
            names[0].lower() in ("tool", "tools") and _is_like_misdeal(names[-1])
        )
        if ours and (names != ["tool", "misdeal"] or ":" in table):
            raise MisdealError(
                f"{path} has a table [{table}], which is not read: did you mean [tool.misdeal]?"
            )
    return section


def config_in(folder: Path) -> Path | None:
    for path in (folder / CONFIG_NAME, folder / PYPROJECT):
        if os.path.isfile(path) and section_of(path) is not None:
            return path
    return None


def find_config(start: Path) -> Path | None:
    """The nearest config in `start`, or above it in the same repository."""
    return next(filter(None, map(config_in, _upwards(start))), None)


def refuse_misnamed_config(start: Path) -> None:
    for folder in _upwards(start):
        for name in sorted(os.listdir(folder)) if os.access(folder, os.R_OK) else ():
            stem, _, ending = name.lstrip(".").lower().partition(".")
            misnamed = _is_like_misdeal(stem) and (ending in _CONFIG_ENDINGS or name == ".misdealrc")
            if misnamed and name != CONFIG_NAME:
                raise MisdealError(
                    f"no target was found, and {folder / name} is not read: name it {CONFIG_NAME}, "
                    "or give it with --config"
                )


def _upwards(start: Path) -> list[Path]:
    """`start`, and inside a repository its parents up to the root. They are relative if it is.

    Outside one, a config further up may be anybody's, and it names a command to run.
    """
    folders = [start.resolve(), *start.resolve().parents]
    is_root = (any(os.path.exists(folder / mark) for mark in (".git", ".hg")) for folder in folders)
    depth = next((place for place, found in enumerate(is_root) if found), 0)
    return [each if start.is_absolute() else Path(os.path.relpath(each)) for each in folders[: depth + 1]]


def _is_like_misdeal(name: str) -> bool:
    return len(name) <= len("misdealrc") and SequenceMatcher(None, name.lower(), "misdeal").ratio() > 0.8
