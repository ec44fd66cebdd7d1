"""The unit of work: a fixed run of cases that depends only on its number, and what came of it."""

from __future__ import annotations

import math
import time
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from misdeal.checking.examiner import Examiner, OracleExaminer
from misdeal.checking.mismatches import collect, mismatches_in
from misdeal.checking.tested import Tested
from misdeal.errors import MisdealError, OutOfRequests
from misdeal.gate.excuses import Excuse, Gate
from misdeal.gate.updating import Recording
from misdeal.model.cause import Cause
from misdeal.model.outcome import Mismatch, Observed, Outcome
from misdeal.model.question import question_key
from misdeal.targets.meter import Purpose
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies import Case
from misdeal_strategies.hands import ruled
from misdeal_strategies.stream import Cells, Mix, cells_of
from misdeal_strategies.writing import Draft

BATCH_SIZE = 250
_OVERTIME = 1.0
_CASES_FOR_A_TICK = 16
_BATCHES_OF_EVIDENCE = 10


class Source(Protocol):
    def batch(self, number: int) -> Iterable[tuple[Case, Cells]]:
        """The same cases for the same number, whoever asks. Empty once the source has run out."""


@dataclass(frozen=True)
class Listed:
    """A baseline's recorded requests, but for those that are out of the run's scope."""

    drafts: Sequence[Draft]
    mix: Mix

    def batch(self, number: int) -> Iterator[tuple[Case, Cells]]:
        for draft in self.drafts[number * BATCH_SIZE : (number + 1) * BATCH_SIZE]:
            case = ruled(draft, self.mix.rules)
            if self.mix.admits(case.request, case.ruling):
                yield case, cells_of(case)


class Job(NamedTuple):
    source: Source
    generates: bool = False
    """Whether its requests count as the run's cases."""
    pokerkit_share: float = 0.0
    asked: frozenset[bytes] = frozenset()
    """Requests that the run asks anyway, as saved or recorded. They count, and are not sent twice."""


@dataclass
class Tally:
    cases: int = 0
    skipped: int = 0
    recorded: int = 0
    """Requests of the baseline's record."""
    newly_skipped: int = 0
    """Those of them that were answered then, and are not now."""
    second_opinions: int = 0
    ran_dry: bool = False
    """Whether the source had nothing left for this batch."""
    tested: Tested = field(default_factory=Tested)
    excuses: Counter[Excuse] = field(default_factory=Counter)
    excused: dict[Cause, Mismatch] = field(default_factory=dict)
    mismatches: dict[Cause, Mismatch] = field(default_factory=dict)
    """Those that fail the run."""
    disputes: dict[Cause, Mismatch] = field(default_factory=dict)
    answers: list[Observed] = field(default_factory=list)
    """In the order in which they were asked. Late in a run, only of a batch that has a wrong one."""
    recording: Recording = field(default_factory=Recording)
    requests: Counter[Purpose] = field(default_factory=Counter)

    def add_counts(self, other: Tally) -> None:
        self.cases += other.cases
        self.skipped += other.skipped
        self.recorded += other.recorded
        self.newly_skipped += other.newly_skipped
        self.second_opinions += other.second_opinions
        self.tested.update(other.tested)
        self.excuses.update(other.excuses)
        self.requests.update(other.requests)


