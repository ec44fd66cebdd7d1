"""The names of the situations and contexts, by group."""

from collections.abc import Mapping
from itertools import pairwise

from misdeal_oracles.cards import CATEGORIES
from misdeal_oracles.names import BB_ANTE, OMAHA, STREETS
from misdeal_oracles.objections import REASONS
from misdeal_oracles.rules import OPEN_MATTERS

RAISE_COUNTS = ("", "first raise", "second raise", "third raise", "fourth raise", "fifth or later raise")
SHORT_COUNTS = (
    "",
    "one short all-in",
    "two short all-ins",
    "three short all-ins",
    "four or more short all-ins",
)
SIDE_POTS = ("", "one side pot", "two side pots", "three or more side pots")
PAID_POTS = ("one pot paid", "two pots paid", "three pots paid", "four pots paid", "five or more pots paid")
TIES = ("", "", "two-way tie", "three-way tie", "four-way or wider tie")
NEIGHBOURS = tuple(f"{higher} against {lower}" for lower, higher in pairwise(CATEGORIES))
CLOSED = {"check": "closed to a checker", "call": "closed to a caller", "raise": "closed to the raiser"}
TWO_LEFT = ("two left after the flop, without the button", "two left after the flop, with the button")
STACK_AT_CALL = {-1: "stack one under the call", 0: "stack exactly the call", 1: "stack one over the call"}
STACK_AT_MINIMUM = {
    -1: "stack one under the minimum",
    0: "stack exactly the minimum",
    1: "stack one over the minimum",
}

GROUPS: Mapping[str, tuple[str, ...]] = {
    "min_raise": (
        "no bet or raise yet",
        *RAISE_COUNTS[1:],
        "raise of exactly the minimum",
        "raise above the minimum",
        "all-in of exactly a full raise",
        "all-in above a full raise",
        "all-in one chip short of a full raise",
        "all-in of exactly half a raise",
        "all-in over half a raise",
        "all-in under half a raise",
        "short opening all-in",
        "short all-in after a full raise",
        "short all-in after a full all-in",
        "full raise after a short all-in",
        "larger increment on an earlier street",
        "stack between the call and the minimum",
        *STACK_AT_MINIMUM.values(),
        "no opponent can reach the minimum",
    ),
    "reopening": (
        *SHORT_COUNTS[1:],
        "yet to act after a short all-in",
        "option after a short all-in",
        "closed to a limper",
        *CLOSED.values(),
        "closed by one chip",
        "closed after several short all-ins",
        "closed here but reopened for another",
        "reopened by a full raise",
        "reopened by short all-ins adding up",
        "reopened to the chip by short all-ins",
        "still open after one more short all-in",
        "raise after short all-ins added up",
        "every opponent all-in",
        "no opponent can exceed the bet",
    ),
    "order": (
        "first to act",
        "option to check or raise",
        "blind against blind",
        *TWO_LEFT,
        "last player with chips not asked",
        "no decision at all",
        "last to act",
        "all-in seat skipped",
        "folded seat skipped",
    ),
    "amounts": (
        "short small blind",
        "short big blind",
        "all-in for exactly the blind",
        "short ante",
        "all-in for exactly the ante",
        "stack well under the call",
        *STACK_AT_CALL.values(),
        "call for less than the bet",
        "chips already in on the street",
    ),
    "side_pots": (
        *SIDE_POTS[1:],
        "won without a showdown",
        "uncalled chips returned",
        "board run out with no betting",
        *PAID_POTS,
        "dead money in a side pot",
        "dead money part-way up a layer",
        "pots with different winners",
        *TIES[2:],
        "tie in a side pot",
        "same players tie for two pots",
        "tie across unequal all-ins",
        "one odd chip",
        "several odd chips",
        "knockout",
        "knockout by several winners",
        "knockouts in different pots",
    ),
    "showdown": (
        *(f"won with {name}" for name in CATEGORIES),
        "won with the wheel",
        "decided within a category",
        "decided by the last card",
        "the board plays",
        "a board that plays is beaten",
        *NEIGHBOURS,
    ),
    # With the default rules the reference finds a raise with no opponent open, so it has no place here.
    "illegal": tuple(
        f"illegal: {reason}"
        for reason in REASONS
        if reason not in (*OPEN_MATTERS, "no_opponent", "over_pot_limit", "not_all_in")
    ),
    "open": tuple(f"open: {matter}" for matter in OPEN_MATTERS),
}
SITUATIONS = tuple(name for names in GROUPS.values() for name in names)

STACK_AT_LIMIT = {
    -1: "stack one under the pot limit",
    0: "stack exactly the pot limit",
    1: "stack one over the pot limit",
}
_OMAHA_SHOWDOWNS = (
    "four of a suit on the board and one in hand",
    "a board that would play",
    "any five cards would pay otherwise",
)
_SHORT_DECK_SHOWDOWNS = ("won with A-6-7-8-9", "A-6-7-8-9 is beaten", "flush against full house")
_OF_OMAHA = (
    *STACK_AT_LIMIT.values(),
    "stack well over the pot limit",
    "raise of exactly the pot limit",
    "raise one under the pot limit",
    "pot limit with a short or dead blind",
    "pot limit with a straddle",
    "pot limit with antes",
    "pot limit with chips already in",
    "pot limit after a short all-in",
    "pot limit after the flop, with a short or dead blind",
    *_OMAHA_SHOWDOWNS,
    "illegal: over_pot_limit",
)
GAME_SITUATIONS: Mapping[str, tuple[str, ...]] = {
    "bomb": ("first to act in a bomb pot", "short ante in a bomb pot"),
    "aof": ("first to push", "facing one push", "facing several pushes", "illegal: not_all_in"),
    **dict.fromkeys(OMAHA, _OF_OMAHA),
    "shortdeck": ("button blind", "option of the button blind", *_SHORT_DECK_SHOWDOWNS),
    BB_ANTE: (
        "big-blind ante",
        "big blind cannot cover ante and blind",
        "big blind exactly covers ante and blind",
        "big-blind ante with a side pot",
        "big-blind ante of a folded player",
    ),
}
"""By what must be chosen for them to arise."""
EVERY_SITUATION = frozenset(SITUATIONS).union(*GAME_SITUATIONS.values())

SIZES = {size: f"{size} players" for size in range(2, 11)}
TABLE_CONTEXTS = {
    "ante": "ante in any game",
    "straddle": "straddle",
    "seat gaps": "seat_gaps",
    "big chips": "big_chips",
}
"""Each with the fact that it stands for."""
CONTEXTS = (*STREETS, *list(SIZES.values())[:-1], *TABLE_CONTEXTS)
"""Those that every run can reach. Ten players are an open matter."""

AT_THE_END = frozenset(
    {*GROUPS["showdown"], *GROUPS["side_pots"], "no decision at all", "last player with chips not asked"}
    - {*SIDE_POTS}
    | {*_OMAHA_SHOWDOWNS, *_SHORT_DECK_SHOWDOWNS}
)
"""Those that only a finished hand is in."""
