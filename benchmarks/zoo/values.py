"""Reading JSON values as objects, lists, numbers and cards."""

from typing import Any

from zoo.config import Config, Refusal

RANKS = "23456789TJQKA"
SUITS = "cdhs"
DECK = frozenset(rank + suit for rank in RANKS for suit in SUITS)


def read_object(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Refusal("object_expected")
    return value


def read_list(value: Any) -> list[Any]:
    if not isinstance(value, list):
        raise Refusal("list_expected")
    return value


def optional(fields: dict[str, Any], name: str, default: Any, config: Config) -> Any:
    if name not in fields:
        return default
    if fields[name] is None:
        config.meet("loose_types")
        return default
    return fields[name]


def as_whole_number(value: Any) -> int | None:
    """The whole number that a lenient reader would see, if any."""
    if isinstance(value, str):
        try:
            return int(value)
        except ValueError:
            try:
                value = float(value)
            except ValueError:
                return None
    if isinstance(value, int) or (isinstance(value, float) and value.is_integer()):
        return int(value)
    return None


def read_number(value: Any, config: Config) -> int:
    if type(value) is int:
        return value
    number = as_whole_number(value)
    if number is not None:
        config.meet("loose_types")
        return number
    if "fraction_accepted" in config.faults and isinstance(value, float) and value % 1 > 0:
        return int(value)
    if "text_number_crashes" in config.faults and isinstance(value, str):
        return int(value)
    raise Refusal("whole_number_expected")


def read_cards(text: Any, config: Config) -> list[str]:
    if not isinstance(text, str) or not text or not text.isascii():
        raise Refusal("cards_expected")
    cards = [text[at].upper() + text[at + 1 : at + 2].lower() for at in range(0, len(text), 2)]
    if not DECK.issuperset(cards):
        raise Refusal("unknown_word_or_card")
    if "".join(cards) != text:
        config.meet("loose_words")
    return cards


def to_int32(number: int) -> int:
    return (number + 2**31) % 2**32 - 2**31


def to_float32(number: int) -> int:
    """Round to the 24 significant bits of a single-precision float, ties to even."""
    step = 1 << max(0, number.bit_length() - 24)
    return round(number / step) * step
