"""What came of one batch of requests."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from misdeal.checking.tested import Tested
from misdeal.model.answer import Answer
from misdeal.model.finding import Finding
from misdeal.model.judgement import Judgement
from misdeal.model.outcome import Outcome
from misdeal.storage.baseline import Recorded
from misdeal.targets.meter import Purpose
from misdeal.text.json_writing import to_bytes
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies.writing import Draft


class Example(NamedTuple):
    """The shortest of `seen` answers of one kind."""

    judged: Judgement
    seen: int = 1

    def joined(self, other: Example) -> Example:
        shortest = min(self.judged, other.judged, key=_length)
        return Example(shortest, self.seen + other.seen)


def _length(judged: Judgement) -> tuple[bool, bool, int]:
    """A key by which the least answer is the easiest to follow: confirmed, legal and short."""
    return (
        judged.outcome.answer.unconfirmed,
        judged.case.ruling.status != "ok",
        len(to_bytes(judged.case.request)),
    )


class Kind(NamedTuple):
    """Answers that one example can stand for."""

    result: str
    """As the gate has it, but that `new` covers `worse`, and `known` whatever a misreading explains."""
    symptom: Symptom
    misreading: str | None = None


class Examples(dict[Kind, Example]):
    def add(self, kind: Kind, example: Example) -> None:
        self[kind] = self[kind].joined(example) if kind in self else example


def kinds_of(judged: Judgement) -> list[Kind]:
    if judged.faults:
        result = "new" if judged.is_regression else str(judged.result)
        return [Kind(result, each.symptom) for each in judged.faults]
    if judged.result == "known" or judged.misreadings:
        return [Kind("known", judged.outcome.differences[0].symptom, min(judged.misreadings, default=None))]
    return []


@dataclass
class Counts:
    """The part of a tally that adds up to the report's figures."""

    cases: int = 0
    recorded: int = 0
    """Requests of the baseline's record."""
    skipped: int = 0
    """Of those two."""
    second_opinions: int = 0
    results: Counter[str] = field(default_factory=Counter)
    named: int = 0
    """New wrong answers that a misreading of the baseline explains."""
    old_statuses: Counter[str] = field(default_factory=Counter)
    requests: Counter[Purpose] = field(default_factory=Counter)
    tested: Tested = field(default_factory=Tested)

    def add(self, other: Counts) -> None:
        self.cases += other.cases
        self.recorded += other.recorded
        self.skipped += other.skipped
        self.second_opinions += other.second_opinions
        self.results.update(other.results)
        self.named += other.named
        self.old_statuses.update(other.old_statuses)
        self.requests.update(other.requests)
        self.tested.update(other.tested)


@dataclass
class Tally(Counts):
    ran_dry: bool = False
    """Whether the source had nothing left for this batch."""
    is_last: bool = False
    """Whether it holds only what concluding took."""
    answers: list[Judgement] = field(default_factory=list)
    """For triage, in the order in which they were asked. Late in a run, only the wrong ones."""
    examples: Examples = field(default_factory=Examples)
    entries: dict[bytes, Judgement] = field(default_factory=dict)
    """The cases of the baseline's entries, by `question_key`."""
    shrunk_before: dict[tuple[bytes, Symptom], Sequence[Draft]] = field(default_factory=dict)
    """Requests that were shrunk and saved for a symptom, each with those that must come before it."""
    as_saved: list[Finding] = field(default_factory=list)
    """For `replay`, where each saved case that is answered wrongly is a finding as it stands."""
    disputes: list[Outcome] = field(default_factory=list)
    recording: dict[bytes, tuple[Recorded, Answer | None]] = field(default_factory=dict)
    """For an update: each line of the new record, with the answer if that is wrong."""
