"""The unit of work: a run of cases is sent, and each answer is judged and tallied."""

import math
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from misdeal.checking.examiner import OracleExaminer, disputed_fields
from misdeal.checking.grading import grade_of
from misdeal.config.settings import Settings
from misdeal.errors import owing
from misdeal.gate.precedents import Gate
from misdeal.model.judgement import Judgement
from misdeal.model.outcome import Outcome
from misdeal.model.question import question_key
from misdeal.runner.bench import end_by
from misdeal.runner.plan import BATCH_SIZE, Source
from misdeal.runner.tally import Example, Tally, kinds_of
from misdeal.storage.baseline import Recorded
from misdeal.targets.meter import Purpose
from misdeal_strategies import Case
from misdeal_strategies.hands import ruled
from misdeal_strategies.stream import Cells, Mix, cells_of
from misdeal_strategies.writing import Draft

_OVERTIME = 1.0
_CASES_FOR_A_TICK = 16
_BATCHES_OF_EVIDENCE = 10
# The old build is asked so many cases ahead of the target. A service is slow, so it gets a few for each lane.
_AHEAD, _AHEAD_IN_A_LANE = 32, 4


@dataclass(frozen=True)
class Listed:
    """A baseline's recorded requests, but for those that are out of the run's scope."""

    lines: Sequence[Recorded]
    mix: Mix

    def batch(self, number: int) -> Iterator[tuple[Case, Cells]]:
        for line in self.lines[number * BATCH_SIZE : (number + 1) * BATCH_SIZE]:
            case = ruled(line.draft(), self.mix.rules)
            if self.mix.admits(case.request, case.ruling):
                yield case, cells_of(case)


class Job(NamedTuple):
    source: Source
    generates: bool = False
    """Whether its requests count as the run's cases."""
    pokerkit_share: float = 0.0
    asked: frozenset[bytes] = frozenset()
    """Requests that the run asks anyway, as saved or recorded. They count, and are not sent twice."""


