"""The unit of work: a fixed run of cases that depends only on its number, and what came of it."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Protocol

from misdeal.causes import Cause, cause_of
from misdeal.examining import Examiner, OracleExaminer, Outcome
from misdeal.targets.base import to_bytes
from misdeal_oracles.comparing import Difference
from misdeal_oracles.replies import is_given
from misdeal_oracles.verdicts import FIELDS, Verdict
from misdeal_strategies import Case
from misdeal_strategies.stream import Cell, Mix, Stream
from misdeal_strategies.writing import Draft

BATCH_SIZE = 250
_THRIFTY_BATCHES = 16
_OVERTIME = 1.0


class Source(Protocol):
    def batch(self, number: int) -> Iterable[tuple[Case, list[Cell]]]:
        """The same cases for the same number, whoever asks. Empty once the source has run out."""


@dataclass(frozen=True)
class Generated:
    seed: int
    mix: Mix
    cases: int | None
    thrifty: bool = True
    """Whether a request costs the target so much that only the most telling are worth sending."""

    def batch(self, number: int) -> Iterable[tuple[Case, list[Cell]]]:
        left = BATCH_SIZE if self.cases is None else self.cases - number * BATCH_SIZE
        # A target that gets this far is quick, and playing hands has become the larger cost.
        mix = (
            self.mix if self.thrifty or number < _THRIFTY_BATCHES else replace(self.mix, every_decision=True)
        )
        return islice(Stream(f"{self.seed}/{number}", mix), max(0, min(BATCH_SIZE, left)))


@dataclass
class Mismatch:
    """The shortest of `count` cases that went wrong in the same way, amid the same traits."""

    cause: Cause
    draft: Draft
    verdict: Verdict
    difference: Difference
    length: int
    count: int = 1


@dataclass
class Tally:
    cases: int = 0
    skipped: int = 0
    legal_answered: int = 0
    second_opinions: int = 0
    ran_dry: bool = False
    """Whether the source had nothing left for this batch."""
    compared: set[str] = field(default_factory=set)
    coverage: Counter[Cell] = field(default_factory=Counter)
    mismatches: dict[Cause, Mismatch] = field(default_factory=dict)
    disputes: dict[Cause, Mismatch] = field(default_factory=dict)
    _shapes: set[tuple[str, ...]] = field(default_factory=set)

    def record(self, outcome: Outcome, cells: Iterable[Cell]) -> None:
        case, verdict, found = outcome
        self.cases += 1
        status = verdict.get("status")
        if status == "unsupported":
            self.skipped += 1
            return
        self.coverage.update(cells)
        if case.ruling.status == "ok":
            self.legal_answered += 1
            if (shape := (case.op, *verdict)) not in self._shapes:
                self._shapes.add(shape)
                given = [name for name in FIELDS[case.op] if status == "ok" and is_given(verdict, name)]
                self.compared.update(f"{case.op}.{name}" for name in ("status", *given))
        if found:
            collect(self.mismatches, outcome)


def collect(mismatches: dict[Cause, Mismatch], outcome: Outcome) -> None:
    case, length = outcome.case, len(to_bytes(outcome.case.request))
    for difference in outcome.differences:
        cause = cause_of(case, difference.symptom)
        mismatch = Mismatch(cause, Draft(case.op, case.request), outcome.verdict, difference, length)
        if (earlier := mismatches.get(cause)) is not None:
            mismatch = mismatch if length < earlier.length else earlier
            mismatch.count = earlier.count + 1
        mismatches[cause] = mismatch


def mismatches_in(outcome: Outcome) -> list[Mismatch]:
    found: dict[Cause, Mismatch] = {}
    collect(found, outcome)
    return list(found.values())


class BatchRunner:
    def __init__(self, examiner: Examiner, source: Source, pokerkit_share: float) -> None:
        self._examiner, self._source, self._share = examiner, source, pokerkit_share
        self._second_oracle = OracleExaminer(examiner.rules)

    def run(
        self, number: int, tally: Tally, seconds: float | None, tick: Callable[[], None] = lambda: None
    ) -> None:
        """Fills `tally` as it goes, so that an interrupted batch loses nothing."""
        deadline = float("inf") if seconds is None else time.monotonic() + seconds
        cells: dict[int, list[Cell]] = {}

        def cases() -> Iterator[Case]:
            tally.ran_dry = True
            for case, its_cells in self._source.batch(number):
                tally.ran_dry = False
                if time.monotonic() > deadline:
                    return
                cells[id(case)] = its_cells
                yield case

        with closing(self._examiner.examine_all(cases())) as outcomes:
            for place, outcome in enumerate(outcomes, start=number * BATCH_SIZE):
                tally.record(outcome, cells.pop(id(outcome.case)))
                if int((place + 1) * self._share) > int(place * self._share):
                    self._ask_pokerkit(outcome.case, tally)
                tick()
                if outcome.differences and time.monotonic() > deadline + _OVERTIME:
                    break

    def _ask_pokerkit(self, case: Case, tally: Tally) -> None:
        opinion = self._second_oracle.examine(case)
        tally.second_opinions += not opinion.skipped
        if any(difference.what == "dispute" for difference in opinion.differences):
            collect(tally.disputes, opinion)
