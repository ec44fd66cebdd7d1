"""The four kinds of run, as the command line, the Python API and the pytest plugin all start them."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from dataclasses import replace

from misdeal import corpus
from misdeal.batches import Generated
from misdeal.errors import MisdealError
from misdeal.results import Report
from misdeal.run import Observer, Run
from misdeal.settings import DEFAULT_SECONDS, Settings
from misdeal.sweeping import Swept, statement
from misdeal_oracles import judge
from misdeal_strategies.features import features_of
from misdeal_strategies.stream import Mix
from misdeal_strategies.sweep import Bounds
from misdeal_strategies.writing import Draft

_SHRINK_SECONDS = 15.0


def ready_to_fuzz(settings: Settings) -> Settings:
    """With a seed and a budget. A run of so many cases shrinks by calls alone, so that it can be repeated."""
    seconds = settings.time or (None if settings.cases else DEFAULT_SECONDS)
    return replace(
        settings,
        seed=secrets.randbelow(10**9) if settings.seed is None else settings.seed,
        time=seconds,
        shrink_time=settings.shrink_time or (_SHRINK_SECONDS if seconds else None),
    )


def generated(settings: Settings, mix: Mix) -> Generated:
    """A service, a poker engine and the second oracle are slow, so they get only the most telling cases."""
    assert settings.seed is not None
    target = settings.target
    quick = target is not None and (target.kind in ("cmd", "py") or target.value == "reference")
    return Generated(settings.seed, mix, settings.cases, thrifty=not quick)


def fuzz(settings: Settings, observer: Observer | None = None, *, saves: bool = True) -> Report:
    settings = ready_to_fuzz(settings)
    saved = corpus.load_all(settings.corpus) if settings.replay else []
    # A corpus that contradicts the reference is refused before a target is started or a report begun.
    for case in saved:
        case.checked_ruling()
    with Run("fuzz", settings, observer, saves=saves) as run:
        run.replay_and_group(saved)
        run.work_through(generated(settings, run.mix), settings.time)
    return run.report


def replay(settings: Settings, names: Sequence[str] = (), observer: Observer | None = None) -> Report:
    _require_target(settings, "replay")
    saved = corpus.select(settings.corpus, names) if names else corpus.load_all(settings.corpus)
    with Run("replay", settings, observer, saves=False) as run:
        run.replay(saved)
    for case in saved if names else ():
        if run.report.saved.get(case.id) == "skipped" and case.rules != settings.rules:
            flags = " ".join(f"--rule {name}={value}" for name, value in case.rules.changes().items())
            run.report.notes.append(f"{case.id} was saved under {flags or 'the default rules'}.")
    return run.report


def sweep(settings: Settings, bounds: Bounds, observer: Observer | None = None) -> Report:
    complete = False
    with Run("sweep", settings, observer) as run:
        complete = run.work_through(Swept(bounds, run.mix), None)
    if not run.report.problem or not complete:
        run.report.notes.append(statement(bounds, run.mix, run.report, complete=complete))
    return run.report


def shrink(settings: Settings, drafts: Sequence[Draft], observer: Observer | None = None) -> Report:
    _require_target(settings, "shrink")
    # A request that was handed in may keep what it has.
    without = settings.without
    for op, request in drafts if without else ():
        without -= features_of(request, judge(op, request, settings.rules))
    with Run("shrink", replace(settings, baseline=None, without=without), observer) as run:
        run.shrink(drafts)
    return run.report


def _require_target(settings: Settings, command: str) -> None:
    if settings.target is None:
        raise MisdealError(
            f"{command} needs a target: give --cmd, --py, --url or --engine, or run misdeal init"
        )
