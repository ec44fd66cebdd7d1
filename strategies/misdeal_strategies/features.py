"""Features of a request that a run can do without, because its target cannot express them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

from misdeal_oracles import Ruling
from misdeal_oracles.entries import WAGERS
from misdeal_oracles.fields import JsonObject
from misdeal_oracles.names import BB_ANTE
from misdeal_oracles.objections import REASONS
from misdeal_oracles.table import Table

BIG_CHIPS = 10_000
BIG_STACK = 200_000

FEATURES: Mapping[str, str] = {
    "ante": "an ante",
    "straddle": "a straddle",
    "short_blind": "a player who is all-in from the ante or a blind",
    "heads_up": "two players",
    "seat_gaps": "seats that are not numbered from 0 without gaps",
    "listing_order": "players listed out of seat order",
    "extra_fields": "harmless or unknown fields",
    "big_chips": "a big blind above 10,000",
    "big_stacks": "a stack above 200,000",
    "settle": "finished hands",
    "illegal": "illegal requests of any kind",
    "format": "requests that are illegal by their format",
    "open": "open matters",
}

HOLE_CARDS = "hole_cards"
"""Nearly every request has them. What is left out are those whose ruling turns on them."""
WITHOUT = (*FEATURES, HOLE_CARDS)

_OF_CARDS_SHOWN = ("no_cards_shown", "extra_cards_shown", "wrong_player_shown", "showdown_cards_missing")

HAND_FIELDS = ("big_blind", "ante", "dealer_seat", "sb_seat", "bb_seat", "straddle_seat", "post_seats")
_PLAIN_HAND = {*HAND_FIELDS, "players", "actions"}
_PLAIN_PLAYER = {"seat_no", "stack", "hole_cards"}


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


def has_seat_gaps(table: Table) -> bool:
    return max(table.seats) >= len(table.seats)


def features_of(request: Any, ruling: Ruling) -> set[str]:
    present = {
        "settle": ruling.op == "settle",
        "open": ruling.status == "open",
        "illegal": ruling.status == "illegal",
        "format": ruling.status == "illegal" and REASONS[ruling.reason] == "format",
    }
    if ruling.hand is not None:
        table = ruling.hand.table
        present |= {
            # A bomb pot is nothing without its ante.
            "ante": table.ante > 0 and table.variant.has_blinds,
            "straddle": table.straddled,
            "short_blind": any(table.stacks[seat] <= owed for seat, owed in table.forced_bets().items()),
            "heads_up": len(table.seats) == 2,
            "seat_gaps": has_seat_gaps(table),
            "listing_order": list(table.stacks) != sorted(table.stacks),
            "extra_fields": _has_extra_fields(request, table),
            "big_chips": table.big_blind > BIG_CHIPS,
            "big_stacks": max(table.stacks.values()) > BIG_STACK,
        }
    return {name for name, there in present.items() if there}


def turns_on_hole_cards(request: Any, ruling: Ruling) -> bool:
    """Whether a parser that takes no hole cards would have to rule otherwise."""
    hand = ruling.hand
    if ruling.reason in _OF_CARDS_SHOWN or ruling.path.endswith(HOLE_CARDS):
        return True
    if hand and ruling.reason == "duplicate_card":
        board = request["hand"]["actions"]["entries"][ruling.entry]["action"].lower()
        return any(card.lower() in board for cards in hand.table.hole_cards.values() for card in cards)
    return bool(hand and ruling.op == "settle" and ruling.status == "ok" and len(hand.live) > 1)


def plain_fields(table: Table) -> set[str]:
    """Those of `hand` that are written for such a table."""
    return _PLAIN_HAND.union(filter(None, (table.variant.named_by, BB_ANTE if table.bb_ante else "")))


def _has_extra_fields(request: JsonObject, table: Table) -> bool:
    hand = request["hand"]
    return bool(
        request.keys() - {"request_id", "hand"}
        or hand.keys() - plain_fields(table)
        or any(player.keys() - _PLAIN_PLAYER for player in hand["players"])
        or any(
            entry.keys()
            - ({"action", "amount"} if str(entry.get("action")).lower() in WAGERS else {"action"})
            for entry in hand["actions"]["entries"]
            if isinstance(entry, dict)
        )
    )
