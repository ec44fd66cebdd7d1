"""All that a run says of itself. Its report, and whatever is shown as it goes, is made from these."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from misdeal.model.finding import Finding
from misdeal.model.report import SavedResult
from misdeal.runner.plan import Plan
from misdeal.runner.tally import Tally

ReplayResult = Literal[SavedResult, "unchecked"]
"""`unchecked` means that the target does not give the fields that the case is about."""


class Began(NamedTuple):
    plan: Plan


class Progressed(NamedTuple):
    cases: int
    seconds: float


class Tallied(NamedTuple):
    tally: Tally


class Replayed(NamedTuple):
    id: str
    result: ReplayResult
    why_skipped: str = ""


class Noted(NamedTuple):
    sentence: str
    quotes_a_request: bool = False


class Found(NamedTuple):
    """The findings have changed."""

    findings: Sequence[Finding]


class Stopped(NamedTuple):
    """The run could not finish, or has tested too little. A later cause replaces an earlier one."""

    cause: str
    outage: bool = False


class CutShort(NamedTuple):
    """`--max-requests` ended the run before its own budget did."""


class Concluded(NamedTuple):
    """The last event."""

    findings: Sequence[Finding] = ()
    disputes: Sequence[Finding] = ()
    departures: Sequence[Finding] = ()
    fixed: Sequence[str] = ()
    refuses_probes: bool = False
    """Whether the target refused the plain requests at the start."""


Event = Began | Progressed | Tallied | Replayed | Noted | Found | Stopped | CutShort | Concluded
Listener = Callable[[Event], None]
