"""The four ways to write the size of a bet. Inside misdeal it is always the street total."""

from collections.abc import Callable, Mapping
from typing import Any

from misdeal.config.settings import STREET_TOTAL, Notation
from misdeal.targets.following import end_of, follow, start_of, word_of
from misdeal_oracles import Rules, Ruling
from misdeal_oracles.betting import Hand
from misdeal_oracles.entries import WAGERS
from misdeal_oracles.fields import loose_number
from misdeal_oracles.objections import Unsupported
from misdeal_oracles.verdicts import Verdict

_RAISE_FIELDS: tuple[str, ...] = ("min_raise_to", "max_raise_to")

OFFSETS: Mapping[Notation, Callable[[Hand], int]] = {
    "street_total": lambda hand: 0,
    "raise_by": lambda hand: hand.current_bet,
    "chips_added": lambda hand: hand.bets[hand.actor],
    "hand_total": lambda hand: hand.table.ante - hand.to_be_matched(hand.paid)[hand.actor],
}
"""What to add to the actor's amount in each notation, to get the street total."""


def written_in(notation: Notation, request: Any, ruling: Ruling) -> Any:
    """A request in the notation. Raises `Unsupported` if that has no way to write the request's fault."""
    if notation == STREET_TOTAL or not (start := start_of(request, ruling.rules)):
        return request
    (hand, entries), written = start, []
    for place, entry in enumerate(entries):
        if not _is_in_the_notation(hand, entry):
            written.append(entry)
        elif (other := _entry_in(notation, hand, entry, is_at_fault=place == ruling.entry)) is not None:
            written.append(other)
        else:
            raise Unsupported(f"{notation} cannot express this fault")
        follow(hand, entry)
    return _with_entries(request, written)


def read_from(notation: Notation, request: Any, rules: Rules) -> Any:
    """A request that a client wrote in the notation, in street totals."""
    if notation == STREET_TOTAL or not (start := start_of(request, rules)):
        return request
    (hand, entries), read = start, []
    for entry in entries:
        if _is_in_the_notation(hand, entry):
            entry = {**entry, "amount": _shifted(entry["amount"], OFFSETS[notation](hand))}
        read.append(entry)
        follow(hand, entry)
    return _with_entries(request, read)


def in_street_totals(notation: Notation, verdict: Verdict, request: Any, ruling: Ruling) -> Verdict:
    """A verdict's amounts as street totals, but for past moves', which are not compared.

    A value of the wrong type is left for the comparison to find.
    """
    if notation == STREET_TOTAL or verdict.get("status") != "ok":
        return verdict
    # What a parser says of a request that it should have refused helps to name its mistake.
    hand = ruling.hand if ruling.status == "ok" else end_of(request, ruling.rules)
    if not (hand and hand.waiting):
        return verdict
    offset = OFFSETS[notation](hand)

    def total(amount: Any) -> Any:
        return amount + offset if type(amount) in (int, float) else amount

    def offer(given: Any) -> Any:
        if not _is_in_the_notation(hand, given):
            return given
        lifts_nothing = notation == "raise_by" and word_of(given) == "allin" and given["amount"] == 0
        amount = min(hand.all_in, hand.current_bet) if lifts_nothing else total(given["amount"])
        return {**given, "amount": amount}

    read = {name: total(verdict[name]) for name in _RAISE_FIELDS if name in verdict}
    if isinstance(verdict.get("offers"), list):
        read["offers"] = [offer(each) for each in verdict["offers"]]
    return verdict | read


def _is_in_the_notation(hand: Hand, entry: Any) -> bool:
    """Whether an entry's amount follows the notation. For an all-in, `chips_behind` has the last word."""
    if not (isinstance(entry, dict) and hand.waiting and loose_number(entry.get("amount")) is not None):
        return False
    word = word_of(entry)
    return word in WAGERS and not (word == "allin" and hand.rules.allin_amount == "chips_behind")


def _entry_in(notation: Notation, hand: Hand, entry: Any, *, is_at_fault: bool) -> Any:
    """One entry in the notation. None if that would mend the entry, or give it a second fault."""
    offset, total = OFFSETS[notation](hand), loose_number(entry["amount"]) or 0
    if total < 0:
        # A parser that drops the sign is to find the rest right.
        return {**entry, "amount": _shifted(entry["amount"], offset if -total > offset else 0)}
    if notation == "raise_by" and word_of(entry) == "allin" and total <= offset:
        call = {key: value for key, value in entry.items() if key != "amount"} | {"action": "call"}
        return None if is_at_fault else call
    if total < offset:
        return None if is_at_fault else entry
    return {**entry, "amount": _shifted(entry["amount"], -offset)}


def _shifted(amount: Any, chips: int) -> Any:
    """An amount moved by some chips. It keeps its type, as a string or float may be what is being tried."""
    if isinstance(amount, bool):
        return amount
    return str((loose_number(amount) or 0) + chips) if isinstance(amount, str) else amount + chips


def _with_entries(request: Any, entries: list[Any]) -> Any:
    hand = request["hand"]
    return {**request, "hand": {**hand, "actions": {**hand["actions"], "entries": entries}}}
