"""Keeps one shrunk finding for each confirmed fault in the project's corpus."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from conformance.survey import Survey
from misdeal.storage import corpus
from misdeal.storage.cases import SavedCase
from misdeal.targets.engines import ENGINES


def saved_for(engine: str, root: Path) -> list[SavedCase]:
    """The regressions that show a fault of `engine`. Engines often fail alike, and then share a file."""
    cases = map(corpus.load_case, sorted((root / corpus.REGRESSIONS).glob("*.json")))
    return [case for case in cases if engine in case.extra.get("faults", ())]


def save(surveys: Sequence[Survey], root: Path) -> None:
    """Replace the engines' regressions with the smallest finding of each fault."""
    chosen: dict[str, SavedCase] = {}
    for survey in surveys:
        for fault, findings in survey.found.items():
            if findings:
                case = _portable(corpus.load_case(Path(findings[0].file)), survey.engine)
                chosen.setdefault(case.digest, case).extra["faults"][survey.engine] = fault.name
    for path in {case.path for engine in ENGINES for case in saved_for(engine, root) if case.path}:
        path.unlink()
    for case in chosen.values():
        corpus.write_case(root / corpus.REGRESSIONS / f"{case.id}.json", case)


def _portable(case: SavedCase, engine: str) -> SavedCase:
    """A `--cmd` target and a stack trace name paths that mean nothing on another machine."""
    found = {key: value for key, value in case.extra["found"].items() if key != "stderr"}
    found["target"] = f"--engine {engine}"
    return replace(case, extra={**case.extra, "found": found, "faults": {}})
