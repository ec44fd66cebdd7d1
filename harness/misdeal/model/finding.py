"""One cause of mismatches, as every report shows it."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from misdeal.model.counts import Count
from misdeal.model.judgement import Result
from misdeal.model.question import Question
from misdeal_oracles import Rules
from misdeal_oracles.names import TOPICS, Op, Topic
from misdeal_oracles.rules import DEFAULT_RULES
from misdeal_oracles.symptoms import Symptom
from misdeal_oracles.verdicts import Verdict
from misdeal_strategies import Case
from misdeal_strategies.hands import ruled
from misdeal_strategies.writing import Draft

_OF_CHIPS = ("payout", "pots", "pot", "stacks", "bets")
TopicSeen = Topic | Literal["refused"]
"""Of a wrong answer. The refusal of a legal hand does not show its topic."""


class Diagnosis(NamedTuple):
    topic: Topic
    note: str = ""
    closes_early: bool | None = None
    """Whether a refusal comes of ending a round of betting too soon. None if that is not known."""
    entry: int | None = None
    """The one that turns a hand which the target accepts into one that it refuses."""
    instead: str = ""


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One cause of mismatches, with the smallest case that shows it."""

    id: str
    topic: Topic
    symptom: Symptom
    """What is wrong and how, such as `min_raise_to:low`, `accepted:not_reopened`, `refused` or `crash`."""
    op: Op
    request: Any
    expected: Verdict
    """The reference's verdict."""
    actual: Verdict
    """The target's verdict. A failure has the status `crash`, `hang` or `protocol`, and a `reason`."""
    rules: Rules = DEFAULT_RULES
    sent: Any = None
    """The request as the target got it, if it has a notation or an adapter that writes requests."""
    file: str | None = None
    replay: str = ""
    """The shell command that runs the case again. It carries the case, unless that was read from a file."""
    stderr: str = ""
    traits: list[str] = field(default_factory=list)
    """What a hand needs for this to happen, such as `straddle`."""
    note: str = ""
    """A sentence more, such as what further requests showed about a refusal."""
    refused_entry: Count | None = None
    """Of a legal hand, if the target was seen to accept all that comes before this entry."""
    instead: str = ""
    """What the target was seen to do where it refuses a legal hand, such as `waits for seat 2`."""
    assertion: str = ""
    """For a broken invariant, what its assertion said."""
    count: Count = 1
    """How many of the run's cases are put down to this cause."""
    known: bool = False
    """Whether the gate lets it pass, beside the baseline or the old build."""
    result: Result | None = None
    """What the gate made of it: `new`, `worse`, `silenced`, `changed` or `known`."""
    old_answer: Verdict | None = None
    """The old build's verdict on the same request."""
    was_wrong: list[str] = field(default_factory=list)
    """The values that were wrong in the precedent, such as `min_raise_to=550`."""
    flaky: bool = False
    """Whether the same request got two answers."""
    second_answer: Verdict | None = None
    """The other of those two."""
    shrunk: bool = True
    misreading: str | None = None
    """The name of a known misreading of the rules that, by itself, gives this very answer."""
    suspected: str | None = None
    """One that fits only beside other bugs, or under half of its answers. A baseline keeps it."""
    fits_as_well: list[str] = field(default_factory=list)
    """Other misreadings that no answer of the run told from that one."""
    right_answers: Count = 0
    """How many of the target's right answers were kept to hold the misreading against."""
    exceptions: Count = 0
    """How many answers were right where the misreading would not be. Another bug can cancel it out."""
    lookalikes: Count = 0
    """How many of `count` the misreading does not give. They are like those that it does."""
    other_topics: dict[TopicSeen, Count] = field(default_factory=dict)
    """How many of `count` are of another topic than this, or are `refused` where this is not."""
    wrong_answers: Count = 0
    """How many of the run's answers were wrong, for this cause or another."""
    saved_cases: list[str] = field(default_factory=list)
    """The ids of those that fail for this cause."""
    after: list[Question] = field(default_factory=list)
    """Requests that must be sent just before this one, for a target that remembers."""

    def __post_init__(self) -> None:
        # A user's program may give a plain string.
        object.__setattr__(self, "symptom", Symptom.named(self.symptom))

    @property
    def is_laxness(self) -> bool:
        """Whether it only accepts a malformed request, which matters less than a broken rule."""
        return self.topic == "format" and self.symptom.what == "accepted"

    @property
    def costs_chips(self) -> bool:
        return self.symptom.what in _OF_CHIPS

    @property
    def urgency(self) -> tuple[bool, bool, int]:
        """A key to sort by. What loses or misplaces chips comes first."""
        place = TOPICS.index(self.topic) if self.topic in TOPICS else len(TOPICS)
        return not self.costs_chips, self.is_laxness, place

    def case(self) -> Case:
        return ruled(Draft(self.op, self.request), self.rules)
