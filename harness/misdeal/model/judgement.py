"""What the gate compares, and what it makes of one answer."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple, get_args

from misdeal.model.outcome import Outcome
from misdeal_oracles.comparing import Difference
from misdeal_oracles.symptoms import Symptom
from misdeal_oracles.verdicts import Verdict
from misdeal_strategies import Case
from misdeal_strategies.writing import Draft

Result = Literal["fixed", "changed", "worse", "silenced", "new", "known"]
RESULTS: tuple[Result, ...] = get_args(Result)

_FIELDS = {"pot_size": "offers", "past_seat": "past_moves", "past_pot_size": "past_moves"}


class Grade(NamedTuple):
    """How one request fared. The grade of an earlier answer to it is its precedent."""

    wrong: frozenset[str] = frozenset()
    """Each wrong value, such as `min_raise_to=550`. One that ends in `*` stands for any that starts so."""
    skipped: bool = False
    fields: frozenset[str] | None = None
    """Those that an `ok` gave. None for any other answer."""

    def beyond(self, earlier: Grade) -> set[str]:
        """The wrong values that `earlier` did not have."""
        starts = tuple(value[:-1] for value in earlier.wrong if value.endswith("*"))
        return {value for value in self.wrong - earlier.wrong if not value.startswith(starts)}

    def lacks(self, earlier: Grade) -> frozenset[str]:
        """The fields that an earlier `ok` gave, and this `ok` does not."""
        return frozenset() if self.fields is None or not earlier.fields else earlier.fields - self.fields

    def without(self, fields: Collection[str]) -> Grade:
        """The grade as if nothing were wrong in these fields."""
        return self._replace(wrong=frozenset(value for value in self.wrong if field_of(value) not in fields))


def field_of(wrong_value: str) -> str:
    """The verdict field that holds a wrong value. A crash or a broken invariant goes by its own name."""
    name = re.split(r"\W", wrong_value, maxsplit=1)[0]
    return "status" if name in ("accepted", "refused") else _FIELDS.get(name, name)


class Judgement(NamedTuple):
    """An outcome, with what the gate makes of it."""

    outcome: Outcome
    result: Result | None = None
    """None if there is nothing to say: the request is not wrong now, and was no better or worse before."""
    faults: Sequence[Difference] = ()
    """What is held against the answer. Empty if it is right, known, or explained by `misreadings`."""
    precedent: Grade | None = None
    old_answer: Verdict | None = None
    """The old build's."""
    misreadings: frozenset[str] = frozenset()
    """Those of the baseline that give this very answer."""
    earlier: Sequence[Draft] = ()
    """What the target was asked just before, oldest first, in case it remembers."""
    is_accepted: bool = False
    """Whether it is to go into the baseline, whatever its result."""
    saved_as: Sequence[str] = ()
    """The ids of the saved cases that ask this."""

    @classmethod
    def without_a_gate(cls, outcome: Outcome) -> Judgement:
        return cls(outcome, "new", outcome.differences)

    @property
    def case(self) -> Case:
        return self.outcome.case

    @property
    def is_regression(self) -> bool:
        """Whether it is a wrong answer that needs a finding, whatever else the run shows."""
        return bool(self.faults) and (self.is_accepted or self.result in ("new", "worse"))

    def fault(self, symptom: Symptom | None) -> Difference | None:
        return next((each for each in self.faults if each.symptom == symptom), None)