class BatchRunner:
    def __init__(self, examiner: Examiner, gate: Gate, glimpse: Callable[[Mismatch], None]) -> None:
        """`glimpse` hears at once of the first mismatch with each symptom, as a batch can take minutes."""
        self._examiner, self._gate, self.glimpse = examiner, gate, glimpse
        self._second_oracle = OracleExaminer(examiner.scope)
        self._symptoms: set[Symptom] = set()
        examiner.foreseen = gate.foresaw

    def end_by(self, deadline: float) -> None:
        for examiner in filter(None, (self._examiner, self._gate.old_build)):
            examiner.target.deadline = deadline

    def run(
        self,
        job: Job,
        number: int,
        tally: Tally,
        seconds: float | None,
        tick: Callable[[], None] = lambda: None,
    ) -> None:
        """Fills `tally` as it goes, so that an interrupted batch loses nothing."""
        deadline = math.inf if seconds is None else time.monotonic() + seconds
        if seconds is not None:
            self.end_by(deadline)
        waiting: dict[int, Cells] = {}

        def cases() -> Iterator[Case]:
            tally.ran_dry = job.generates
            for place, (case, cells) in enumerate(job.source.batch(number), start=number * BATCH_SIZE):
                tally.ran_dry = False
                if time.monotonic() > deadline:
                    return
                if job.asked and question_key(case.op, case.request) in job.asked:
                    recorded = self._gate.recorded(case)
                    tally.cases += 1
                    tally.skipped += recorded is not None and recorded.skipped
                else:
                    waiting[id(case)] = cells
                    yield case
                    # While the target works.
                    if int((place + 1) * job.pokerkit_share) > int(place * job.pokerkit_share):
                        self._ask_pokerkit(case, tally)

        is_slow = number < _BATCHES_OF_EVIDENCE or self._examiner.target.remote
        purpose: Purpose = "generation" if job.generates else "record"
        with self._examiner.meter.on(purpose), closing(self.outcomes(cases())) as outcomes:
            for outcome in outcomes:
                self.sift(outcome, waiting.pop(id(outcome.case)), tally, counts=job.generates)
                if is_slow or tally.cases % _CASES_FOR_A_TICK == 0:
                    tick()
                if outcome.differences and self._symptoms and time.monotonic() > deadline + _OVERTIME:
                    break
        if number >= _BATCHES_OF_EVIDENCE and not tally.mismatches:
            tally.answers.clear()

    def outcomes(self, cases: Iterable[Case]) -> Generator[Outcome, None, None]:
        """With an old build that is a service, they are held back while it works on the wrong ones."""
        old_build = self._gate.old_build
        if old_build is None or old_build.target.width == 1:
            yield from self._examiner.examine_all(cases)
            return
        held: deque[Outcome] = deque()
        try:
            for outcome in self._examiner.examine_all(cases):
                self._gate.prepare(outcome)
                held.append(outcome)
                if len(held) > 2 * old_build.target.width:
                    yield held.popleft()
        except MisdealError:
            yield from held
            raise
        yield from held

    def sift(
        self,
        outcome: Outcome,
        cells: Cells,
        tally: Tally,
        *,
        counts: bool = False,
        grouped: bool = True,
    ) -> tuple[Outcome, Outcome]:
        """Put an answer before the gate, and tally it. Gives the outcome, and what of it is not excused."""
        try:
            unexcused, excuse = self._gate.judge(outcome) if outcome.differences else (outcome, None)
            # Once such a failure has failed the run, the others need not be waited out.
            if (
                outcome.answer.hasty
                and not excuse
                and not (grouped and outcome.differences[0].symptom in self._symptoms)
            ):
                with self._examiner.meter.on("rechecks"):
                    outcome = self._examiner.examine_afresh(outcome.case)
                unexcused, excuse = self._gate.judge(outcome)
        except OutOfRequests as error:
            raise MisdealError(f"{error} before a wrong answer could be judged: raise it") from None
        if counts:
            tally.cases += 1
            tally.skipped += outcome.skipped
        tally.tested.add(outcome, cells)
        if recorded := self._gate.recorded(outcome.case):
            tally.recorded += 1
            tally.newly_skipped += outcome.skipped and not recorded.skipped
        if self._gate.precedents.updating:
            tally.recording.add(outcome)
        (op, request, ruling), answer, found = outcome
        failing = mismatches_in(unexcused) if grouped and unexcused.differences else ()
        tally.answers.append(Observed(Draft(op, request), answer, found, failing, ruling.status == "open"))
        if not found:
            return outcome, unexcused
        if excuse:
            tally.excuses[excuse] += 1
            collect(tally.excused, mismatches_in(outcome))
        collect(tally.mismatches, failing)
        for mismatch in (each for each in failing if each.symptom not in self._symptoms):
            self._symptoms.add(mismatch.symptom)
            self.glimpse(mismatch)
        return outcome, unexcused

    def _ask_pokerkit(self, case: Case, tally: Tally) -> None:
        opinion = self._second_oracle.examine(case)
        tally.second_opinions += not opinion.skipped
        if any(difference.what == "dispute" for difference in opinion.differences):
            collect(tally.disputes, mismatches_in(opinion))
