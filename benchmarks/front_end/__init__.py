"""A no-limit hold'em request parser as a solver team might write it, with switchable faults.

A model wrote it and its faults without sight of misdeal's generator. Nothing may be tuned on it: it
measures what misdeal finds in a parser that it was not fitted to.

`parser([])` is correct under the default house rules and refuses most open matters.
"""

from collections.abc import Callable, Iterable
from typing import Any

from front_end.catalogue import FAULTS, SHOWN_BY_STATUS
from front_end.fields import Refused, get
from front_end.walker import Walker

__all__ = ["FAULTS", "SHOWN_BY_STATUS", "parser"]


def parser(faults: Iterable[str]) -> Callable[[str, Any], dict[str, Any]]:
    """Return `function(op, request) -> verdict` with the named faults switched on."""
    chosen = frozenset(faults)
    if unknown := chosen - FAULTS.keys():
        raise ValueError(f"unknown faults: {sorted(unknown)}")

    def parse(op: str, request: Any) -> dict[str, Any]:
        if op != "decide":
            return {"status": "unsupported"}
        try:
            hand = get(request, "hand", dict)
            game = get(hand, "game_mode_code", str, "normal"), get(hand, "game_type_code", str, "nlhe")
            if game != ("normal", "nlhe"):
                return {"status": "unsupported"}
            walker = Walker(hand, chosen)
            for entry in get(get(hand, "actions", dict), "entries", list):
                walker.step(entry)
            return walker.decision()
        except Refused as refusal:
            return {"status": "illegal", "reason": str(refusal)}

    return parse
