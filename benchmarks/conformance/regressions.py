"""The project's corpus has one shrunk finding for each confirmed fault."""

from __future__ import annotations

from pathlib import Path

from misdeal.storage import corpus
from misdeal.storage.cases import SavedCase


def saved_for(engine: str, root: Path) -> list[SavedCase]:
    """The regressions that show a fault of `engine`. Engines often fail alike, and then share a file."""
    cases = map(corpus.load_case, sorted((root / corpus.REGRESSIONS).glob("*.json")))
    return [case for case in cases if engine in case.extra.get("faults", ())]
