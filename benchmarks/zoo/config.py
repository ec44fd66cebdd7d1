"""Which faults are on, which rules are played, and the two ways to turn a request down."""

import copy
from collections.abc import Iterable, Mapping

from zoo.catalogue import FAULTS
from zoo.game_catalogue import GAME_FAULTS

OPEN_MATTERS = (
    "free_fold",
    "loose_words",
    "loose_types",
    "extra_values",
    "unanswerable_raise",
    "posts",
    "dead_small_blind",
    "short_straddle",
    "odd_blinds",
    "oversize",
    "dead_button",
)

# The first value is the default.
RULE_VALUES = {
    "min_raise": ("increment", "double"),
    "underraise": ("reject", "half_rule", "lifted"),
    "straddle_open": ("double", "plus_big_blind"),
    "postflop_min_bet": ("largest_blind", "big_blind"),
    "allin_amount": ("street_total", "chips_behind"),
    "short_blind": ("full", "posted"),
    "odd_chips": ("one_each", "first_winner"),
    "bb_ante_order": ("blind_first", "ante_first"),
    "bomb_min_bet": ("big_blind", "ante"),
    "pot_limit_antes": ("counted", "left_out"),
    "short_deck_trips": ("below_straight", "above_straight"),
    **dict.fromkeys(OPEN_MATTERS, ("reject", "accept")),
    "omitted_fields": ("accept", "reject"),
}


class Refusal(Exception):
    """The request is illegal, or meets an open matter that is set to be refused."""


class Unsupported(Exception):
    """The request is for a game that is not played here."""


class Config:
    def __init__(self, faults: Iterable[str], rules: Mapping[str, str]) -> None:
        self.faults = frozenset(faults)
        self.game_faults = frozenset(name for name in self.faults if name not in FAULTS)
        if unknown := sorted(self.game_faults.difference(*GAME_FAULTS.values())):
            raise ValueError(f"unknown fault: {', '.join(unknown)}")
        for name, value in rules.items():
            if name not in RULE_VALUES:
                raise ValueError(f"unknown rule: {name}")
            if value not in RULE_VALUES[name]:
                raise ValueError(f"{name} must be {' or '.join(RULE_VALUES[name])}, not {value!r}")
        self.rules = {name: rules.get(name, values[0]) for name, values in RULE_VALUES.items()}

    def within(self, keys: Iterable[str]) -> "Config":
        """The same settings, with a game's faults left on only if it is among these keys of `GAME_FAULTS`."""
        idle = self.game_faults.difference(*(GAME_FAULTS[key] for key in keys))
        narrowed = copy.copy(self)
        narrowed.faults = self.faults - idle
        narrowed.game_faults = self.game_faults - idle
        return narrowed

    def meet(self, open_matter: str) -> None:
        """Refuse the request unless this open matter is set to be accepted."""
        if self.rules[open_matter] == "reject":
            raise Refusal(open_matter)
