"""All the answers that pass, written out for a test that cannot ask the reference."""

from typing import Any

from misdeal_oracles import Ruling
from misdeal_oracles.betting import Hand
from misdeal_oracles.comparing import differences
from misdeal_oracles.entries import WAGERS, WORDS
from misdeal_oracles.replies import normal
from misdeal_oracles.trace import hands_before_moves
from misdeal_oracles.verdicts import FIELDS


def _passes(ruling: Ruling, field: str, value: Any) -> bool:
    return not differences(ruling, {"status": "ok", field: value})


def other_answers(ruling: Ruling, hand: Hand, field: str) -> list[Any]:
    """The values that pass beside the reference's own. The comparison says which of the likely ones do."""
    likely: list[Any] = []
    if field == "to_call":
        likely = sorted({bet - hand.bets[hand.actor] for bet in hand.bets.values()})
    elif field in ("min_raise_to", "max_raise_to"):
        likely = [None, hand.minimum]
    return [each for each in likely if each != ruling.field(field) and _passes(ruling, field, each)]


def right_values(ruling: Ruling, hand: Hand) -> dict[str, list[Any]]:
    fields = (name for name in FIELDS[ruling.op] if name != "offers")
    return {name: [normal(name, ruling.field(name)), *other_answers(ruling, hand, name)] for name in fields}


def legal_offers(ruling: Ruling, hand: Hand) -> dict[str, tuple[int, int] | None]:
    """Each word that may be offered. A wager has its least and greatest amount."""
    legal: dict[str, tuple[int, int] | None] = {}
    for word in WORDS:
        span = (
            (hand.allin_amount(),) * 2 if word == "allin" else (min(hand.minimum, hand.all_in), hand.maximum)
        )
        if _passes(ruling, "offers", [{"action": word, "amount": span[0]}]):
            legal[word] = span if word in WAGERS else None
    return legal


def past_moves(hand: Hand) -> list[tuple[int, float | None]]:
    """Who made each move, and the pot_size of each bet or raise."""
    return [
        (move.seat, before.pot_fraction(move.total) if move.kind == "raise" and not move.all_in else None)
        for move, before in zip(hand.moves, hands_before_moves(hand), strict=True)
    ]
