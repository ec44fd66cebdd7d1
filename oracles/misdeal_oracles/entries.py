"""The form of one entry, read without regard to the state of the hand."""

from reprlib import repr as brief
from typing import Any, NamedTuple

from misdeal_oracles.cards import RANKS
from misdeal_oracles.fields import (
    JsonObject,
    a_string,
    an_object,
    cards_in,
    loose_number,
    optional,
    required,
    whole,
)
from misdeal_oracles.objections import Illegal, Matters

WAGERS = ("bet", "raise", "allin")
WORDS = ("fold", "check", "call", *WAGERS)
BOARD = "board"


class Entry(NamedTuple):
    word: str
    """One of `WORDS`, or `BOARD`."""
    amount: int = 0
    cards: tuple[str, ...] = ()
    seat_no: float | None = None
    """The seat that the entry claims, if it names one."""


_BARE = {word: Entry(word) for word in WORDS if word not in WAGERS}


def read_entry(raw: Any, where: str, matters: Matters) -> Entry:
    if type(raw) is dict and len(raw) == 1 and type(action := raw.get("action")) is str and action in _BARE:
        return _BARE[action]
    path = where + ".action"
    action = a_string(required(an_object(raw, where), "action", where), path)
    word = action.lower()
    cards: tuple[str, ...] = ()
    if word in WORDS and action.isascii():
        if word != action:
            matters.meet("loose_words", f"{action!r} has other letter case than {word!r}", path)
    elif _looks_like_cards(action):
        word, cards = BOARD, cards_in(action, path, matters)
    else:
        raise Illegal("unknown_action", f"{brief(action)} is neither an action nor cards", path)

    amount = 0
    if word in WAGERS:
        amount = whole(required(raw, "amount", where), 0, where + ".amount", matters)
    elif "amount" in raw and _ignorable(raw, "amount", where, matters) not in (None, 0):
        message = f"a {word} entry takes no amount, but has {brief(raw['amount'])}"
        matters.meet("extra_values", message, where + ".amount")
    seat_no = _ignorable(raw, "seat_no", where, matters) if "seat_no" in raw else None
    return Entry(word, amount, cards, seat_no)


def _looks_like_cards(action: str) -> bool:
    return action[:1].isdigit() or (len(action) in (2, 4, 6, 8, 10) and action[0].upper() in RANKS)


def _ignorable(raw: JsonObject, key: str, where: str, matters: Matters) -> float | None:
    """Reads a number that changes nothing. Whatever stands there is at worst an open matter."""
    value = optional(raw, key, None, where, matters)
    if value is None or type(value) is int:
        return value
    number = loose_number(value)
    matter = "loose_types" if number is not None and number == int(number) else "extra_values"
    matters.meet(matter, f"{where}.{key} is {brief(value)}", f"{where}.{key}")
    return number
