"""The gate as Python functions. They read the same config as the command line, and arguments win."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from misdeal import runs
from misdeal.config import load_settings
from misdeal.errors import MisdealError
from misdeal.results import Report
from misdeal.settings import Settings

Parser = Callable[[str, Any], Mapping[str, Any]]


def fuzz(
    *,
    cmd: str | None = None,
    py: str | Parser | None = None,
    url: str | None = None,
    engine: str | None = None,
    config: str | Path | None = None,
    rules: Mapping[str, str] | None = None,
    corpus: str | Path | None = None,
    baseline: str | Path | None = None,
    timeout: float | None = None,
    seed: int | None = None,
    cases: int | None = None,
    time: float | None = None,
    workers: int | None = None,
    shard: str | None = None,
    without: Iterable[str] | None = None,
    max_findings: int | None = None,
    replay: bool | None = None,
) -> Report:
    """Do what `misdeal fuzz` does, without printing. Check `exit_code`: no findings is not always a pass.

    A function given as `py` is called in this process, with no timeout. Raises `MisdealError` if the run
    cannot start.
    """
    target = {"cmd": cmd, "py": py, "url": url, "engine": engine, "timeout": timeout}
    budget = {"seed": seed, "cases": cases, "time": time, "workers": workers, "shard": shard}
    features = without if without is None or isinstance(without, str) else list(without)
    scope = {"without": features, "max_findings": max_findings, "replay": replay}
    return runs.fuzz(
        _settings(config, rules=rules, corpus=corpus, baseline=baseline, **target, **budget, **scope)
    )


def replay(
    *cases: str | Path,
    cmd: str | None = None,
    py: str | Parser | None = None,
    url: str | None = None,
    engine: str | None = None,
    config: str | Path | None = None,
    rules: Mapping[str, str] | None = None,
    corpus: str | Path | None = None,
    baseline: str | Path | None = None,
    timeout: float | None = None,
) -> Report:
    """Do what `misdeal replay` does, without printing. `cases` are ids or files; none means all."""
    target = {"cmd": cmd, "py": py, "url": url, "engine": engine, "timeout": timeout}
    settings = _settings(config, rules=rules, corpus=corpus, baseline=baseline, **target)
    return runs.replay(settings, [str(case) for case in cases])


def _settings(config: str | Path | None, **arguments: Any) -> Settings:
    function = arguments["py"] if callable(arguments["py"]) else None
    if function:
        arguments["py"] = (
            f"{function.__module__}:{getattr(function, '__qualname__', type(function).__name__)}"
        )
    given = {name: value for name, value in arguments.items() if value is not None}
    settings = load_settings(None if config is None else Path(config), given)
    if function is None or settings.target is None:
        return settings
    if given.get("workers", 1) > 1:
        raise MisdealError("a function runs on one worker: name it as 'MODULE:FUNCTION' to use more")
    return replace(settings, workers=1, target=replace(settings.target, function=function))
