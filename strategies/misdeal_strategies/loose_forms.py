"""Requests written in one of the loose ways that are open matters."""

from collections.abc import Callable, Mapping

from misdeal_oracles import Rules
from misdeal_oracles.entries import WAGERS, WORDS
from misdeal_oracles.table import OMISSIBLE
from misdeal_strategies.choices import Choices
from misdeal_strategies.form_edits import card_places, entries_of, number_places
from misdeal_strategies.playing import Spot
from misdeal_strategies.writing import Draft, Request
from misdeal_strategies.wrong_forms import editable

_OTHER_WORD = {"check": "call", "bet": "raise", "raise": "bet"}
_UNSET: Mapping[str, object] = {**OMISSIBLE, "post_seats": []}
_KINDS_OF_TYPE = ("number", "number", "null", "unused")


def _loose_words(choices: Choices, request: Request, spot: Spot, rules: Rules) -> None:
    swappable = [entry for entry in entries_of(request) if entry["action"] in _OTHER_WORD]
    if spot.hand.table.variant.all_in_only and spot.hand.moves and choices.chance(0.7):
        entry, move = choices.pick(list(zip(entries_of(request), spot.hand.moves, strict=False)))
        if move.kind != "fold":
            entry.clear()
            word = choices.pick(("raise", "bet"))
            entry |= {"action": word, "amount": move.total} if move.kind == "raise" else {"action": "call"}
    elif swappable and choices.chance(0.5):
        entry = choices.pick(swappable)
        entry["action"] = _OTHER_WORD[entry["action"]]
    elif places := card_places(request) + [(entry, "action") for entry in entries_of(request)[-2:]]:
        container, key = choices.pick(places)
        container[key] = container[key].swapcase() if choices.chance(0.5) else container[key].upper()


def _loose_types(choices: Choices, request: Request, spot: Spot, rules: Rules) -> None:
    hand = request["hand"]
    unset = [(hand, key) for key, none in _UNSET.items() if hand.get(key, none) == none]
    unset += [(player, "hole_cards") for player in hand["players"] if "hole_cards" not in player][:1]
    passive = [entry for entry in entries_of(request) if entry["action"] not in WAGERS]
    kind = choices.vary(_KINDS_OF_TYPE)
    if kind == "null" and unset:
        container, key = choices.pick(unset)
        container[key] = None
        return
    if kind == "unused" and passive:
        choices.pick(passive)["amount"] = choices.pick(("0", 0.0, None))
        return
    container, key = choices.pick(number_places(request))
    number = container[key]
    # Nothing says which number an accepted boolean is.
    boolean = [bool(number)] if number in (0, 1) and rules.loose_types != "accept" else []
    container[key] = choices.pick([float(number), str(number), *boolean])


def _extra_values(choices: Choices, request: Request, spot: Spot, rules: Rules) -> None:
    if not (entries := entries_of(request)):
        return
    index = choices.between(0, len(entries) - 1)
    entry = entries[index]
    if entry["action"] not in WAGERS and choices.chance(0.6):
        entry["amount"] = choices.pick((request["hand"]["big_blind"], 1, 0.5, -0.5, "none"))
    else:
        moves_before = sum(earlier["action"] in WORDS for earlier in entries[:index])
        mover = spot.hand.moves[moves_before].seat if entry["action"] in WORDS else None
        entry["seat_no"] = choices.pick([seat for seat in spot.hand.table.seats if seat != mover])


def _omitted_fields(choices: Choices, request: Request, spot: Spot, rules: Rules) -> None:
    hand = request["hand"]
    if unset := [key for key, default in OMISSIBLE.items() if hand.get(key) == default]:
        for key in unset if choices.chance(0.5) else [choices.pick(unset)]:
            del hand[key]


LOOSE_FORMS: Mapping[str, Callable[[Choices, Request, Spot, Rules], None]] = {
    "loose_words": _loose_words,
    "loose_types": _loose_types,
    "extra_values": _extra_values,
    "omitted_fields": _omitted_fields,
}


def loose_form(choices: Choices, spot: Spot, matter: str, rules: Rules) -> Draft:
    draft = editable(choices, spot)
    LOOSE_FORMS[matter](choices, draft.request, spot, rules)
    return draft
