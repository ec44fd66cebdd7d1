"""A smallest case for each fault that the cases so far miss, and then for each bound that they lack."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import islice

from misdeal.curation.mistakes import scope_of
from misdeal.model.question import digest
from misdeal.shrinking.order import size_of
from misdeal.shrinking.reducer import shrink
from misdeal.shrinking.search import Terms
from misdeal.storage.cases import SavedCase
from misdeal_oracles.names import BB_ANTE
from misdeal_oracles.objections import REASONS
from misdeal_oracles.rules import CHOICES, DEFAULT_RULES
from misdeal_strategies import Case
from misdeal_strategies.marks import marks_of
from misdeal_strategies.novelty import most_telling
from misdeal_strategies.scope import Scope
from misdeal_strategies.stream import cells_of
from misdeal_strategies.writing import Draft
from showing import SCOPES
from suite.candidates import broken_forms, known_hands, one_move_on, pool, usable
from suite.describing import described
from suite.faults import BY_DECISION, BY_PAYOUT, BY_SETTLEMENT, BY_STATUS, Fault, Way

_SHRINK_CALLS, _WITNESSES = 600, 25


def game_of(case: Case) -> str:
    scope = scope_of(case)
    return BB_ANTE if scope.options else scope.games[0]


class Suite:
    def __init__(self, kept: Iterable[SavedCase] = ()) -> None:
        self.cases: dict[str, list[Case]] = {game: [] for game in SCOPES}
        self.saved: dict[str, SavedCase] = {}
        for saved in kept:
            self.saved[saved.digest] = saved
            case = Case(saved.op, saved.request, saved.checked_ruling())
            self.cases[game_of(case)].append(case)

    def add(self, case: Case, fault: Fault | None = None) -> None:
        if (key := digest(case.op, case.request, case.ruling.rules)) not in self.saved:
            self.saved[key] = described(case, fault)
            self.cases[game_of(case)].append(case)

    def catches(self, fault: Fault, games: Iterable[str]) -> bool:
        cases = (case for game in games for case in self.cases[game])
        return any(fault.shows(case, BY_DECISION) or fault.shows(case, BY_SETTLEMENT) for case in cases)

    def cover(self, fault: Fault, scopes: Iterable[tuple[str, Scope]]) -> bool:
        """In the first scope where it shows: by status if that can be, or else in each kind of answer."""
        for game, scope in scopes:
            if self._cover_by(BY_STATUS, fault, game, scope):
                return True
            found = [self._cover_by(way, fault, game, scope) for way in (BY_DECISION, BY_PAYOUT)]
            if found[1] or self._cover_by(BY_SETTLEMENT, fault, game, scope) or found[0]:
                return True
        return False

    def _cover_by(self, way: Way, fault: Fault, game: str, scope: Scope) -> bool:
        def shows(case: Case) -> bool:
            return fault.shows(case, way)

        allowed = scope.rules.changes().items()
        if any(case.ruling.rules.changes().items() <= allowed and shows(case) for case in self.cases[game]):
            return True
        known = known_hands().get(fault.name) if fault.kind == "misreading" else None
        candidates = [*pool(scope), *usable([Draft(*known[:2])] if known else [], scope)]
        if (case := next(filter(shows, candidates), None)) is None:
            return False
        if way == BY_DECISION:
            # A value that is wrong here may well be a wrong status one move on.
            witnesses = (each for each in filter(shows, candidates) if each.ruling.status == "ok")
            onward = usable(
                (draft for each in islice(witnesses, _WITNESSES) for draft in one_move_on(each)), scope
            )
            if by_status := next((each for each in onward if fault.shows(each, BY_STATUS)), None):
                case, way = by_status, BY_STATUS
        self.add(_smallest(case, scope, shows), fault)
        return True

    def fill(self, game: str, most: int) -> None:
        """With the weightiest of the generator's marks that no case has.

        An illegal case is never shrunk for a mark, as nothing would keep it wrong in one way only.
        """
        scope = SCOPES[game][0]
        own = [case for case in self.cases[game] if case.ruling.rules == DEFAULT_RULES]
        seen = {mark for case in own for mark in _marks(case)}
        if scope == Scope():
            messages = {case.ruling.message for case in own}
            for case in broken_forms():
                if case.ruling.message not in messages or case.ruling.reason.startswith("wrong_"):
                    self.add(case)
                    messages.add(case.ruling.message)
        onward = usable(
            (draft for case in own if case.ruling.status == "ok" for draft in one_move_on(case)), scope
        )
        smallest: dict[Hashable, tuple[float, Case]] = {}
        for case in sorted([*onward, *pool(scope)], key=size_of):
            is_done = scope == Scope() and REASONS.get(case.ruling.reason) == "format"
            for mark, weight in {} if is_done or game_of(case) != game else _marks(case).items():
                smallest.setdefault(mark, (weight, case))
        for mark, (_, case) in sorted(smallest.items(), key=lambda pair: (-pair[1][0], repr(pair[0]))):
            if mark not in seen and len(self.cases[game]) < most:
                is_legal = case.ruling.status == "ok"
                self.add(case := _smallest(case, scope, _has(mark)) if is_legal else case)
                seen.update(_marks(case))

    def in_order(self, game: str, faults: Sequence[Fault]) -> list[SavedCase]:
        """Next comes the one that catches most that is new. Those that need other rules come last."""
        cases = sorted(self.cases[game], key=size_of)
        worth = [_catch_of(case, faults) for case in cases]
        ordered = sorted(
            (cases[place] for place in most_telling(worth)),
            key=lambda case: case.ruling.rules != DEFAULT_RULES,
        )
        return [self.saved[digest(case.op, case.request, case.ruling.rules)] for case in ordered]


def _marks(case: Case) -> dict[Hashable, float]:
    """Each at the greater of its weights, for full verdicts and for a status alone."""
    cells = cells_of(case)
    full, bare = (marks_of(case, cells, fields) for fields in (["min_raise_to"], ()))
    return {mark: max(weight, bare[mark]) for mark, weight in full.items()}


def _has(mark: Hashable) -> Callable[[Case], bool]:
    return lambda case: mark in marks_of(case, cells_of(case), ())


def _catch_of(case: Case, faults: Sequence[Fault]) -> dict[Hashable, float]:
    caught = [each for each in faults if each.shows(case, BY_DECISION) or each.shows(case, BY_SETTLEMENT)]
    by_status = [each for each in caught if each.shows(case, BY_STATUS)]
    return {(each.kind, each.name, kind is caught): 1 for kind in (caught, by_status) for each in kind}


def _smallest(case: Case, scope: Scope, holds: Callable[[Case], bool]) -> Case:
    """With the fewest rules changed, so that it holds for the most teams."""
    before = None
    while before is None or before != scope.rules:
        before = scope.rules
        case = shrink(case, holds, Terms(scope=scope, calls=_SHRINK_CALLS)).case
        for name in scope.rules.changes():
            plainer = replace(scope, rules=scope.rules.updated({name: CHOICES[name][0]}))
            for other in filter(holds, usable([Draft(*case[:2])], plainer)):
                case, scope = other, plainer
    return case
