"""One finding of a run, with the reference's view of its hand."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from misdeal.checking.predicting import misses
from misdeal.model.answer import Answer
from misdeal_oracles import Rules, Ruling, judge
from misdeal_oracles.betting import Hand
from misdeal_oracles.comparing import Difference, differences
from misdeal_oracles.names import Op
from misdeal_oracles.rules import DEFAULT_RULES
from misdeal_oracles.trace import trace_of
from misdeal_strategies.writing import Draft


@dataclass(frozen=True)
class Finding:
    topic: str
    op: Op
    request: Any
    actual: Mapping[str, Any]
    rules: Rules = DEFAULT_RULES
    file: str = ""
    misreading: str | None = None
    count: int = 1

    @classmethod
    def from_report(cls, entry: Mapping[str, Any]) -> Finding:
        rules = Rules(**entry["rules"])
        asked = entry["topic"], entry["op"], entry["request"], entry["actual"]
        return cls(*asked, rules, entry["file"], entry["misreading"], entry["count"])

    @cached_property
    def ruling(self) -> Ruling:
        return judge(self.op, self.request, self.rules)

    @cached_property
    def hands(self) -> list[Hand]:
        """The hand after the blinds and after each legal entry."""
        trace = trace_of(self.request, self.rules)
        return trace.hands if trace else []

    @property
    def hand(self) -> Hand:
        """Where the request stops, or where its illegal entry is made."""
        return self.hands[-1]

    @cached_property
    def differences(self) -> list[Difference]:
        return differences(self.ruling, self.actual)

    def shows(self, *symptoms: str) -> bool:
        """Whether it has one of `symptoms`, each given in full (`pots:seats`) or by its start (`pots`)."""
        starts = tuple(f"{symptom}:" for symptom in symptoms)
        return any(f"{found.symptom}:".startswith(starts) for found in self.differences)

    def is_mended_by(self, misreading: str) -> bool:
        """Whether the reference, so misread, has the status and the first wrong field right."""
        draft, answer = Draft(self.op, self.request), Answer.of(dict(self.actual))
        left = misses(frozenset([misreading]), draft, answer, self.rules)
        return {each.what for each in left}.isdisjoint(
            (self.differences[0].what, "accepted", "refused", "unknown")
        )
