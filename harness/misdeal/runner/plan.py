"""What a run is to ask. It is settled before any target is started."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, Protocol

from misdeal.config.settings import Settings
from misdeal.storage.baseline import Baseline
from misdeal.storage.cases import SavedCase
from misdeal_strategies import Case
from misdeal_strategies.stream import Cells, Mix
from misdeal_strategies.writing import Draft

if TYPE_CHECKING:
    from misdeal.runner.auditing import Audit

Command = Literal["fuzz", "replay", "sweep", "shrink", "audit"]
BATCH_SIZE = 250


class Source(Protocol):
    def batch(self, number: int) -> Iterable[tuple[Case, Cells]]:
        """The same cases for the same number, whoever asks. Empty once the source has run out."""


@dataclass(frozen=True, kw_only=True)
class Plan:
    command: Command
    settings: Settings
    baseline: Baseline = field(default_factory=Baseline)
    saved: Sequence[SavedCase] = ()
    handed_in: Sequence[Draft] = ()
    """Requests to shrink."""
    log: Audit | None = None
    source: Callable[[Mix], Source] | None = None
    """Of new cases, given what the target turns out to answer."""
    is_gate: bool = True
    """False if the run only tries a few chosen requests."""
    is_the_record: bool = False
    """Whether it keeps to the baseline's record and the user's own cases."""
    notes: Sequence[str] = ()
