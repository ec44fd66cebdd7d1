"""The target, started and surveyed, with the gate that judges its answers."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from misdeal.checking.examiner import Examiner, open_examiner, open_old_build
from misdeal.config.settings import Settings
from misdeal.errors import owing
from misdeal.gate.old_build import OldBuild
from misdeal.gate.precedents import Gate
from misdeal.runner.plan import Plan
from misdeal.runner.survey import Survey, survey
from misdeal.storage.baseline import Baseline
from misdeal.targets.old_builds import old_build_ready
from misdeal.targets.opening import features_beyond
from misdeal_strategies.stream import Mix


class Bench(NamedTuple):
    settings: Settings
    """With the old build as it is run."""
    gate: Gate
    survey: Survey


@contextmanager
def open_gate(settings: Settings, baseline: Baseline) -> Iterator[Gate]:
    """Opens a target and any old build, with a gate over them. Each worker has its own."""
    with ExitStack() as targets:
        examiner, old = open_examiner(settings), None
        targets.callback(examiner.target.close)
        if settings.against:
            old = OldBuild(open_old_build(settings, examiner.meter), settings.timeout)
            targets.callback(old.examiner.target.close)
        yield Gate(examiner, settings, baseline, old)


@contextmanager
def open_bench(plan: Plan) -> Iterator[Bench]:
    """Opens the gate and surveys both builds. Raises `MisdealError` if either does not work."""
    with old_build_ready(plan.settings) as settings, open_gate(settings, plan.baseline) as gate:
        if settings.time:
            end_by(gate, time.monotonic() + settings.time)
        found = Survey(Mix.of(settings.scope, without=settings.without | features_beyond(settings.target)))
        with owing("the requests that every run starts with"):
            # Under a debugger, the first stop should be in the case that was asked for.
            is_debugged = settings.in_process and plan.command != "fuzz"
            if settings.target and settings.target.kind != "log" and not is_debugged:
                found = survey(gate.examiner, settings)
            if gate.old_build:
                survey(gate.old_build.examiner, settings, is_old_build=True)
        yield Bench(settings, gate, found)


def examiners_of(gate: Gate) -> list[Examiner]:
    return [gate.examiner, gate.old_build.examiner] if gate.old_build else [gate.examiner]


def end_by(gate: Gate, deadline: float) -> None:
    for examiner in examiners_of(gate):
        examiner.target.wire.deadline = deadline
