"""All that a run says of itself. Its report, and whatever is shown as it goes, is made from these."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from misdeal.config.settings import Settings
from misdeal.model.finding import Finding
from misdeal.model.report import SavedResult
from misdeal.runner.batches import Tally

Command = Literal["fuzz", "replay", "sweep", "shrink"]
ReplayResult = Literal[SavedResult, "unchecked"]
"""`unchecked` means that the target does not give the fields that the case is about."""


class Began(NamedTuple):
    command: Command
    settings: Settings
    without: frozenset[str]
    """What the settings leave out, and what the target cannot express."""


class Progressed(NamedTuple):
    cases: int
    seconds: float


class Tallied(NamedTuple):
    tally: Tally


class Replayed(NamedTuple):
    id: str
    result: ReplayResult


class Noted(NamedTuple):
    sentence: str


class Found(NamedTuple):
    """The findings have changed, and are saved as they now stand."""

    findings: Sequence[Finding]


class Stopped(NamedTuple):
    """The run could not finish, or has tested too little. A later cause replaces an earlier one."""

    cause: str
    outage: bool = False


class Concluded(NamedTuple):
    """All is saved, so there is nothing left to interrupt."""

    findings: Sequence[Finding] = ()
    disputes: Sequence[Finding] = ()
    departures: Sequence[Finding] = ()
    fixed: Sequence[str] = ()
    remarks: Sequence[str] = ()
    """On what was and was not tested. They come before the other notes."""
    second_opinions: int = 0
    """Those given on findings."""


Event = Began | Progressed | Tallied | Replayed | Noted | Found | Stopped | Concluded
Listener = Callable[[Event], None]
