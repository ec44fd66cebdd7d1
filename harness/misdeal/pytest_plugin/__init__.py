"""The gate as pytest tests. pytest loads this in every project, so it does next to nothing until asked."""

from __future__ import annotations

from pathlib import Path

import pytest

from misdeal.errors import MisdealError


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("misdeal").addoption(
        "--misdeal", action="store_true", help="run the misdeal gate, as pytest = true in its config does"
    )


def pytest_configure(config: pytest.Config) -> None:
    folders = dict.fromkeys((config.invocation_params.dir, config.rootpath))
    asked = config.getoption("misdeal")
    if not asked and not any(_may_opt_in(folder) for folder in folders):
        return
    from misdeal.config import find_config, load_settings
    from misdeal.pytest_plugin.gate import Gate

    try:
        path = next(filter(None, map(find_config, folders)), None)
        settings = load_settings(path, {}) if path else None
        if not asked and not (settings and settings.pytest):
            return
        if path is None or settings is None or settings.target is None:
            raise MisdealError("no config names a target: run misdeal init")
        config.pluginmanager.register(Gate(config, path, settings), "misdeal-gate")
    except MisdealError as error:
        raise pytest.UsageError(f"misdeal: {error}") from None


def _may_opt_in(folder: Path) -> bool:
    pyproject = folder / "pyproject.toml"
    return (folder / "misdeal.toml").is_file() or (
        pyproject.is_file() and b"tool.misdeal" in pyproject.read_bytes()
    )
