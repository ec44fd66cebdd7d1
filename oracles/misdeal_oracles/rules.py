"""The switches that a table may set: house rules, and matters that nothing published settles."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Annotated, Literal, NamedTuple, get_args, get_type_hints

from misdeal_oracles.names import BB_ANTE, OMAHA

Decision = Literal["open", "accept", "reject"]


class HouseRule(NamedTuple):
    other_means: str
    """What the second value means, and then any third by its name."""
    source: str
    """Who plays the values that are not the default."""
    only_in: tuple[str, ...] = ()
    """The games, or `bb_ante`, on which it bears, if not on all."""

    def sentence(self, values: tuple[str, ...]) -> str:
        return f"`{values[1]}`: {self.other_means}"


class OpenMatter(NamedTuple):
    request_has: str
    if_accepted: str = ""

    def sentence(self, values: tuple[str, ...]) -> str:
        return f"Whether to accept {self.request_has}."


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """One table's house rules and its decisions on the open matters. The defaults are the TDA's."""

    min_raise: Annotated[
        Literal["increment", "double"],
        HouseRule(
            "the minimum is also at least twice the current bet. "
            "What is full, and what reopens, stays the same.",
            "Some European rooms",
        ),
    ] = "increment"
    underraise: Annotated[
        Literal["reject", "half_rule", "lifted"],
        HouseRule(
            "for chips put out without a word. An undersized raise of half the increment or more, or an "
            "undersized opening bet, becomes the minimum (or all-in, if that is less). A smaller raise is a "
            "call. Closed betting stays closed. `lifted`: for a declared raise. Any undersized raise becomes "
            "the minimum in that way.",
            "TDA 2024 rules 43-A and 52-A, at a live table",
        ),
    ] = "reject"
    straddle_open: Annotated[
        Literal["double", "plus_big_blind"],
        HouseRule("before the flop the increment starts at one big blind.", "Some cash games"),
    ] = "double"
    postflop_min_bet: Annotated[
        Literal["largest_blind", "big_blind"],
        HouseRule(
            "after the flop the increment starts at one big blind.",
            "PHH, whose `min_bet` holds on every street",
        ),
    ] = "largest_blind"
    allin_amount: Annotated[
        Literal["street_total", "chips_behind"],
        HouseRule("what `allin` entries and offers name.", "The solver's documentation"),
    ] = "street_total"
    short_blind: Annotated[
        Literal["full", "posted"],
        HouseRule("the current bet starts at the most that was really posted.", "pokerkit"),
    ] = "full"
    odd_chips: Annotated[
        Literal["one_each", "first_winner"], HouseRule("all go to one seat.", "pokerkit")
    ] = "one_each"
    bb_ante_order: Annotated[
        Literal["blind_first", "ante_first"],
        HouseRule(
            "a big blind who cannot cover both pays the big-blind ante before the blind.",
            "Most rooms polled by Card Player in 2019",
            (BB_ANTE,),
        ),
    ] = "blind_first"
    bomb_min_bet: Annotated[
        Literal["big_blind", "ante"],
        HouseRule("in a bomb pot the increment starts at the ante.", "The BARGE Rulebook", ("bomb",)),
    ] = "big_blind"
    pot_limit_antes: Annotated[
        Literal["counted", "left_out"],
        HouseRule(
            "before the flop, antes are no part of the pot that sets the limit.",
            "Live! Maryland's 2025 Poker Classic",
            OMAHA,
        ),
    ] = "counted"
    short_deck_trips: Annotated[
        Literal["below_straight", "above_straight"],
        HouseRule(
            "in short deck, three of a kind beats a straight.", "Some 6+ hold'em rooms", ("shortdeck",)
        ),
    ] = "below_straight"

    free_fold: Annotated[Decision, OpenMatter("a fold when checking is free")] = "open"
    loose_words: Annotated[
        Decision,
        OpenMatter("`call` with nothing to call, `bet` for `raise` or the reverse, or other letter case"),
    ] = "open"
    loose_types: Annotated[
        Decision,
        OpenMatter("a boolean, a float or a string for a whole number, or null in an optional field"),
    ] = "open"
    extra_values: Annotated[
        Decision,
        OpenMatter("an `amount` where none belongs, or a wrong `seat_no` on an entry", "They are ignored."),
    ] = "open"
    unanswerable_raise: Annotated[
        Decision,
        OpenMatter(
            "a raise when no live opponent can put in more than the current bet",
            "Some opponent must still have chips.",
        ),
    ] = "open"
    posts: Annotated[
        Decision, OpenMatter("a non-empty `post_seats`", "Each seat that is no blind posts a live big blind.")
    ] = "open"
    dead_small_blind: Annotated[
        Decision,
        OpenMatter(
            "no small blind (`sb_seat` is -1), with 3 or more players", "The big blind follows the button."
        ),
    ] = "open"
    short_straddle: Annotated[
        Decision,
        OpenMatter("a straddler who cannot cover the straddle after the ante", "It is like any short blind."),
    ] = "open"
    odd_blinds: Annotated[
        Decision,
        OpenMatter(
            "an odd big blind, or a `small_blind` that is not half of it",
            "A whole `small_blind` from 1 up to the big blind is posted, and any other is illegal. "
            "With none, half is rounded down.",
        ),
    ] = "open"
    oversize: Annotated[
        Decision,
        OpenMatter(
            "a stack over 2,000 big blinds, a seat above 8, or a tenth player",
            "An eleventh player is still illegal, as is one whom the deck cannot serve.",
        ),
    ] = "open"
    omitted_fields: Annotated[
        Decision, OpenMatter("no `ante` or no `straddle_seat`", "They are 0 and -1.")
    ] = "open"
    dead_button: Annotated[
        Decision,
        OpenMatter(
            "a `dealer_seat` from 0 to 8 where nobody sits, with 3 or more players",
            "The blinds, later streets and odd chips start from that seat's left.",
        ),
    ] = "open"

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
        return replace(self, **changes)  # type: ignore[arg-type]  # __post_init__ checks them.

    def changes(self) -> dict[str, str]:
        """The rules that are not at their default."""
        return {name: self[name] for name, values in CHOICES.items() if self[name] != values[0]}

    def permissive(self) -> Rules:
        """These house rules with every open matter accepted, for following a hand past one."""
        return self.updated(dict.fromkeys(OPEN_MATTERS, "accept"))


# The schemas, the manual's tables and `init` all follow from the fields above.
_DECLARED = {name: get_args(hint) for name, hint in get_type_hints(Rules, include_extras=True).items()}
ABOUT: Mapping[str, HouseRule | OpenMatter] = {name: about for name, (_, about) in _DECLARED.items()}
CHOICES: Mapping[str, tuple[str, ...]] = {name: get_args(values) for name, (values, _) in _DECLARED.items()}
"""The default is first."""
HOUSE_RULES = {name: CHOICES[name] for name, about in ABOUT.items() if isinstance(about, HouseRule)}
OPEN_MATTERS = {
    name: about.request_has.replace("`", "") for name, about in ABOUT.items() if isinstance(about, OpenMatter)
}
ONLY_IN = {
    name: about.only_in for name, about in ABOUT.items() if isinstance(about, HouseRule) and about.only_in
}
DEFAULT_RULES = Rules()


def other_values(rules: Rules, names: Iterable[str]) -> list[tuple[str, str]]:
    """Each of these house rules, with each value of it that `rules` do not play."""
    return [(name, value) for name in names for value in HOUSE_RULES[name] if value != rules[name]]


def house_rules_in(chosen: frozenset[str]) -> dict[str, tuple[str, ...]]:
    """The house rules that bear on a run of the `chosen` games and options."""
    return {
        name: values
        for name, values in HOUSE_RULES.items()
        if name not in ONLY_IN or chosen.intersection(ONLY_IN[name])
    }
