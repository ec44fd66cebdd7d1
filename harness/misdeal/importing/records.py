"""What a history says of one hand, in whole chips and with no names, and how a hand can fail to import."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from misdeal_oracles import Rules, Ruling
from misdeal_oracles.table import Table
from misdeal_oracles.verdicts import Verdict

Cards = tuple[str, ...]

MOST_EVENTS = 1000
MOST_CHARACTERS = 2**18

# Reasons that more than one module gives. Hands are counted by reason, so particulars go in the detail.
OTHER_GAME = "another game"
RUN_TWICE = "run twice"
CUT_OFF = "cut off"
UNREADABLE = "unreadable"


class Skip(Exception):
    """The request format cannot express this hand, or its record is damaged."""

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(f"{reason}: {detail}" if detail else reason)
        self.reason = reason


class Disagreement(Exception):
    """The record and the reference differ, so one of them is wrong."""


def contradiction(what: str, one: object, other: object) -> Disagreement:
    """The skip for a record that contradicts itself. Whichever half is right, it is no evidence."""
    return Disagreement(f"the record gives {what} both as {one} and as {other}")


class Action(NamedTuple):
    seat: int
    word: str
    """`fold`, `check`, `call`, `bet` or `raise`."""
    amount: int | None = None
    """What a call adds, or the street total of a wager. A call without one matches the bet, or checks."""
    all_in: bool = False


Event = Action | Cards
"""A move, or the board cards of one street."""


@dataclass(kw_only=True)
class Result:
    """How the hand ended. Whatever the record leaves unsaid stays empty."""

    stacks: Mapping[int, int] = field(default_factory=dict)
    won: Mapping[int, int] = field(default_factory=dict)
    """What each seat took from the pots, after rake."""
    returned: Mapping[int, int] = field(default_factory=dict)
    total: int | None = None
    rake: int | None = None
    pots: Sequence[int] = ()
    """After rake, main pot first."""
    winners: Mapping[int, set[int]] = field(default_factory=dict)
    """By the index of the pot."""
    contradicts: Disagreement | None = None
    """Where a summary states other winnings than these."""
    lacks_figures: bool = False
    """Whether the text may have broken off before the whole rake or every winner was given."""
    ends_in_total: bool = False
    """Whether it may even have broken off among the digits of the total."""


@dataclass(kw_only=True)
class Record:
    origin: str
    """The kind of history and the hand's number. It goes into the corpus."""
    table: Table
    bb_ante_paid: int = 0
    """As much of the big-blind ante as was posted."""
    events: Sequence[Event]
    result: Result
    cash: bool = False
    may_stop_early: bool = False
    """Whether the history's format allows a hand that is not finished."""
    forfeited: frozenset[int] = frozenset()
    """Seats that mucked at a showdown where nobody checks that the hand was beaten."""
    house_rules: Mapping[str, str] = field(default_factory=dict)
    """Rules that the record implies. They are taken only if the hand needs them."""
    foreign_rule: str = ""
    """A rule that the record implies and the reference lacks. If payouts differ, it is why to skip."""


class Question(NamedTuple):
    """A point in a hand that could be saved as a case."""

    ruling: Ruling
    rules: Rules
    write: Callable[[], tuple[Any, Verdict, str]]
    """The request, the expected verdict and the source. Few are saved, so they are written on demand."""


class Checked(NamedTuple):
    questions: Sequence[Question]
    with_result: bool
    """Whether the record had an outcome to compare, beyond the moves."""
    implied: Sequence[str] = ()
    """The house rules, other than the user's, that it took to agree."""
