"""Holding a strategy to named situations."""

import copy
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice

from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument

from misdeal_strategies.scope import Scope
from misdeal_strategies.situations import situations_of
from misdeal_strategies.situations.names import EVERY_SITUATION
from misdeal_strategies.stream import Mix, Stream
from misdeal_strategies.writing import Case

_TRIES = 4
_MOST_SEARCHED, _MOST_KEPT = 20_000, 100


def known_situations(situation: str | Iterable[str]) -> frozenset[str]:
    names = [situation] if isinstance(situation, str) else list(situation)
    for name in (name for name in names if name not in EVERY_SITUATION):
        close = get_close_matches(str(name), EVERY_SITUATION, n=1, cutoff=0)
        raise InvalidArgument(f"unknown situation {name!r}: did you mean {close[0]!r}? See SITUATIONS")
    return frozenset(names)


def handed_out(case: Case) -> Case:
    """A copy for a user's test, which may well change it: requests share their entries."""
    return case._replace(request={"request_id": "misdeal", **copy.deepcopy(case.request)})


def aimed(
    cases: st.SearchStrategy[Case], scope: Scope, wanted: frozenset[str], kind: tuple[str, ...]
) -> st.SearchStrategy[Case]:
    """`kind` is the op or status, or both, that its cases have."""

    @st.composite
    def aimed_cases(draw: st.DrawFn) -> Case:
        # A filter would starve on a rare situation, so after a few tries a case is taken from a search.
        found = _search(scope, wanted, kind)
        for _ in range(_TRIES):
            if wanted.issubset(situations_of((case := draw(cases)).ruling)):
                return case
        return handed_out(found[draw(st.integers(0, len(found) - 1))])

    return aimed_cases() if wanted else cases


@lru_cache(maxsize=32)
def _search(scope: Scope, wanted: frozenset[str], kind: tuple[str, ...]) -> list[Case]:
    """Cases in the situation, the smallest first, as that is the way Hypothesis shrinks."""
    unwanted = {"illegal", "open"} if "ok" in kind else set()
    mix = Mix.of(scope, without=scope.without | unwanted, settle_chance=0.0 if "decide" in kind else 1.0)
    stream = islice(Stream("aiming", mix), _MOST_SEARCHED)
    fitting = (
        case
        for case, cells in stream
        if wanted.issubset(cells.situations)
        and {case.op, case.ruling.status}.issuperset(kind)
        and isinstance(case.request, dict)
    )
    if not (found := sorted(islice(fitting, _MOST_KEPT), key=lambda case: len(str(case.request)))):
        raise InvalidArgument(f"no such case was found in {' and '.join(map(repr, sorted(wanted)))}")
    return found
