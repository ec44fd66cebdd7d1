"""What is wrong with a verdict, and how, apart from the hand in which it happened."""

from __future__ import annotations

from typing import Literal, NoReturn, get_args

from misdeal_oracles.names import FAILURES, Failure

WrongField = Literal[
    "street",
    "actor",
    "to_call",
    "may_raise",
    "min_raise_to",
    "max_raise_to",
    "pot",
    "stacks",
    "bets",
    "pots",
    "offer",
    "pot_size",
    "past_seat",
    "past_pot_size",
    "payout",
    "knockouts",
]
OwnCheck = Literal["invariant", "outside"]
"""What the user asks beyond the rules: an invariant, or that a table outside the limits be refused."""
What = Literal[
    WrongField, "accepted", "refused", Failure, OwnCheck, "silenced", "departure", "dispute", "unknown"
]
"""`silenced` is the gate's, `departure` and `dispute` pokerkit's. `unknown` is whatever else a file holds."""

_KNOWN: dict[str, What] = {what: what for what in get_args(What)}


class Symptom(str):
    """What is wrong and how. As a string it is its name in files and the API, such as `min_raise_to:low`."""

    __slots__ = ("how", "place", "what")
    what: What
    how: str
    """`high` or `low` for a number, the broken rule for an accepted request, the exception for a crash."""
    place: str
    """Where a crash happened, if a stack trace tells."""

    def __new__(cls, what: What, how: str = "", place: str = "") -> Symptom:
        name = how if what == "unknown" else f"{what}:{how}" if how else what
        symptom = super().__new__(cls, f"{name} at {place}" if place else name)
        for slot, value in (("what", what), ("how", how), ("place", place)):
            object.__setattr__(symptom, slot, value)
        return symptom

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a symptom cannot be changed")

    def __reduce__(self) -> tuple[type[Symptom], tuple[What, str, str]]:
        return Symptom, (self.what, self.how, self.place)

    @classmethod
    def named(cls, name: str) -> Symptom:
        """The symptom for a name that comes from a file or from a user's program."""
        what, _, how = name.partition(":")
        if what not in _KNOWN:
            return cls("unknown", name)
        how, _, place = how.partition(" at ") if what in ("crash", "invariant") else (how, "", "")
        return cls(_KNOWN[what], how, place)

    @property
    def is_failure(self) -> bool:
        return self.what in FAILURES

    @property
    def is_own_check(self) -> bool:
        return self.what in get_args(OwnCheck)

    @property
    def is_of_raising(self) -> bool:
        """Whether it is about the right to raise, or the least size of a raise."""
        if self.what == "accepted":
            return self.how in ("below_minimum", "not_reopened")
        return self.what in ("min_raise_to", "may_raise", "offer")
