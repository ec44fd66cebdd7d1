"""The gate as pytest tests. pytest loads this in every project, so it does next to nothing until asked."""

import os
import re
from pathlib import Path

import pytest

from misdeal.errors import MisdealError

_OPTING_IN = re.compile(rb"tool\.misdeal|\bpytest\s*=\s*true")


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("misdeal")
    group.addoption(
        "--misdeal", action="store_true", help="run the misdeal gate, as pytest = true in its config does"
    )
    group.addoption(
        "--misdeal-against",
        metavar="KIND:VALUE",
        help="run the gate, and fail only what is worse than in this old build",
    )
    group.addoption(
        "--misdeal-exact",
        action="store_true",
        help="run the gate, and let no changed answer or named bug pass",
    )


def is_asked_for(config: pytest.Config) -> bool:
    return any(config.getoption(name) for name in ("misdeal", "misdeal_against", "misdeal_exact"))


def pytest_configure(config: pytest.Config) -> None:
    folders = dict.fromkeys((config.invocation_params.dir, config.rootpath))
    asked = is_asked_for(config)
    if not asked and not any(_may_opt_in(each) for folder in folders for each in (folder, *folder.parents)):
        return
    from misdeal.config.loading import load_settings
    from misdeal.config.locating import find_config
    from misdeal.pytest_plugin.gate import Gate

    flags = {name: value for name in ("against", "exact") if (value := config.getoption(f"misdeal_{name}"))}
    try:
        path = next(filter(None, map(find_config, folders)), None)
        settings = load_settings(path, flags) if path else None
        if not asked and not (settings and settings.pytest):
            return
        if path is None or settings is None or settings.target is None:
            raise MisdealError("no config names a target: run misdeal init")
        config.pluginmanager.register(Gate(config, path, settings), "misdeal-gate")
    except MisdealError as error:
        raise pytest.UsageError(f"misdeal: {error}") from None


def _may_opt_in(folder: Path) -> bool:
    """Whether a config may turn the plugin on. A nearly right table counts, so that it is refused aloud."""
    pyproject = folder / "pyproject.toml"
    return os.path.isfile(folder / "misdeal.toml") or (
        os.access(pyproject, os.R_OK)
        and pyproject.is_file()
        and bool(_OPTING_IN.search(pyproject.read_bytes()))
    )
