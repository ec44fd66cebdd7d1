"""Asking the target about further cases, once it has got one wrong."""

from collections.abc import Callable
from dataclasses import dataclass

from misdeal.checking.examiner import Examiner
from misdeal.checking.predicting import Names, effect_of
from misdeal.model.judgement import Judgement
from misdeal.model.outcome import Outcome
from misdeal.shrinking.search import Terms
from misdeal.triage.mistake import Mistake
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies import Case

# So much of a cap is kept for confirming what shrinking has reached.
_KEPT_TO_CONFIRM = 6


@dataclass(frozen=True, kw_only=True)
class Retests:
    """Asks the target and then the gate, so that a new bug is never shrunk into one that is known."""

    examiner: Examiner
    calls: int
    """For each shrink."""
    seconds: float | None = None
    judge: Callable[[Outcome], Judgement] = Judgement.without_a_gate
    may_shrink: Callable[[Judgement], bool] = lambda judged: True
    known: Names = frozenset()
    """The baseline's misreadings. What they account for is left out of an answer that has more wrong."""
    counts: Callable[[Mistake], bool] = lambda mistake: True
    """Whether a fault may be the one that is sought."""

    @property
    def has_room(self) -> bool:
        return self.examiner.meter.left > _KEPT_TO_CONFIRM

    @property
    def can_shrink_afresh(self) -> bool:
        return self.examiner.meter.left >= self.calls

    def ask(self, case: Case, symptom: Symptom | None = None) -> Judgement:
        """The judged answer to a case, which is sent only if it has not been before."""
        return self.judged(self.examiner.recall(case, symptom))

    def ask_again(self, case: Case, symptom: Symptom | None = None, *, afresh: bool = False) -> Judgement:
        return self.judged(self.examiner.examine(case, symptom, afresh=afresh))

    def judged(self, outcome: Outcome) -> Judgement:
        """The outcome with only those faults that fail the gate, and that `counts` lets through."""
        if not (outcome.differences and (judged := self.judge(outcome)).is_regression):
            return Judgement(outcome)
        return judged._replace(faults=[each.fault for each in self.mistakes_in(judged) if self.counts(each)])

    def mistakes_in(self, judged: Judgement) -> list[Mistake]:
        old = effect_of(self.known, judged.outcome).explains
        news = [each for each in judged.faults if each.what not in old]
        beside = [each.symptom for each in judged.faults if each.what in old]
        return [Mistake(judged, each, beside) for each in news or judged.faults]

    def terms(self, symptom: Symptom) -> Terms:
        examiner = self.examiner
        return Terms(
            scope=examiner.scope,
            calls=self.calls,
            seconds=self.seconds,
            may_become_legal=symptom.is_failure or symptom.what in ("departure", "dispute"),
            # What is left of a cap must not depend on the concurrency.
            ahead=examiner.target.width if examiner.meter.cap is None else 1,
            announce=lambda cases: examiner.expect(cases, symptom),
            has_room=lambda: self.has_room,
        )
