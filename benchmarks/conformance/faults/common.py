"""Faults that several engines have, each in code of its own."""

from __future__ import annotations

from conformance.fault import Fault

SHORT_ALL_IN_SHRINKS_INCREMENT = Fault(
    "short_all_in_shrinks_increment",
    "min_raise",
    4,
    "After a short all-in, the next minimum raise is too low.",
    ("minimum_counts_from_last_lift", "short_all_in_shrinks_increment", "minimum_is_highest_so_far"),
)
SHORT_ALL_IN_REOPENS = Fault(
    "short_all_in_reopens", "reopening", 5, "Any short all-in reopens the betting.", ("any_all_in_reopens",)
)
RAISE_AGAINST_NOBODY = Fault(
    "raise_against_nobody",
    "reopening",
    6,
    "A player may raise when every opponent is all-in.",
    ("raise_offered_without_opponent",),
)
LAST_PLAYER_IS_ASKED = Fault(
    "last_player_is_asked",
    "order",
    6,
    "The last player with chips is asked to act though nobody has bet more.",
    (
        "last_player_is_asked_preflop",
        "last_player_finishes_the_round",
        "last_player_must_match_a_short_blind",
    ),
)
ALL_IN_FOR_LESS_COUNTS_AS_RAISE = Fault(
    "all_in_for_less_counts_as_raise",
    "amounts",
    4,
    "A whole stack is taken as a raise even when it does not exceed the current bet.",
    ("whole_stack_raise_may_be_a_call",),
)
