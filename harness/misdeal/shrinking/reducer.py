"""The poker-aware reducer: passes over a failing request until none of them helps."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from misdeal.checking.prefixes import reading_rules
from misdeal.shrinking.json_edits import json_edits
from misdeal.shrinking.replaying import AS_IS, drafts_of
from misdeal.shrinking.search import OutOfBudget, Search, Terms
from misdeal.shrinking.sketch import Sketch, sketch_of
from misdeal.shrinking.sketch_edits import PASSES
from misdeal_oracles import Rules, judge
from misdeal_strategies.writing import Case, Draft


class Shrunk(NamedTuple):
    case: Case
    is_least: bool
    """False if the budget ran out first."""


def shrink(
    case: Case,
    still_fails: Callable[[Case], bool],
    terms: Terms,
    on_smaller: Callable[[Case], None] = lambda case: None,
) -> Shrunk:
    """The smallest case that can be reached from a failing one. `on_smaller` hears of each on the way."""
    search = Search(case, still_fails, terms, on_smaller)
    try:
        _to_a_fixed_point(search)
    except OutOfBudget:
        return Shrunk(search.best, is_least=False)
    return Shrunk(search.best, is_least=True)


def _to_a_fixed_point(search: Search) -> None:
    before = None
    while search.best is not before:
        before = search.best
        sketched = _faithful_sketch(search) is not None
        place = 0 if sketched else None
        while place is not None:
            place = search.first_to_improve(_from_pass(place, search.best, search.rules))
        if search.best is before or not sketched:
            while search.first_to_improve(
                (True, each) for each in json_edits(search.best, sketched=sketched)
            ):
                pass


def _from_pass(first: int, case: Case, rules: Rules) -> Iterator[tuple[int, Draft]]:
    """The drafts of all passes from `first` on, as one stream, so that a concurrent service stays busy."""
    sketch, hand = sketch_of(case, rules), judge(case.op, case.request, reading_rules(rules)).hand
    if sketch and hand:
        for place in range(first, len(PASSES)):
            for edited, mode in PASSES[place](sketch, hand):
                yield from ((place, draft) for draft in drafts_of(edited, mode, rules))


def _faithful_sketch(search: Search) -> Sketch | None:
    """The best case as a sketch, unless what makes it fail is lost in the sketching."""
    sketch = sketch_of(search.best, search.rules)
    return sketch if sketch and any(map(search.fails, drafts_of(sketch, AS_IS, search.rules))) else None
