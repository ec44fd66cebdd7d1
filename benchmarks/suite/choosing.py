"""A smallest case for each fault that the cases so far miss, and then for each bound that they lack."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from misdeal.curation.mistakes import mistakes_in, scope_of
from misdeal.model.question import digest
from misdeal.shrinking.order import size_of
from misdeal.shrinking.reducer import shrink
from misdeal.shrinking.search import Terms
from misdeal.storage.cases import SavedCase
from misdeal_oracles.names import BB_ANTE
from misdeal_oracles.objections import REASONS
from misdeal_oracles.rules import CHOICES, DEFAULT_RULES
from misdeal_oracles.variants import HOLDEM
from misdeal_strategies import Case
from misdeal_strategies.marks import marks_of
from misdeal_strategies.novelty import most_telling
from misdeal_strategies.scope import Scope
from misdeal_strategies.stream import cells_of
from misdeal_strategies.writing import Draft
from showing import SCOPES
from suite.candidates import (
    PLAIN,
    broken_forms,
    known_hands,
    marks_in,
    one_move_on,
    plain_pool,
    pool,
    usable,
    wide_pool,
)
from suite.describing import described
from suite.faults import BY_DECISION, BY_PAYOUT, BY_SETTLEMENT, BY_STATUS, Fault, Way

_SHRINK_CALLS, _WITNESSES = 600, 12


def game_of(case: Case) -> str:
    scope = scope_of(case)
    return BB_ANTE if scope.options else scope.games[0]


class Suite:
    def __init__(self) -> None:
        self.cases: dict[str, list[Case]] = {game: [] for game in SCOPES}
        self._saved: dict[str, SavedCase] = {}

    def add(self, case: Case, made_for: str = "") -> None:
        if (key := digest(case.op, case.request, case.ruling.rules)) not in self._saved:
            self._saved[key] = described(case, made_for)
            self.cases[game_of(case)].append(case)

    def catches(self, fault: Fault, games: Iterable[str]) -> bool:
        cases = (case for game in games for case in self.cases[game])
        return any(fault.shows(case, BY_DECISION) or fault.shows(case, BY_SETTLEMENT) for case in cases)

    def cover(self, fault: Fault, scopes: Sequence[tuple[str, Scope]], *, searches_wide: bool) -> None:
        """In the first scope where it shows: by status if that can be, or else in each kind of answer."""
        known = known_hands().get(fault.name) if fault.kind == "misreading" else None
        for game, scope in scopes:
            if fault.kind == "misreading" and fault.name not in mistakes_in(scope):
                continue
            candidates = [*pool(scope), *usable([Draft(*known[:2])] if known else [], scope)]
            if self._cover_from(candidates, fault, game, scope):
                return
        for game, scope in scopes if searches_wide else ():
            if self._cover_from(wide_pool(scope), fault, game, scope):
                return

    def cover_plainly(self, fault: Fault) -> None:
        """Many parsers lack antes, straddles or large tables, and a run skips the cases that have one."""
        self._cover_from(plain_pool(), fault, HOLDEM.name, PLAIN)

    def _cover_from(self, candidates: list[Case], fault: Fault, game: str, scope: Scope) -> bool:
        cover_by = partial(self._cover_by, candidates, fault, game, scope)
        if cover_by(BY_STATUS):
            return True
        by_decision = cover_by(BY_DECISION)
        return cover_by(BY_PAYOUT) or cover_by(BY_SETTLEMENT) or by_decision

    def _cover_by(self, candidates: list[Case], fault: Fault, game: str, scope: Scope, way: Way) -> bool:
        def shows(case: Case) -> bool:
            return fault.shows(case, way)

        allowed = scope.rules.changes().items()
        own = (
            case
            for case in self.cases[game]
            if case.ruling.rules == DEFAULT_RULES or case.ruling.rules.changes().items() <= allowed
        )
        if any(shows(case) and (not scope.without or scope.admits(*case[1:])) for case in own):
            return True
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
        self.add(
            _smallest(case, scope, shows), "" if fault.kind == "mutant" else f"{fault.kind} {fault.name}"
        )
        return True

    def fill(self, game: str, most: int) -> None:
        """With the weightiest of the generator's marks that no case has.

        An illegal case is never shrunk for a mark, as nothing would keep it wrong in one way only. It is a
        small legal case with one thing broken.
        """
        scope = SCOPES[game][0]
        own = [case for case in self.cases[game] if case.ruling.rules == DEFAULT_RULES]
        forms = set(map(_form_of, own))
        for case in broken_forms() if scope == Scope() else ():
            if _form_of(case) not in forms:
                forms.add(_form_of(case))
                self.add(case)
        seen = {mark for case in own for mark in marks_in(case)}
        onward = usable((draft for case in filter(_is_legal, own) for draft in one_move_on(case)), scope)
        smallest: dict[Hashable, tuple[float, Case]] = {}
        for case in sorted([*onward, *filter(_is_legal, pool(scope))], key=size_of):
            is_wanted = game_of(case) == game and REASONS.get(case.ruling.reason) != "format"
            for mark, weight in marks_in(case).items() if is_wanted else ():
                smallest.setdefault(mark, (weight, case))
        for mark, (_, case) in sorted(smallest.items(), key=lambda pair: (-pair[1][0], repr(pair[0]))):
            if mark not in seen and len(self.cases[game]) < most:
                self.add(case := _smallest(case, scope, _has(mark)) if _is_legal(case) else case)
                seen.update(marks_in(case))

    def in_order(self, game: str, faults: Sequence[Fault]) -> list[SavedCase]:
        """Next comes the one that catches most that is new. Those that need other rules come last."""
        cases = sorted(self.cases[game], key=size_of)
        worth = [_catch_of(case, faults) for case in cases]
        ordered = sorted(
            (cases[place] for place in most_telling(worth)),
            key=lambda case: case.ruling.rules != DEFAULT_RULES,
        )
        return [self._saved[digest(case.op, case.request, case.ruling.rules)] for case in ordered]


def _is_legal(case: Case) -> bool:
    return case.ruling.status == "ok"


def _form_of(case: Case) -> Hashable:
    """A blind in the wrong seat is tried with the cards shown for either reading of it."""
    if case.ruling.reason == "duplicate_seat":
        return case.ruling.message, len(case.request["hand"]["players"])
    if case.ruling.reason not in ("wrong_small_blind", "wrong_big_blind", "wrong_straddle"):
        return case.ruling.message
    hand = case.request["hand"]
    return case.ruling.message, hand["bb_seat"], *("hole_cards" in player for player in hand["players"])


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
