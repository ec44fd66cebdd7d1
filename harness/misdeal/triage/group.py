"""The mismatches that make one finding, and how those that no misreading explains are grouped."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from misdeal.model.finding import Diagnosis
from misdeal.model.outcome import Mismatch, Outcome
from misdeal_oracles import Rules
from misdeal_oracles.names import Topic
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies.writing import Draft


@dataclass(kw_only=True)
class Group:
    symptom: Symptom
    outcome: Outcome
    """The smallest case so far."""
    diagnosis: Diagnosis
    count: int = 0
    symptoms: set[Symptom] = field(default_factory=set)
    """Of all its mismatches."""
    misreading: str | None = None
    after: Sequence[Draft] = ()
    flaky: bool = False
    shrunk: bool = False
    barred: bool = False
    """Whether smaller cases were off limits, because they could not be told from a known bug's."""


def group_of(mismatch: Mismatch, rules: Rules) -> Group:
    """A mismatch as it was seen, with nothing more asked."""
    symptom, diagnosis = mismatch.symptom, Diagnosis(mismatch.difference.topic)
    return Group(
        symptom=symptom, outcome=mismatch.outcome(rules), diagnosis=diagnosis, count=1, symptoms={symptom}
    )


def plain_key(symptom: Symptom, topic: Topic) -> str:
    """A broken rule goes by its topic, and anything else by its symptom, such as a crash's exception."""
    if symptom.what == "refused" and topic == "format":
        return "refused"
    if symptom.how in ("wrong_small_blind", "wrong_big_blind", "wrong_straddle"):
        return "blinds out of place"
    by_symptom = topic in ("format", "invariant", "crash", "protocol") or symptom.what in (
        "departure",
        "dispute",
    )
    return symptom if by_symptom else topic
