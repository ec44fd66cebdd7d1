"""Whether a request tells a parser with a misreading from a sound one."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from misdeal_oracles.comparing import Difference, differences
from misdeal_oracles.misreadings.catalogue import misread
from misdeal_oracles.reference import Reference, Ruling
from misdeal_oracles.verdicts import FIELDS

EVERY_FIELD = frozenset().union(*FIELDS.values())


def wrong_with(
    name: str, request: Any, ruling: Ruling, fields: Collection[str] = EVERY_FIELD
) -> list[Difference]:
    """How a parser with this misreading, which gives `fields`, would differ from `ruling` on its request."""
    try:
        wrong = misread(frozenset([name])).judge(ruling.op, request, ruling.rules)
        if wrong.status == "open":
            return []
        given = [
            each for each in FIELDS[ruling.op] if each in fields and wrong.status == ruling.status == "ok"
        ]
        verdict = {each: _offers(wrong) if each == "offers" else wrong.field(each) for each in given}
        return differences(ruling, {"status": wrong.status, **verdict})
    except (ArithmeticError, LookupError, ValueError):
        # Misreadings reach states that the rules never do, such as a pot with nobody in it.
        return []


def _offers(wrong: Ruling) -> list[Any]:
    """Its usual ones. If it holds offers to other rules than entries, also a raise of one chip."""
    offers: list[Any] = wrong.field("offers")
    if wrong.hand and type(wrong.reading).play_offer is not Reference.play_offer:
        least = {"action": wrong.hand.opening_word, "amount": wrong.hand.current_bet + 1}
        offers += [] if differences(wrong, {"status": "ok", "offers": [least]}) else [least]
    return offers
