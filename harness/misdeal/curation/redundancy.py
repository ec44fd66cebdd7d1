"""Cases that add nothing to the rest of the corpus."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from misdeal.curation.coverage import IMPORTED, Coverage, traits_of
from misdeal.curation.listing import folder_of
from misdeal.curation.mistakes import catches, mistakes_in, scope_of
from misdeal.storage.cases import SavedCase
from misdeal.storage.corpus import REGRESSIONS, case_files, load_case
from misdeal_oracles import Rules
from misdeal_strategies.fitting import written_out
from misdeal_strategies.hands import ruled
from misdeal_strategies.scope import Scope
from misdeal_strategies.writing import Draft

RULING, REGRESSION = "ruling", "regression"
_PRECEDENCE = (RULING, REGRESSION, IMPORTED)


class Redundant(NamedTuple):
    case: SavedCase
    kind: str
    """`REGRESSION` or `IMPORTED`."""
    why: str


class _Catches:
    """The mistakes that the cases so far catch: for each game and set of rules, by status or by a value."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._missed: dict[tuple[Scope, bool], list[str]] = {}

    def add(self, saved: SavedCase) -> bool:
        """Whether it catches any more, under its own rules or, if it holds there, under the run's."""
        is_new = False
        for rules in {saved.rules, self._rules}:
            case = ruled(Draft(saved.op, written_out(saved.request, rules)), rules)
            for status_only in (True, False) if saved.holds_under(case.ruling) else ():
                key = scope_of(case), status_only
                missed = self._missed[key] if key in self._missed else mistakes_in(key[0])
                self._missed[key] = [
                    name for name in missed if not catches(case, name, status_only=status_only)
                ]
                is_new |= len(self._missed[key]) < len(missed)
        return is_new


def redundant_cases(root: Path, rules: Rules) -> Iterator[Redundant]:
    """Cases that can all go at once, as each is covered by some that stay. Of two alike, the longer goes."""
    cases = [(_kind(root, case), case) for case in map(load_case, case_files(root))]
    cases.sort(key=lambda pair: (_PRECEDENCE.index(pair[0]), len(json.dumps(pair[1].request)), pair[1].id))
    coverage, caught = Coverage(), _Catches(rules)
    kept: dict[str, str] = {}
    for kind, case in cases:
        traits = traits_of(case.checked_ruling(), case.rules) + _failures(case)
        if kind != RULING and case.digest in kept:
            yield Redundant(case, kind, f"asks the same as {kept[case.digest]}")
        elif not caught.add(case) and kind != RULING and not coverage.lacking(traits, case.rules):
            yield Redundant(case, kind, "adds no situation and catches no more mistakes")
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
