"""Features: the facts that a run can do without, because its target cannot express them."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from misdeal_oracles import Ruling
from misdeal_strategies.facts import facts

OF_A_HAND = (
    "ante",
    "straddle",
    "short_blind",
    "heads_up",
    "seat_gaps",
    "listing_order",
    "extra_fields",
    "big_chips",
    "big_stacks",
    "settle",
)
FEATURES = (*OF_A_HAND, "illegal", "format", "open")
"""docs/strategies.md says what each means."""

HOLE_CARDS = "hole_cards"
"""Nearly every request has them. What is left out are those whose ruling turns on them."""
WITHOUT = (*FEATURES, HOLE_CARDS)

_OF_CARDS_SHOWN = ("no_cards_shown", "extra_cards_shown", "wrong_player_shown", "showdown_cards_missing")


def known_features(names: Iterable[str]) -> frozenset[str]:
    """`names` as a set. An unknown one is a `ValueError`."""
    if isinstance(names, str):
        raise ValueError(f"features come as a list, such as [{names!r}]")
    wanted = list(names)
    for name in wanted:
        if name not in WITHOUT:
            close = get_close_matches(str(name), WITHOUT, n=1)
            hint = f"did you mean {close[0]}?" if close else f"the features are {', '.join(WITHOUT)}"
            raise ValueError(f"unknown feature {name!r}: {hint}")
    return frozenset(wanted)


def features_of(request: Any, ruling: Ruling) -> set[str]:
    return set(facts(request, ruling, FEATURES))


def turns_on_hole_cards(request: Any, ruling: Ruling) -> bool:
    """Whether a parser that takes no hole cards would have to rule otherwise."""
    hand = ruling.hand
    if ruling.reason in _OF_CARDS_SHOWN or ruling.path.endswith(HOLE_CARDS):
        return True
    if hand and ruling.reason == "duplicate_card":
        board = request["hand"]["actions"]["entries"][ruling.entry]["action"].lower()
        return any(card.lower() in board for cards in hand.table.hole_cards.values() for card in cards)
    return bool(hand and ruling.op == "settle" and ruling.status == "ok" and len(hand.live) > 1)
