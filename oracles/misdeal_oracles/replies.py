"""Putting a target's verdict into the one form in which verdicts are compared."""

from collections.abc import Callable, Mapping
from reprlib import repr as brief
from typing import Any

from misdeal_oracles.entries import WORDS
from misdeal_oracles.fields import JsonObject


class Malformed(Exception):
    """A verdict field does not have the shape that the protocol gives it."""


def _number(value: Any) -> Any:
    """A number. Fractions pass: half a chip is a wrong answer, not a broken reply."""
    if value is None or type(value) is int:
        return value
    if type(value) is float:
        return int(value) if value.is_integer() else value
    raise Malformed(f"{brief(value)} is not a number")


def _text(value: Any) -> Any:
    if value is not None and not isinstance(value, str):
        raise Malformed(f"{brief(value)} is not a string")
    return value


def _mapping(value: Any) -> JsonObject:
    if not isinstance(value, dict):
        raise Malformed(f"{brief(value)} is not an object")
    return value


def _sequence(value: Any) -> list[Any]:
    if not isinstance(value, list):
        raise Malformed(f"{brief(value)} is not a list")
    return value


def _seats(value: Any) -> list[Any]:
    if None in _sequence(value):
        raise Malformed("null is not a seat")
    return sorted(_number(seat) for seat in value)


def _chips_by_seat(value: Any) -> JsonObject:
    """A map of chips by seat. A seat that is left out has nothing."""
    return {seat: _number(chips) for seat, chips in _mapping(value).items() if _number(chips) != 0}


def _pots(value: Any) -> list[JsonObject]:
    """The pots, with empty ones dropped, and neighbours with the same seats merged."""
    pots: list[JsonObject] = []
    for pot in _sequence(value):
        amount = _number(_mapping(pot).get("amount"))
        if amount is None:
            raise Malformed("a pot has no amount")
        if amount == 0:
            continue
        seats = _seats(pot.get("seats"))
        if pots and pots[-1]["seats"] == seats:
            pots[-1]["amount"] += amount
        else:
            pots.append({"amount": amount, "seats": seats})
    return pots


def _knockouts(value: Any) -> JsonObject:
    return {seat: _seats(winners) for seat, winners in _mapping(value).items()}


def _offers(value: Any) -> list[JsonObject]:
    offers = []
    for offer in _sequence(value):
        if _text(_mapping(offer).get("action")) is None:
            raise Malformed("an offer has no action")
        amount, pot_size = _number(offer.get("amount")), _number(offer.get("pot_size"))
        offers.append({"action": offer["action"], "amount": amount, "pot_size": pot_size})
    return offers


def _past_moves(value: Any) -> list[JsonObject]:
    """The past moves, without board entries."""
    moves = (
        each for each in _sequence(value) if (_text(_mapping(each).get("action")) or "").lower() in WORDS
    )
    return [{key: _number(move.get(key)) for key in ("seat_no", "pot_size")} for move in moves]


_COLLECTIONS: Mapping[str, Callable[[Any], Any]] = {
    "stacks": _chips_by_seat,
    "bets": _chips_by_seat,
    "pots": _pots,
    "knockouts": _knockouts,
    "offers": _offers,
    "past_moves": _past_moves,
}


def is_given(verdict: Mapping[str, Any], name: str) -> bool:
    """Whether a verdict has a field. Null for a list or map is how some languages leave it out."""
    return name in verdict and (verdict[name] is not None or name not in _COLLECTIONS)


def normal(name: str, value: Any) -> Any:
    """The comparable form of the field `name`. Raises `Malformed`."""
    try:
        return _COLLECTIONS.get(name, _text if name == "street" else _number)(value)
    except Malformed as error:
        raise Malformed(f"{name}: {error}") from None