class BatchRunner:
    """Sends cases to the target, and has the gate judge each answer. Each worker has one."""

    def __init__(self, gate: Gate, settings: Settings, glimpse: Callable[[Judgement], None]) -> None:
        """`glimpse` hears at once of the first failure with each symptom, as a batch can take minutes."""
        self._gate, self._examiner, self._settings, self.glimpse = gate, gate.examiner, settings, glimpse
        self._second_oracle = OracleExaminer(settings.scope)
        self._entries = {entry.key for entry in gate.baseline.entries}
        #: Results and symptoms that have been checked once. More of them cannot change the exit status.
        self._borne_out: set[tuple[object, ...]] = set()
        self._glimpsed: set[str] = set()
        self._answered = set(settings.without)

    def run(
        self,
        job: Job,
        number: int,
        tally: Tally,
        seconds: float | None,
        tick: Callable[[], None] = lambda: None,
    ) -> None:
        """Runs batch `number` of a job. It fills `tally` as it goes, so that an interrupt loses nothing."""
        deadline = math.inf if seconds is None else time.monotonic() + seconds
        if seconds is not None:
            end_by(self._gate, deadline)
        waiting: dict[int, Cells] = {}

        def cases() -> Iterator[Case]:
            tally.ran_dry = job.generates
            for place, (case, cells) in enumerate(job.source.batch(number), start=number * BATCH_SIZE):
                tally.ran_dry = False
                if time.monotonic() > deadline:
                    return
                if job.asked and question_key(case.op, case.request) in job.asked:
                    tally.cases += 1
                    continue
                waiting[id(case)] = cells
                yield case
                # While the target works.
                if int((place + 1) * job.pokerkit_share) > int(place * job.pokerkit_share):
                    tally.second_opinions += not self._opinion_on(case, tally).skipped

        is_slow = number < _BATCHES_OF_EVIDENCE or self._examiner.target.remote
        purpose: Purpose = "generation" if job.generates else "record"
        history: list[Draft] = []
        with self._examiner.meter.on(purpose), closing(self.outcomes(cases())) as outcomes:
            for outcome in outcomes:
                judged = self.judged(outcome, tally, history)
                self.count(judged, waiting.pop(id(outcome.case)), tally, is_a_case=job.generates)
                self.keep(judged, tally, is_evidence=number < _BATCHES_OF_EVIDENCE)
                history.append(Draft(outcome.case.op, outcome.case.request))
                if is_slow or tally.cases % _CASES_FOR_A_TICK == 0:
                    tick()
                if outcome.differences and self._glimpsed and time.monotonic() > deadline + _OVERTIME:
                    break

    def outcomes(self, cases: Iterable[Case]) -> Generator[Outcome, None, None]:
        """The target's answers, in order. Any old build is asked first, so that each has its precedent."""
        old_build, fresh, target = self._gate.old_build, iter(cases), self._examiner.target
        if old_build is None:
            yield from self._examiner.examine_all(fresh, self._gate.foresees)
            return
        while some := list(islice(fresh, _AHEAD_IN_A_LANE * target.width if target.remote else _AHEAD)):
            old_build.ask_ahead(some)
            yield from self._examiner.examine_all(some, self._gate.foresees)

    def judged(self, outcome: Outcome, tally: Tally, earlier: Sequence[Draft] = ()) -> Judgement:
        """The gate's judgement. The first failure or fix of each kind is checked with pokerkit too."""
        with owing("a wrong answer that had yet to be judged"):
            judged = self._gate.judge(outcome)
            if not self._is_news(judged):
                return judged._replace(earlier=list(earlier)) if judged.faults else judged
            if outcome.answer.unconfirmed:
                with self._examiner.meter.on("rechecks"):
                    judged = self._gate.judge(self._examiner.examine(outcome.case, afresh=True))
            is_of_rules = self._settings.target and judged.outcome.answered and judged.result != "silenced"
            if is_of_rules and (dispute := self._opinion_on(outcome.case, tally)).differences:
                judged = self._gate.judge(judged.outcome, disputed_fields(dispute))
            else:
                self._borne_out.add(_gist(judged))
        return judged._replace(earlier=list(earlier))

    def count(self, judged: Judgement, cells: Cells, tally: Tally, *, is_a_case: bool = False) -> None:
        """Adds an answer to the tally's figures. A run's cases are what it generates, or else replays."""
        outcome, is_recorded = judged.outcome, self._gate.recorded(judged.case) is not None
        if not outcome.answer.was_sent and judged.case.ruling.status != "ok":
            # No bug can hide behind a fault that the target's own format has no way to write.
            cells = Cells()
        tally.cases += is_a_case
        tally.recorded += is_recorded
        if outcome.skipped and (is_a_case or is_recorded):
            tally.skipped += 1
            tally.tested.count_skips(" ".join((outcome.answer.reason or "none given")[:80].split()), 1)
        # Features need be looked for only until each has been answered once, in whichever batch.
        tally.tested.answered = self._answered
        tally.tested.add(outcome, cells, has_precedent=judged.precedent is not None)
        if judged.result:
            tally.results[judged.result] += 1
            tally.named += judged.result == "new" and bool(judged.misreadings)
        if self._gate.old_build and self._gate.old_build.statuses:
            tally.old_statuses += self._gate.old_build.statuses
            self._gate.old_build.statuses.clear()
        if self._settings.update_baseline:
            record(outcome, tally)

    def keep(self, judged: Judgement, tally: Tally, *, is_evidence: bool = True) -> None:
        """Keeps an answer for the findings. A right one that `is_evidence` helps to name a mistake."""
        if self._entries and (key := question_key(*judged.case[:2])) in self._entries:
            tally.entries[key] = judged
        if is_evidence or judged.outcome.differences:
            tally.answers.append(judged)
        for kind in kinds_of(judged) if judged.result else ():
            tally.examples.add(kind, Example(judged))
            if kind.result == "new" and kind.symptom not in self._glimpsed:
                self._glimpsed.add(kind.symptom)
                self.glimpse(judged)

    def _is_news(self, judged: Judgement) -> bool:
        return bool(judged.faults or judged.result == "fixed") and _gist(judged) not in self._borne_out

    def _opinion_on(self, case: Case, tally: Tally) -> Outcome:
        opinion = self._second_oracle.opinion_on(case)
        tally.disputes += [opinion] if opinion.differences else []
        return opinion


def _gist(judged: Judgement) -> tuple[object, ...]:
    return judged.result, *(each.symptom for each in judged.faults)


def record(outcome: Outcome, tally: Tally) -> None:
    op, request, _ = outcome.case
    line = Recorded.of(op, request, grade_of(outcome))
    tally.recording[question_key(op, request)] = line, outcome.answer if outcome.differences else None
