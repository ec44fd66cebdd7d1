"""The switches that a table may set: house rules, and matters that nothing published settles."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from difflib import get_close_matches

HOUSE_RULES: Mapping[str, tuple[str, ...]] = {
    "min_raise": ("increment", "double"),
    "underraise": ("reject", "half_rule"),
    "straddle_open": ("double", "plus_big_blind"),
    "postflop_min_bet": ("largest_blind", "big_blind"),
    "allin_amount": ("street_total", "chips_behind"),
    "short_blind": ("full", "posted"),
    "odd_chips": ("one_each", "first_winner"),
}

OPEN_MATTERS: Mapping[str, str] = {
    "free_fold": "a fold when checking is free",
    "loose_words": "call with nothing to call, bet for raise or the reverse, or other letter case",
    "loose_types": "a boolean, a float or a string for a whole number, or null in an optional field",
    "extra_values": "an amount where none belongs, or a wrong seat_no on an entry",
    "unanswerable_raise": "a raise when no live opponent can put in more than the current bet",
    "posts": "a non-empty post_seats",
    "dead_small_blind": "no small blind (sb_seat is -1)",
    "short_straddle": "a straddler who cannot cover the straddle after the ante",
    "odd_blinds": "an odd big blind, or a small_blind that is not half of it",
    "oversize": "a stack over 2,000 big blinds, or a seat above 8",
}

CHOICES: Mapping[str, tuple[str, ...]] = {
    **HOUSE_RULES,
    **dict.fromkeys(OPEN_MATTERS, ("open", "accept", "reject")),
}


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """One table's house rules and its decisions on the open matters. The defaults are the TDA's."""

    min_raise: str = "increment"
    underraise: str = "reject"
    straddle_open: str = "double"
    postflop_min_bet: str = "largest_blind"
    allin_amount: str = "street_total"
    short_blind: str = "full"
    odd_chips: str = "one_each"

    free_fold: str = "open"
    loose_words: str = "open"
    loose_types: str = "open"
    extra_values: str = "open"
    unanswerable_raise: str = "open"
    posts: str = "open"
    dead_small_blind: str = "open"
    short_straddle: str = "open"
    odd_blinds: str = "open"
    oversize: str = "open"

    def __post_init__(self) -> None:
        for name, allowed in CHOICES.items():
            if self[name] not in allowed:
                raise ValueError(f"rule {name} cannot be {self[name]!r}: choose {' or '.join(allowed)}")

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{name}={value!r}' for name, value in self.changes().items())})"

    def __getitem__(self, name: str) -> str:
        value: str = getattr(self, name)
        return value

    def updated(self, changes: Mapping[str, str]) -> Rules:
        """These rules with `changes` made. An unknown name or value is a `ValueError`."""
        for name in changes:
            if name not in CHOICES:
                close = get_close_matches(str(name), CHOICES, n=1)
                hint = f"did you mean {close[0]}?" if close else f"the rules are {', '.join(CHOICES)}"
                raise ValueError(f"unknown rule {name!r}: {hint}")
        return replace(self, **changes)

    def changes(self) -> dict[str, str]:
        """The rules that are not at their default."""
        return {field.name: self[field.name] for field in fields(self) if self[field.name] != field.default}

    def permissive(self) -> Rules:
        """These house rules with every open matter accepted, for following a hand past one."""
        return self.updated(dict.fromkeys(OPEN_MATTERS, "accept"))


DEFAULT_RULES = Rules()
