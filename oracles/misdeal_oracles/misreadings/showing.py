"""Whether a request tells a parser with a misreading from a sound one."""

from collections.abc import Collection
from typing import Any

from misdeal_oracles.comparing import Difference, differences
from misdeal_oracles.misreadings.catalogue import are_of_pots, misread
from misdeal_oracles.pots import Dealer
from misdeal_oracles.reference import Reference, Ruling
from misdeal_oracles.verdicts import FIELDS, Verdict

EVERY_FIELD = frozenset().union(*FIELDS.values())


def wrong_with(
    name: str, request: Any, ruling: Ruling, fields: Collection[str] = EVERY_FIELD
) -> list[Difference]:
    """How a parser with this misreading, which gives `fields`, would differ from `ruling` on its request."""
    # The target is held to this matter and the reference is not, so every misreading would seem to show.
    if ruling.reason == "omitted_fields":
        return []
    verdict = verdict_with(frozenset([name]), request, ruling, fields if ruling.status == "ok" else ())
    return differences(ruling, verdict) if verdict else []


def verdict_with(
    names: frozenset[str], request: Any, ruling: Ruling, fields: Collection[str]
) -> Verdict | None:
    """What a parser with these misreadings would say, if it gives `fields`. None if that cannot be told."""
    try:
        if are_of_pots(names):
            wrong = (
                Ruling(ruling.op, ruling.hand, reading=misread(names)) if ruling.status == "ok" else ruling
            )
        else:
            wrong = misread(names).judge(ruling.op, request, ruling.rules)
        if wrong.status != "ok":
            return {"status": "illegal"} if wrong.status == "illegal" else None
        values = wrong.fields(
            each for each in FIELDS[ruling.op] if each in fields and is_foreseen(each, wrong)
        )
        if "offers" in values:
            values["offers"] += _unusual_offers(wrong)
    except (ArithmeticError, LookupError, ValueError):
        # Misreadings reach states that the rules never do, such as a pot with nobody in it.
        return None
    return {"status": "ok", **values}


def is_foreseen(field: str, wrong: Ruling) -> bool:
    """Whether a field can be foretold. The pots cannot while one player has paid more than anyone."""
    hand = wrong.hand if (field, wrong.op) == ("pots", "decide") else None
    return not (hand and Dealer(hand).uncalled(hand.to_be_matched(hand.paid)))


def _unusual_offers(wrong: Ruling) -> list[Any]:
    """A raise of one chip, if the misreading holds offers to other rules than entries, and allows that."""
    if not wrong.hand or type(wrong.reading).play_offer is Reference.play_offer:
        return []
    least = [{"action": wrong.hand.opening_word, "amount": wrong.hand.current_bet + 1}]
    return [] if differences(wrong, {"status": "ok", "offers": least}) else least
