"""A way in which an engine leaves the rules, confirmed by calling the engine directly."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import chain

from conformance.finding import Finding


@dataclass(frozen=True)
class Fault:
    name: str
    """The test that confirms the fault is `test_` and this name."""
    topic: str
    rule: int
    """Its number in docs/rules.md."""
    summary: str
    known_by: tuple[str, ...] | Callable[[Finding], bool]
    """The misreadings that it goes by. If there is none, a test of the kind of hand and the symptom."""
    house_rule: str = ""
    """Set if this is a defensible choice rather than a bug: what to pass to misdeal, or why nothing helps."""

    names: tuple[str, ...] = ()
    """Misreadings that describe it rightly, though they do not give all that it does."""

    def is_named(self, finding: Finding) -> bool:
        return finding.misreading in (*self.names, *(() if callable(self.known_by) else self.known_by))

    def explains(self, finding: Finding) -> bool:
        known_by = self.known_by
        return known_by(finding) if callable(known_by) else any(map(finding.is_mended_by, known_by))


def attribute(finding: Finding, faults: Collection[Fault]) -> Fault | None:
    """The fault that the run named, or else one whose misreading gives it, or else one that it looks like."""
    named = (fault for fault in faults if fault.is_named(finding))
    surest_first = sorted(faults, key=lambda fault: callable(fault.known_by))
    explaining = (fault for fault in surest_first if finding.hands and fault.explains(finding))
    return next(chain(named, explaining), None)
