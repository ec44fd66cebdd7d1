"""Reading single JSON values of a request: objects, lists, whole numbers and cards."""

import math
from reprlib import repr as brief
from typing import Any

from misdeal_oracles.cards import DECK
from misdeal_oracles.objections import Illegal, Matters

JsonObject = dict[str, Any]
"""A part of a request or a reply, as it is on the wire and before it is known to be sound."""

_CARDS = frozenset(DECK)


def required(parent: JsonObject, key: str, where: str) -> Any:
    if key not in parent:
        path = f"{where}.{key}" if where else key
        raise Illegal("missing_field", f"{path} is missing", path)
    return parent[key]


def optional(parent: JsonObject, key: str, default: Any, where: str, matters: Matters) -> Any:
    value = parent.get(key, default)
    if value is None and key in parent:
        path = f"{where}.{key}" if where else key
        matters.meet("loose_types", f"{path} is null", path)
        return default
    return value


def an_object(value: Any, path: str) -> JsonObject:
    if not isinstance(value, dict):
        raise Illegal("wrong_type", f"{path} must be an object, not {brief(value)}", path)
    return value


def a_list(value: Any, path: str) -> list[Any]:
    if not isinstance(value, list):
        raise Illegal("wrong_type", f"{path} must be a list, not {brief(value)}", path)
    return value


def a_string(value: Any, path: str) -> str:
    if not isinstance(value, str):
        raise Illegal("wrong_type", f"{path} must be a string, not {brief(value)}", path)
    return value


def whole(value: Any, least: int, path: str, matters: Matters) -> int:
    """A whole number of at least `least`."""
    number = value if type(value) is int else _loosely_whole(value, path, matters)
    if number < least:
        raise Illegal("number_too_small", f"{path} must be at least {least}, not {brief(number)}", path)
    return number


def loose_number(value: Any) -> float | None:
    """The number that a tolerant parser would read in `value`, if any."""
    if not isinstance(value, int | float | str):
        return None
    for convert in (int, float) if isinstance(value, str | int) else (float,):
        try:
            number: float = convert(value)
        except ValueError:
            continue
        return number if isinstance(number, int) or math.isfinite(number) else None
    return None


def _loosely_whole(value: Any, path: str, matters: Matters) -> int:
    number = loose_number(value)
    if number is None:
        raise Illegal("not_a_number", f"{path} must be a whole number, not {brief(value)}", path)
    if number != int(number):
        raise Illegal("fractional_number", f"{path} must be whole chips, not {brief(value)}", path)
    matters.meet("loose_types", f"{path} is {brief(value)} where a whole number belongs", path)
    if isinstance(value, bool):
        # Nothing says which number a boolean is, so what follows cannot be held against the request.
        matters.decide()
    return int(number)


def cards_in(text: str, path: str, matters: Matters) -> tuple[str, ...]:
    """The cards that `text` spells, such as `8dAsAc`."""
    written = tuple([text[start : start + 2] for start in range(0, len(text), 2)])
    if _CARDS.issuperset(written):
        return written
    cards = tuple(card.capitalize() for card in written)
    if not text.isascii() or not _CARDS.issuperset(cards):
        raise Illegal("bad_card", f"{brief(text)} is not cards: each is a rank and a suit, as in Th", path)
    matters.meet("loose_words", f"{brief(text)} has other letter case than {brief(''.join(cards))}", path)
    return cards
