"""From a target's name to a way of reaching it."""

from __future__ import annotations

import contextlib
import shlex
import sys

from misdeal import serve
from misdeal.config.settings import Settings, TargetSpec
from misdeal.errors import MisdealError
from misdeal.targets.base import Target
from misdeal.targets.engines import ENGINES
from misdeal.targets.function import InProcessTarget, OracleTarget
from misdeal.targets.process import ProcessTarget
from misdeal_oracles import Rules, judge

ENGINE_NAMES = ("pokerkit", "reference", *ENGINES)


def open_target(spec: TargetSpec, settings: Settings) -> Target:
    if settings.in_process and spec.kind != "py":
        raise MisdealError("--in-process needs a --py target")
    if spec.function:
        return InProcessTarget(spec.function)
    if spec.kind == "url":
        # httpx takes a while to import, and most targets have no use for it.
        from misdeal.targets.http import HttpTarget

        return HttpTarget(spec.value, settings)
    if spec.kind == "engine":
        return _engine(spec.value, settings.rules, settings.timeout)
    if spec.kind == "cmd":
        try:
            return ProcessTarget(shlex.split(spec.value), settings.timeout, spec.folder)
        except ValueError as error:
            raise MisdealError(f"--cmd cannot be split into words: {error}") from None
    if not settings.in_process:
        # -P keeps a user's own json.py or misdeal/ from being imported in place of ours.
        argv = [sys.executable, "-P", "-m", "misdeal.serve", spec.value]
        return ProcessTarget(argv, settings.timeout, spec.folder)
    try:
        with contextlib.chdir(spec.folder or "."):
            return InProcessTarget(serve.load(spec.value))
    except ImportError as error:
        raise MisdealError(str(error)) from None


def features_beyond(spec: TargetSpec | None) -> frozenset[str]:
    """What a target is known not to express, so that no case is wasted on it."""
    if spec is None or (spec.kind, spec.value) == ("engine", "pokerkit"):
        return frozenset({"format", "open"})
    if spec.kind == "engine" and spec.value in ENGINES:
        return ENGINES[spec.value].without
    return frozenset({"settle"} if spec.kind == "url" else ())


def _engine(name: str, rules: Rules, timeout: float) -> Target:
    if name == "reference":
        return OracleTarget(lambda op, request: judge(op, request, rules).verdict())
    if name == "pokerkit":
        # Importing pokerkit takes a second.
        from misdeal_oracles.pokerkit_adapter import answer

        return OracleTarget(lambda op, request: answer(op, request, rules))
    if name not in ENGINES:
        raise MisdealError(f"unknown engine {name!r}: choose from {', '.join(ENGINE_NAMES)}")
    return ProcessTarget(ENGINES[name].command(), timeout)
