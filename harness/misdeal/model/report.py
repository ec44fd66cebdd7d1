"""What a run found and reached. The terminal and every report are views of a `Report`."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from misdeal.model.counts import Count, Coverage
from misdeal.model.finding import Finding
from misdeal_oracles import Rules
from misdeal_oracles.rules import DEFAULT_RULES
from misdeal_strategies.games import DEFAULT_GAMES

SavedResult = Literal["passed", "failed", "skipped"]

FINDING_LISTS = ("findings", "disputes", "departures")
ILLEGAL_MOVES = "illegal moves"
UNFINISHED = "the run did not finish"
"""The error of a report that is written before the end, in case the run is killed."""


@dataclass(frozen=True, kw_only=True)
class Report:
    """What one run found and reached."""

    command: str
    """`fuzz`, `replay`, `sweep` or `shrink`."""
    target: str
    """The target's flags, free of secrets. Empty when the two oracles are checked against each other."""
    seed: int | None = None
    rules: Rules = DEFAULT_RULES
    without: list[str] = field(default_factory=list)
    """Features that were left out, by request or because the target cannot express them."""
    shard: str = "1/1"
    cases: Count = 0
    """Requests generated and sent, or for `replay`, saved cases chosen."""
    skipped: Count = 0
    """Those of them, and of the `recorded` requests, that went unanswered."""
    seconds: Annotated[float, Meta(ge=0)] = 0.0
    saved: dict[str, SavedResult] = field(default_factory=dict)
    """How each saved case that was replayed fared, by id."""
    saved_skipped: dict[str, str] = field(default_factory=dict)
    """Why each of those that were skipped was."""
    findings: list[Finding] = field(default_factory=list)
    disputes: list[Finding] = field(default_factory=list)
    """Where the oracles differ without explanation. `actual` is pokerkit's verdict; no target is blamed."""
    departures: list[Finding] = field(default_factory=list)
    """pokerkit's known departures from the rules, in a run that checks the oracles."""
    fixed: list[str] = field(default_factory=list)
    """Baseline entries that now pass."""
    second_opinions: Count = 0
    """How many cases pokerkit judged."""
    compared: list[str] = field(default_factory=list)
    """What the target gave and was checked on, such as `decide.status` and `settle.pots`."""
    coverage: Coverage = field(default_factory=Coverage)
    """Answered cases by situation, then by context or total."""
    notes: list[str] = field(default_factory=list)
    """Sentences for the reader: house rules that would explain findings, topics not tested, and so on."""
    error: str | None = None
    """Why the run could not finish, tested too little, or needs its baseline updated."""
    outage: bool = False
    """Whether that is because the target went down, or its adapter has a mistake."""
    against: str = ""
    """The old build, as `KIND:VALUE`."""
    exact: bool = False
    recorded: Count = 0
    """How many requests of the baseline's record were asked."""
    excused: dict[str, Count] = field(default_factory=dict)
    """Wrong answers by their excuse: `record`, `against` or `misreading`."""
    unchecked: list[str] = field(default_factory=list)
    """The saved cases that count as skipped because the target lacks the fields that they are about."""
    unseen: list[str] = field(default_factory=list)
    """The situations that are left out of `coverage` for the same reason, or as no stack is that short."""
    limits: str = ""
    """The tables that the run kept to, in words."""
    requests: dict[str, Count] = field(default_factory=dict)
    """All that was sent, by what it was for."""
    max_requests: Count | None = None
    started: str = ""
    """In UTC, as ISO 8601."""
    skip_reasons: dict[str, Count] = field(default_factory=dict)
    """The target's commonest reasons for answering `unsupported`."""
    games: list[str] = field(default_factory=lambda: list(DEFAULT_GAMES))
    """What `--game` and `--with` chose."""
    gate: dict[str, Count] = field(default_factory=dict)
    """Requests by their result: `fixed`, `changed`, `worse`, `silenced`, `new` and `known`."""
    baseline: str = ""
    """The baseline's file."""
    answers: Count = 0
    """How many requests were answered and judged."""
    sent: dict[str, dict[str, Count]] = field(default_factory=dict)
    """The statuses that a gate got for the legal requests of each game, and always for `illegal moves`."""
    cut_short: bool = False
    """Whether `max_requests` ended the run before its own budget did."""
    answered: list[str] = field(default_factory=list)
    """The features and situations that got an answer, or whose silence has a precedent."""
    unanswered: dict[str, dict[str, Count]] = field(default_factory=dict)
    """The skipped requests by their features, and then by situation."""
    setup: dict[str, str] = field(default_factory=dict)
    """What the shards of one run have in common beside the keys above: the budget, and digests."""

    @property
    def new_findings(self) -> list[Finding]:
        """Those that fail the run. There is one exactly if the gate failed some request."""
        return [finding for finding in self.findings if not finding.known]

    @property
    def problem(self) -> str | None:
        """Why a run without findings is still no pass."""
        return self.error

    @property
    def exit_code(self) -> int:
        """0 for a pass, 1 for a failure, and 2 for no result."""
        if self.new_findings and not self.outage:
            return 1
        return 2 if self.problem else 0
