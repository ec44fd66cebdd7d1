"""Cases that add nothing to the rest of the corpus."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from misdeal.curation.coverage import IMPORTED, Coverage, traits_of
from misdeal.curation.listing import folder_of
from misdeal.storage.cases import SavedCase
from misdeal.storage.corpus import REGRESSIONS, case_files, load_case

RULING, REGRESSION = "ruling", "regression"
_PRECEDENCE = (RULING, REGRESSION, IMPORTED)


class Redundant(NamedTuple):
    case: SavedCase
    kind: str
    """`REGRESSION` or `IMPORTED`."""
    why: str


def redundant_cases(root: Path) -> Iterator[Redundant]:
    """All of these can go at once: each is covered by cases that stay. Of two alike, the shorter stays."""
    cases = [(_kind(root, case), case) for case in map(load_case, case_files(root))]
    cases.sort(key=lambda pair: (_PRECEDENCE.index(pair[0]), len(json.dumps(pair[1].request)), pair[1].id))
    coverage = Coverage()
    kept: dict[str, str] = {}
    for kind, case in cases:
        traits = traits_of(case.checked_ruling(), case.rules) + _failures(case)
        if kind != RULING and case.digest in kept:
            yield Redundant(case, kind, f"asks the same as {kept[case.digest]}")
        elif kind != RULING and not coverage.lacking(traits, case.rules):
            yield Redundant(case, kind, "adds no situation")
        else:
            kept.setdefault(case.digest, case.id)
            coverage.add(traits, case.rules)


def _kind(root: Path, case: SavedCase) -> str:
    """Someone who wrote a note on a case meant to keep it."""
    if folder_of(root, case) == REGRESSIONS:
        return REGRESSION
    return IMPORTED if case.extra.get("origin") == IMPORTED and "note" not in case.extra else RULING


def _failures(case: SavedCase) -> list[str]:
    """A ruling in the same situations need not catch the bug that a regression caught."""
    found = case.found
    return [] if found is None else [f"{case.topic}: {found.get('symptom')} in {found.get('target')}"]
