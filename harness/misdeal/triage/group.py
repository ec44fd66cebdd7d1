"""The wrong answers that make one finding."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from misdeal.checking.predicting import gives_alone
from misdeal.model.finding import Diagnosis
from misdeal.model.judgement import Judgement
from misdeal.triage.mistake import Cause, Mistake
from misdeal_oracles.comparing import Difference
from misdeal_oracles.symptoms import Symptom
from misdeal_oracles.verdicts import Verdict
from misdeal_strategies.writing import Draft


@dataclass(kw_only=True, eq=False)
class Group:
    symptom: Symptom
    shown: Judgement
    """The smallest case so far."""
    diagnosis: Diagnosis
    count: int = 0
    members: list[Mistake] = field(default_factory=list)
    """The first of them."""
    lookalikes: int = 0
    """Those that its misreading does not give."""
    symptoms: set[Symptom] = field(default_factory=set)
    """Of all its wrong answers."""
    causes: list[Cause] = field(default_factory=list)
    """Of the smallest cases that were found to belong here."""
    gathers: str | None = None
    """A misreading that has fitted. It goes on gathering the answers that it gives, even once refuted."""
    fitting: str | None = None
    """That one, for as long as the evidence bears it out."""
    exceptions: int = 0
    after: Sequence[Draft] = ()
    second_answer: Verdict | None = None
    """To the same request, if it differs from the one that is shown."""
    shrunk: bool = False
    _mistake: Mistake | None = None

    @property
    def flaky(self) -> bool:
        return self.second_answer is not None

    @property
    def misreading(self) -> str | None:
        """Its name. That takes the very answer that is shown, from this misreading alone."""
        return self.fitting if self.fitting and gives_alone(self.fitting, self.shown.outcome) else None

    @property
    def mistake(self) -> Mistake:
        if self._mistake is None or self._mistake.judged is not self.shown:
            self._mistake = Mistake(
                self.shown, self.shown.fault(self.symptom) or self.shown.outcome.differences[0]
            )
        return self._mistake

    def withdraw_name(self) -> None:
        self.fitting, self.diagnosis = None, self.diagnosis._replace(note="")


def group_of(judged: Judgement, fault: Difference) -> Group:
    """A wrong answer as it was seen, with nothing more asked."""
    symptom = fault.symptom
    return Group(symptom=symptom, shown=judged, diagnosis=Diagnosis(fault.topic), count=1, symptoms={symptom})
