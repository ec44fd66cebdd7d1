"""An answer held against the reference."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from misdeal.model.answer import Answer
from misdeal_oracles import Rules
from misdeal_oracles.comparing import Difference, every_difference
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies import Case
from misdeal_strategies.hands import ruled
from misdeal_strategies.writing import Draft


@dataclass(eq=False, slots=True, weakref_slot=True)
class Outcome:
    case: Case
    answer: Answer
    differences: list[Difference]
    """Empty if the answer is right."""

    @property
    def answered(self) -> bool:
        """Whether the target gave a verdict at all, right or wrong."""
        return self.answer.status in ("ok", "illegal", "unsupported")

    @property
    def skipped(self) -> bool:
        return self.answer.status == "unsupported"

    def difference(self, symptom: Symptom | None, *, however_deep: bool = False) -> Difference | None:
        """The difference with this symptom. With `however_deep`, it may be one that follows from another."""
        deep = every_difference(self.case.ruling, self.answer.verdict) if however_deep else ()
        return next((each for each in (*self.differences, *deep) if each.symptom == symptom), None)

    def __reduce__(self) -> tuple[Callable[..., Outcome], tuple[Any, ...]]:
        # A ruling is quicker to work out again than to send to another process.
        op, request, ruling = self.case
        return _ruled_again, (Draft(op, request), ruling.rules, self.answer, self.differences)


def _ruled_again(draft: Draft, rules: Rules, answer: Answer, differences: list[Difference]) -> Outcome:
    return Outcome(ruled(draft, rules), answer, differences)
