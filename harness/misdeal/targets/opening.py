"""From a target's name to a way of reaching it."""

from __future__ import annotations

import contextlib
import shlex
import sys
from collections.abc import Callable
from typing import Any, cast

from misdeal import serve
from misdeal.config.settings import Settings, TargetSpec
from misdeal.errors import MisdealError
from misdeal.targets.base import Target, Wire
from misdeal.targets.engines import ENGINES
from misdeal.targets.function import InProcessTarget, OracleTarget
from misdeal.targets.process import ProcessTarget
from misdeal_oracles.names import Op
from misdeal_strategies.hands import ruled
from misdeal_strategies.writing import Draft

ENGINE_NAMES = ("pokerkit", "reference", *ENGINES)
# Any interpreter can run it by its path. The working directory goes, lest a user's json.py stand in for ours.
_SERVE = (
    "import sys; sys.path[:] = filter(None, sys.path); "
    "import runpy; runpy.run_path(sys.argv.pop(1), run_name='__main__')"
)


def open_target(spec: TargetSpec, settings: Settings, wire: Wire) -> Target:
    if settings.in_process and spec.kind != "py":
        raise MisdealError("--in-process needs a --py target")
    if spec.kind == "url":
        # httpx takes a while to import, and most targets have no use for it.
        from misdeal.targets.http.target import HttpTarget

        return HttpTarget(spec, settings, wire)
    if spec.kind == "engine":
        return _engine(spec.value, settings, wire)
    if spec.kind == "cmd":
        try:
            return ProcessTarget(shlex.split(spec.value), settings, wire, spec.folder)
        except ValueError as error:
            raise MisdealError(f"--cmd cannot be split into words: {error}") from None
    if not (settings.in_process or spec.function):
        argv = [
            settings.python or sys.executable,
            "-c",
            _SERVE,
            serve.__file__,
            spec.value,
            *settings.illegal_on,
        ]
        return ProcessTarget(argv, settings, wire, spec.folder)
    try:
        return InProcessTarget(serve.adapted(function_of(spec), settings.illegal_on), wire)
    except ImportError as error:
        raise MisdealError(str(error)) from None


def function_of(spec: TargetSpec) -> Callable[..., Any]:
    try:
        with contextlib.chdir(spec.folder or "."):
            return spec.function or serve.load(spec.value)
    except ImportError as error:
        raise MisdealError(str(error)) from None


def features_beyond(spec: TargetSpec | None) -> frozenset[str]:
    """What a target is known not to express, so that no case is wasted on it."""
    if spec is None or (spec.kind, spec.value) == ("engine", "pokerkit"):
        return frozenset({"format", "open"})
    if spec.kind == "engine" and spec.value in ENGINES:
        return ENGINES[spec.value].without
    return frozenset({"settle"} if spec.kind == "url" else ())


def _engine(name: str, settings: Settings, wire: Wire) -> Target:
    rules = settings.rules
    if name == "reference":
        return OracleTarget(
            lambda op, request: ruled(Draft(cast(Op, op), request), rules).ruling.verdict(), wire
        )
    if name == "pokerkit":
        # Importing pokerkit takes a second.
        from misdeal_oracles.pokerkit_adapter import answer

        return OracleTarget(lambda op, request: answer(op, request, rules), wire)
    if name not in ENGINES:
        raise MisdealError(f"unknown engine {name!r}: choose from {', '.join(ENGINE_NAMES)}")
    return ProcessTarget(ENGINES[name].command(), settings, wire)
