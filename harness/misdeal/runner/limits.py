"""Plain tables at the edges of what a target serves: to find its limits, and to step over them."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from misdeal.checking.examiner import Examiner
from misdeal.checking.prefixes import out_of_turn, spots_of
from misdeal.runner.survey import opening_case
from misdeal_oracles.table import DEEPEST_IN_BIG_BLINDS, Table
from misdeal_strategies import Case
from misdeal_strategies.game_tables import BOMB_ANTES
from misdeal_strategies.games import most_players
from misdeal_strategies.hands import ruled
from misdeal_strategies.limits import Dimension, Limits, Span
from misdeal_strategies.scope import Scope
from misdeal_strategies.seating import plain_table, plainest_table

_LARGEST_BIG_BLIND = 10_000_000
_ROUND = sorted(
    first * 10**zeros for first in (10, 15, 20, 25, 30, 40, 50, 60, 75, 80) for zeros in range(-1, 8)
)
_IN_WORDS: dict[Dimension, str] = {
    "players": "{} players",
    "stack_bb": "a stack of {} BB",
    "big_blind": "a big blind of {}",
    "ante_bb": "an ante of {} BB",
}


class Edge(NamedTuple):
    name: Dimension
    span: Span
    evidence: str
    may_be_a_bug: bool
    """Whether a table beyond it is refused as illegal, and not skipped as unsupported."""


class _Axis(NamedTuple):
    """One thing about a table, in whole steps: players, chips, or small blinds."""

    name: Dimension
    start: int
    ends: tuple[int, int]
    """As far as the generator would go with no limit."""
    served: tuple[int, int]
    """As far as the limits that are known."""
    table: Callable[[int], Table]
    per_step: float

    def measure(self, step: int) -> float:
        return tidy(round(step * self.per_step, 9))


def tidy(number: float) -> float:
    """A whole number without its point."""
    return int(number) if math.isfinite(number) and number == int(number) else number


def _axes(base: Table, limits: Limits) -> Iterator[_Axis]:
    size, blind, stack = len(base.seats), base.big_blind, base.stacks[base.button]

    def table(size: int = size, big_blind: int = blind) -> Table:
        ante = -(-base.ante * big_blind // blind)
        return replace(
            plain_table(size, big_blind, max(1, stack * big_blind // blind), base.variant), ante=ante
        )

    def with_stack(chips: int) -> Table:
        # A seat that is no blind, where there is one: to mishandle a short blind is a bug, and no limit.
        return replace(base, stacks={**base.stacks, base.button if size > 2 else base.bb_seat: chips})

    def with_small_blind(chips: int) -> Table:
        return table(big_blind=2 * chips)

    def with_ante(chips: int) -> Table:
        return replace(base, ante=chips)

    sizes = limits.sizes[0], limits.sizes[-1]
    halves = math.ceil(limits.big_blind[0] / 2), int(min(limits.big_blind[1], 2**62) // 2)
    least_ante, most_ante = (0, 2 * blind) if base.variant.has_blinds else (1, BOMB_ANTES[-1] * blind)
    stacks, antes = (1, DEEPEST_IN_BIG_BLINDS * blind), (least_ante, min(most_ante, stack - blind))
    yield _Axis("players", size, (2, most_players(base.variant)), sizes, table, 1)
    yield _Axis("stack_bb", stack, stacks, limits.stacks(blind), with_stack, 1 / blind)
    yield _Axis("big_blind", blind // 2, (1, _LARGEST_BIG_BLIND // 2), halves, with_small_blind, 2)
    yield _Axis("ante_bb", base.ante, antes, limits.antes(blind), with_ante, 1 / blind)


def steps_outside(scope: Scope) -> Iterator[Case]:
    """For each end of each limit, a legal table just beyond it."""
    for name in scope.games if scope.limits.games else scope.games[:1]:
        yield from _steps_outside(scope.of_game(name))


def _steps_outside(scope: Scope) -> Iterator[Case]:
    for axis in _axes(plainest_table(scope), scope.limits):
        for step in (axis.served[0] - 1, axis.served[1] + 1) if axis.name in scope.limits.ranges else ():
            if step >= axis.ends[0] and not (axis.name == "players" and step > axis.ends[1]):
                case = opening_case(axis.table(step), scope.rules)
                if case.ruling.status == "ok" and scope.limits.breach(case.request) == axis.name:
                    yield case


def discover_limits(examiner: Examiner) -> list[Edge]:
    """Limits beyond those that the examiner knows of, found by bisection from a table that is served."""
    scope = examiner.scope.of_game(examiner.scope.games[0])

    def case_for(table: Table) -> Case | None:
        case = opening_case(table, scope.rules)
        return case if case.ruling.status == "ok" and examiner.may_ask(case) else None

    def status_at(table: Table) -> str:
        return examiner.recall(case).answer.status if (case := case_for(table)) else "ok"

    def is_served(table: Table) -> bool:
        # A crash is a finding, and no limit.
        return status_at(table) not in ("illegal", "unsupported")

    base = next((table for table in _likely_tables(scope) if case_for(table) and is_served(table)), None)
    if base is None:
        return []
    axes = list(_axes(base, scope.limits))
    far = {axis.name: (max(axis.ends[0], axis.served[0]), min(axis.ends[1], axis.served[1])) for axis in axes}
    far["players"] = scope.sizes[0], scope.sizes[-1]
    tables = (axis.table(end) for axis in axes for end in far[axis.name] if end != axis.start)
    examiner.expect(filter(None, map(case_for, tables)))
    edges = []
    for axis in axes:
        span, evidence, is_refused = list(getattr(scope.limits, axis.name)), [], False
        for side, end in enumerate(far[axis.name]):
            if (end - axis.start) * (side - 0.5) > 0 and not is_served(axis.table(end)):
                beyond = (last := _last_served(axis, end, is_served)) + 2 * side - 1
                if axis.name != "players" or not _asks_another_first(examiner, axis.table(beyond)):
                    span[side] = axis.measure(last)
                    served = _IN_WORDS[axis.name].format(span[side])
                    evidence.append(f"served {served}, but not {axis.measure(beyond)}")
                    is_refused |= status_at(axis.table(beyond)) == "illegal"
        if evidence:
            least = max(span[0], 2) if axis.name == "big_blind" else span[0]
            edges.append(Edge(axis.name, (least, span[1]), "it " + ", and ".join(evidence), is_refused))
    return edges


def _asks_another_first(examiner: Examiner, table: Table) -> bool:
    """Whether the target gives the turn to another seat. Then the table is served, in the wrong order."""
    spot = spots_of(opening_case(table, examiner.rules), examiner.rules)[-1]
    others = (ruled(draft, examiner.rules) for _, draft in out_of_turn(spot))
    return any(examiner.recall(other).answer.status == "ok" for other in others)


def with_edges(limits: Limits, edges: list[Edge]) -> Limits:
    return replace(limits, **{edge.name: edge.span for edge in edges})  # type: ignore[arg-type]


def in_words(limits: Limits) -> str:
    said = {name: f"{span[0]:g} to {span[1]:g}" for name, span in limits.ranges.items()}
    said |= {"ante_bb": " or ".join(f"{each:g}" for each in limits.antes_bb)} if limits.antes_bb else {}
    general = ", ".join(f"{name} {values}" for name, values in said.items())
    games = (f"{name}: {in_words(Limits(**dict(own)))}" for name, own in limits.games)
    return "; ".join(filter(None, (general, *games)))


def _likely_tables(scope: Scope) -> Iterator[Table]:
    yield plainest_table(scope)
    for ante, blind, depth, size in product((0, 0.1), (100, 10, 1000), (100, 20, 8), (3, 2, 6)):
        if not ante or blind == 100:
            table = plain_table(size, blind, depth * blind, scope.variant)
            yield replace(table, ante=table.ante or int(ante * blind))


def _last_served(axis: _Axis, refused: int, is_served: Callable[[Table], bool]) -> int:
    """Bisects for the last step that is served. Limits tend to be round, so round values go first."""
    served, direction = axis.start, 1 if refused > axis.start else -1
    rounds = {round(value / axis.per_step) for value in (0.1, 0.2, 0.25, 0.5, *_ROUND)}
    tried_beyond = False
    while abs(refused - served) > 1:
        between = sorted(each for each in rounds if min(served, refused) < each < max(served, refused))
        if between:
            step = between[len(between) // 2]
        else:
            step, tried_beyond = (served + refused) // 2 if tried_beyond else served + direction, True
        served, refused = (step, refused) if is_served(axis.table(step)) else (served, step)
    return served
