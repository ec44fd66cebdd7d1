"""The wrong answers that make one finding, and how those that no misreading explains are grouped."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from misdeal.model.finding import Diagnosis
from misdeal.model.judgement import Judgement
from misdeal_oracles.comparing import Difference
from misdeal_oracles.names import Topic
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies.writing import Draft


@dataclass(kw_only=True)
class Group:
    symptom: Symptom
    shown: Judgement
    """The smallest case so far."""
    diagnosis: Diagnosis
    count: int = 0
    symptoms: set[Symptom] = field(default_factory=set)
    """Of all its wrong answers."""
    misreading: str | None = None
    suspected: str | None = None
    after: Sequence[Draft] = ()
    flaky: bool = False
    shrunk: bool = False


def group_of(judged: Judgement, fault: Difference) -> Group:
    """A wrong answer as it was seen, with nothing more asked."""
    symptom = fault.symptom
    return Group(symptom=symptom, shown=judged, diagnosis=Diagnosis(fault.topic), count=1, symptoms={symptom})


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
