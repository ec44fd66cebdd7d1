"""Features: the facts that a run can do without, because its target cannot express them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

from misdeal_oracles import Ruling
from misdeal_strategies.facts import BIG_CHIPS, BIG_STACK, facts

FEATURES: Mapping[str, str] = {
    "ante": "an ante",
    "straddle": "a straddle",
    "short_blind": "a player who is all-in from the ante or a blind",
    "heads_up": "two players",
    "seat_gaps": "seats that are not numbered from 0 without gaps",
    "listing_order": "players listed out of seat order",
    "extra_fields": "harmless or unknown fields",
    "big_chips": f"a big blind above {BIG_CHIPS:,}",
    "big_stacks": f"a stack above {BIG_STACK:,}",
    "settle": "finished hands",
    "illegal": "illegal requests of any kind",
    "format": "requests that are illegal by their format",
    "open": "open matters",
}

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
