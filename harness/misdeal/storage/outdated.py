"""Cases that an earlier release ruled on otherwise. They still open, and a run skips them."""

from typing import Any

from misdeal.text.request_paths import nearest_object
from misdeal_oracles import Ruling
from misdeal_oracles.fields import JsonObject, loose_number
from misdeal_oracles.names import BB_ANTE
from misdeal_oracles.table import MOST_PLAYERS
from misdeal_oracles.variants import SIZINGS
from misdeal_strategies.games import is_heads_up_with_no_small_blind

FORMER_REASONS = {"dead_button": "empty_seat"}


def was_ruled_otherwise(request: Any, ruling: Ruling, expected: JsonObject) -> bool:
    """A dead button and a tenth player were illegal, and a dead small blind was open heads-up too.

    Where odd blinds were accepted, a small blind of 0 was posted, and one that is no smaller than the big
    blind, or no whole number, was passed over.
    """
    was_refused_for = expected.get("reason") if expected["status"] == "illegal" else ""
    if ruling.reason == "dead_button":
        return was_refused_for in (None, "empty_seat")
    path, hand = nearest_object(request, "hand.players")
    if path != "hand":
        return False
    if isinstance(players := hand.get("players"), list) and len(players) == MOST_PLAYERS + 1:
        return was_refused_for in (None, "player_count")
    if ruling.rules.odd_blinds == "accept" and hand.get("small_blind") is not None:
        small, big = (loose_number(hand.get(key)) or 0 for key in ("small_blind", "big_blind"))
        return bool(small % 1) or not 0 < small < big
    return is_heads_up_with_no_small_blind(request, ruling)


def as_it_was_read(request: Any) -> Any:
    """The request without the fields that were once unknown, and so changed nothing."""
    if not isinstance(request, dict) or not isinstance(hand := request.get("hand"), dict):
        return request
    hand = {key: value for key, value in hand.items() if key not in ("game_type", BB_ANTE)}
    if isinstance(actions := hand.get("actions"), dict):
        hand["actions"] = {key: value for key, value in actions.items() if key not in SIZINGS}
    return {**request, "hand": hand}
