"""Which saved cases a run asks, and in what form."""

import os
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from misdeal.config.settings import Settings
from misdeal.storage import corpus
from misdeal.storage.cases import SavedCase
from misdeal_strategies import Case
from misdeal_strategies.fitting import fitted, written_out
from misdeal_strategies.hands import ruled
from misdeal_strategies.scope import Scope
from misdeal_strategies.writing import Draft

_BUNDLED = corpus.bundled_root()


def is_bundled(saved: SavedCase) -> bool:
    return _is_under(saved, _BUNDLED)


def is_own_regression(saved: SavedCase, settings: Settings) -> bool:
    return _is_under(saved, settings.corpus / corpus.REGRESSIONS) and not is_bundled(saved)


def _is_under(saved: SavedCase, folder: Path) -> bool:
    return saved.path is not None and os.path.abspath(saved.path).startswith(os.path.abspath(folder) + os.sep)


def of_chosen_games(every: Iterable[SavedCase], scope: Scope) -> tuple[list[SavedCase], list[str]]:
    """The saved cases of the run's games, and a note on those of the user's own that are left out."""
    left_out = Counter[str]()
    cases = []
    for saved in every:
        # The suite's files are named after their games, which saves ruling on most of its cases.
        if saved.path and saved.is_of_the_suite and saved.path.stem not in scope.chosen:
            continue
        lacking = scope.not_chosen(saved.request, saved.checked_ruling())
        if not lacking:
            cases.append(saved)
        elif not is_bundled(saved):
            left_out[lacking[0]] += 1
    counts = ", ".join(f"{name} {count:,}" for name, count in left_out.most_common())
    return cases, [f"Saved cases of games that were not chosen were left out: {counts}."] if counts else []


def as_asked(saved: SavedCase, scope: Scope, settings: Settings) -> Case | None:
    """A saved case as this run sends it. None if it does not hold under the run's rules, or fit its scope."""
    own, what = saved.checked_ruling(), saved.symptom and saved.symptom.what
    request = saved.request if saved.needs_its_omissions else written_out(saved.request, scope.rules)
    same = saved.rules == scope.rules and not (saved.needs_its_omissions or saved.is_outdated)
    case = Case(saved.op, request, own) if same else ruled(Draft(saved.op, request), scope.rules)
    # A crash is a finding on an open matter too.
    failed = saved.is_outdated and case.ruling.status == "open" and saved.symptom and saved.symptom.is_failure
    if not (same or saved.holds_under(case.ruling) or case.ruling.reason == "omitted_fields" or failed):
        return None
    if saved.after:
        return case if scope.admits(case.request, case.ruling) else None
    if what == "outside":
        return case if scope.limits.outside == "reject" and scope.limits.breach(request) else None
    return fitted(case, scope) if what != "invariant" or settings.invariants else None
