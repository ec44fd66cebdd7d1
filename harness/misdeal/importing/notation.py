"""Money and cards as histories write them."""

import re
from collections.abc import Iterable
from decimal import Decimal
from reprlib import repr as brief

from misdeal.importing.records import UNREADABLE, Cards, Skip

_SCALES = (1, 100, 10**3, 10**4, 10**5, 10**6)
_LARGEST = 10**15
# A program that adds binary floats writes 0.3 as 0.30000000000000004.
_NOISE = Decimal("1e-9")
_CARD = re.compile(r"(10|[2-9TJQKA?X])([cdhs?X])", re.IGNORECASE | re.ASCII)


def scale_for(amounts: Iterable[Decimal], *, in_cents: bool = False) -> int:
    """Chips to the unit: 1 if every amount is whole, else 100, or more if even cents are too coarse."""
    fractions = [amount for amount in map(bounded, amounts) if amount % 1]
    for scale in _SCALES[1:] if in_cents else _SCALES:
        if all(_is_whole(amount * scale, scale) for amount in fractions):
            return scale
    raise Skip("half chips", "an amount has more than six decimals")


def chips(amount: Decimal, scale: int) -> int:
    scaled = bounded(amount) * scale
    if not _is_whole(scaled, scale):
        raise Skip("half chips", f"{amount} is not a whole number of chips")
    return round(scaled)


def bounded(amount: Decimal) -> Decimal:
    """`amount`, if it is safe to compute with."""
    if not amount.is_finite() or amount.copy_abs() >= _LARGEST:
        raise Skip(UNREADABLE, f"{brief(str(amount))} is not an amount")
    return amount


def _is_whole(scaled: Decimal, scale: int) -> bool:
    return abs(scaled - round(scaled)) < _NOISE * scale


def count_cards(text: str) -> int:
    """How many cards a text has, hidden ones too."""
    return len(_CARD.findall(text))


def read_cards(text: str) -> Cards | None:
    """The cards in `Ah Kd` or `AhKd`. None if any is hidden, as `??` or `XX`."""
    if _CARD.sub("", text).strip(" ,"):
        raise Skip(UNREADABLE, f"{brief(text)} is not cards")
    if "?" in text or "X" in text.upper():
        return None
    return tuple([rank.upper().replace("10", "T") + suit.lower() for rank, suit in _CARD.findall(text)])
