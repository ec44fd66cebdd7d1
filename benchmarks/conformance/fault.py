"""A way in which an engine leaves the rules, confirmed by calling the engine directly."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from conformance.finding import Finding


@dataclass(frozen=True)
class Fault:
    name: str
    """The test that confirms the fault is `test_` and this name."""
    topic: str
    rule: int
    """Its number in docs/rules.md."""
    summary: str
    explains: Callable[[Finding], bool]
    """Looks at the kind of hand and the symptom, never at an exact hand, which depends on the shrinker."""
    house_rule: str = ""
    """Set if this is a defensible choice rather than a bug: what to pass to misdeal, or why nothing helps."""


def attribute(finding: Finding, faults: Iterable[Fault]) -> Fault | None:
    """The first of `faults` that explains the finding."""
    if not finding.hands:
        return None
    return next((fault for fault in faults if fault.explains(finding)), None)
