"""The reference's answers, in the shape that a target gives them."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from misdeal_oracles.betting import Hand
from misdeal_oracles.fields import JsonObject
from misdeal_oracles.names import STREETS, Op
from misdeal_oracles.pots import Dealer, Pot, Settlement

Verdict = JsonObject
"""As it is on the wire."""


def plain_fields(hand: Hand) -> Verdict:
    """The fields of a decision that are single values."""
    least, most = hand.raise_range or (None, None)
    return {
        "street": STREETS[hand.street],
        "actor": hand.waiting[0],
        "to_call": hand.to_call,
        "min_raise_to": least,
        "max_raise_to": most,
        "pot": hand.pot,
    }


def _offers(hand: Hand) -> list[JsonObject]:
    """The moves at the edges of what is legal, leaving out any that is an open matter."""
    if hand.table.variant.all_in_only:
        return [{"action": "fold"}, {"action": "allin", "amount": hand.allin_amount()}]
    offers: list[JsonObject] = (
        [{"action": "fold"}, {"action": "call"}] if hand.to_call else [{"action": "check"}]
    )
    if hand.raise_is_legal:
        least, most, word = hand.minimum, hand.maximum, hand.opening_word
        if least < most:
            offers.append({"action": word, "amount": least, "pot_size": hand.pot_fraction(least)})
        word, amount = ("allin", hand.allin_amount()) if most == hand.all_in else (word, most)
        offers.append({"action": word, "amount": amount, "pot_size": hand.pot_fraction(most)})
    return offers


def _by_seat(chips: Mapping[int, int]) -> dict[str, int]:
    return {str(seat): chips[seat] for seat in sorted(chips)}


def _pots(pots: Iterable[Pot]) -> list[JsonObject]:
    return [{"amount": pot.amount, "seats": sorted(pot.seats)} for pot in pots]


def decision_field(name: str, dealer: Dealer) -> Any:
    """One field of a decision, so that only those which a target gives need be worked out."""
    hand = dealer.hand
    if name in ("pots", "offers"):
        return _pots(dealer.pots_so_far()) if name == "pots" else _offers(hand)
    if name in ("stacks", "bets"):
        return _by_seat(hand.stacks if name == "stacks" else hand.bets)
    return plain_fields(hand)[name]


SETTLEMENT_FIELDS: Mapping[str, Callable[[Settlement], Any]] = {
    "stacks": lambda settled: _by_seat(settled.stacks),
    "pots": lambda settled: _pots(settled.pots),
    "knockouts": lambda settled: {str(seat): sorted(by) for seat, by in sorted(settled.knockouts.items())},
}

FIELDS: Mapping[Op, tuple[str, ...]] = {
    "decide": (
        "street",
        "actor",
        "to_call",
        "min_raise_to",
        "max_raise_to",
        "pot",
        "stacks",
        "bets",
        "pots",
        "offers",
    ),
    "settle": tuple(SETTLEMENT_FIELDS),
}
COMPARED: Mapping[Op, tuple[str, ...]] = {**FIELDS, "decide": (*FIELDS["decide"], "past_moves")}
"""A target may also tell how it read the entries. The reference's own verdict does not repeat them."""
