"""The first version of the solver's /strategy_grid, which takes an action line in big blinds.

NOT TRIED AGAINST THE LIVE SERVICE. It rests on the opening of the public documentation.
"""

from decimal import Decimal
from typing import Any

from misdeal.engine import CaseView, Unsupported

_TOKENS = {"fold": "F", "check": "X", "call": "C", "allin": "A", "bet": "B", "raise": "R"}
# How many decimals the service reads is not documented.
_PRECISION = Decimal("0.01")


def to_request(case: CaseView) -> dict[str, Any]:
    table = case.table
    if table.variant.name != "nlhe" or table.bb_ante:
        raise Unsupported("an action line is for plain hold'em")
    if table.post_seats or table.sb_seat < 0 or 2 * table.small_blind != table.big_blind:
        raise Unsupported("an action line has only the usual blinds")
    if case.ruling.reason == "check_facing_bet":
        raise Unsupported("C and X are one token")

    def in_big_blinds(chips: int) -> str:
        size = Decimal(chips) / table.big_blind
        if size != size.quantize(_PRECISION):
            raise Unsupported("an amount is no whole hundredth of a big blind")
        return f"{size.normalize():f}"

    tokens = [
        _TOKENS.get(entry.action, entry.cards)
        + (in_big_blinds(entry.amount or 0) if entry.action in ("bet", "raise") else "")
        for entry in case.entries
    ]
    from_small_blind = sorted(table.seats, key=lambda seat: (seat < table.sb_seat, seat))
    ante = in_big_blinds(table.ante)
    return {
        "stack_sizes": ",".join(in_big_blinds(table.stacks[seat]) for seat in from_small_blind),
        "game_format": f"{3 if table.straddled else 2}b-{ante if '.' in ante else ante + '.0'}",
        "action_line": "-".join(tokens),
    }
