"""Misreadings of the request's form."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from misdeal_oracles.betting import Hand
from misdeal_oracles.cards import DECK
from misdeal_oracles.entries import WAGERS, WORDS
from misdeal_oracles.fields import JsonObject
from misdeal_oracles.misreadings import rulebook
from misdeal_oracles.misreadings.catalogue import MISREADINGS, misreading
from misdeal_oracles.misreadings.rulebook import Rule
from misdeal_oracles.names import BB_ANTE
from misdeal_oracles.objections import Illegal
from misdeal_oracles.reference import Reference
from misdeal_oracles.rules import Rules
from misdeal_oracles.table import NO_SEAT, Table
from misdeal_oracles.variants import GAMES


def _reads(name: str, does: str, rule: Rule, wrong: Callable[[JsonObject], object], *also: type) -> None:
    """Adds a misreading of the fields. `wrong` changes a copy of them, or returns True to refuse."""

    @misreading(name, does, rule, also=also)
    class Reads(Reference):
        def read(self, request: Any, rules: Rules, for_target: bool) -> tuple[Table, list[Any]]:
            changed = _copied(request)
            try:
                is_refused = wrong(changed["hand"]) is True
            except (LookupError, TypeError, AttributeError, ValueError, ZeroDivisionError):
                changed, is_refused = request, False
            if is_refused:
                raise Illegal("wrong_type", does)
            return super().read(changed, rules, for_target)


def _copied(value: Any) -> Any:
    if type(value) is dict:
        return {key: _copied(each) if type(each) in (dict, list) else each for key, each in value.items()}
    return [_copied(each) for each in value] if type(value) is list else value


def _entries(hand: JsonObject) -> list[JsonObject]:
    entries: list[JsonObject] = hand["actions"]["entries"]
    return entries


def _cut_fractions(hand: JsonObject) -> None:
    for part in (hand, *hand["players"], *_entries(hand)):
        part.update({key: int(value) for key, value in part.items() if type(value) is float and value % 1})


def _drop_signs(hand: JsonObject) -> None:
    for entry in _entries(hand):
        if entry["action"] in WAGERS and entry["amount"] < 0:
            entry["amount"] = abs(entry["amount"])


def _no_straddle_on_seat_zero(hand: JsonObject) -> None:
    if hand["straddle_seat"] == 0 and hand["straddle_seat"] is not False:
        hand["straddle_seat"] = NO_SEAT


def _swap_heads_up_blinds(hand: JsonObject) -> None:
    if len(hand["players"]) == 2:
        hand["sb_seat"], hand["bb_seat"] = hand["bb_seat"], hand["sb_seat"]


def _forget_all_in_amounts(hand: JsonObject, *, only_whole: bool) -> None:
    for entry in _entries(hand):
        if entry["action"] == "allin" and (type(entry.get("amount")) is int or not only_whole):
            entry["amount"] = 0


def _skip_unknown_words(hand: JsonObject) -> None:
    _entries(hand)[:] = [
        entry
        for entry in _entries(hand)
        if entry["action"].lower() in WORDS or entry["action"][:2].capitalize() in DECK
    ]


def _follows(hand: JsonObject, seats: list[int], first: int) -> bool:
    """Whether the blinds are where a parser would look that takes `seats[first]` for the button's left."""
    order = seats[first % len(seats) :] + seats[: first % len(seats)]
    blinds = [
        seat for key in ("sb_seat", "bb_seat", "straddle_seat") if (seat := hand.get(key, NO_SEAT)) != NO_SEAT
    ]
    return blinds == (order[::-1] if len(order) == 2 else order[: len(blinds)])


def _button_as_index(hand: JsonObject) -> bool:
    seats = sorted(player["seat_no"] for player in hand["players"])
    is_refused = not _follows(hand, seats, hand["dealer_seat"] + 1)
    hand["dealer_seat"] = seats[hand["dealer_seat"] % len(seats)]
    return is_refused


_KNOWN = {
    "big_blind",
    "small_blind",
    "ante",
    "dealer_seat",
    "sb_seat",
    "bb_seat",
    "straddle_seat",
    "post_seats",
    "players",
    "actions",
    "gameuuid",
    "game_mode_code",
    "game_type_code",
    "game_type",
    BB_ANTE,
}

_UNCHECKED = MISREADINGS["all_in_amount_unchecked"].steps
_reads(
    "all_in_amount_may_be_any_number",
    "takes any whole number for an all-in's amount",
    rulebook.STACK,
    partial(_forget_all_in_amounts, only_whole=True),
    *_UNCHECKED,
)
_reads(
    "all_in_amount_ignored",
    "does not look at an all-in's amount",
    rulebook.STACK,
    partial(_forget_all_in_amounts, only_whole=False),
    *_UNCHECKED,
)
_reads("fractions_cut_off", "cuts the fraction off a number", rulebook.FORM, _cut_fractions)
_reads("sign_of_amount_dropped", "drops the sign of a negative amount", rulebook.FORM, _drop_signs)
_reads(
    "negative_ante_read_as_none",
    "reads a negative ante as none",
    rulebook.FORM,
    lambda hand: hand["ante"] < 0 and hand.update(ante=0),
)
_reads(
    "unknown_words_skipped", "passes over an entry with an unknown word", rulebook.FORM, _skip_unknown_words
)
_reads(
    "unknown_field_refused",
    "refuses a hand with an unknown field",
    rulebook.HARMLESS,
    lambda hand: not hand.keys() <= _KNOWN,
)
_reads(
    "post_seats_required",
    "refuses a hand without post_seats",
    rulebook.HARMLESS,
    lambda hand: "post_seats" not in hand,
)
_reads(
    "zero_amount_refused",
    "refuses an amount of 0 on a fold, check or call",
    rulebook.HARMLESS,
    lambda hand: any("amount" in entry and entry["action"] in WORDS[:3] for entry in _entries(hand)),
)
_reads(
    "entry_seat_refused",
    "refuses a right seat_no on a move",
    rulebook.HARMLESS,
    lambda hand: any("seat_no" in entry and entry["action"] in WORDS for entry in _entries(hand)),
)
_reads(
    "straddle_on_seat_zero_ignored",
    "reads a straddle on seat 0 as none",
    rulebook.SEATING,
    _no_straddle_on_seat_zero,
)
_reads(
    "button_seat_used_as_index",
    "uses the button's seat number as a place in the list of players",
    rulebook.SEATING,
    _button_as_index,
)


def _played_as_holdem(name: str, what: str, rule: Rule) -> None:
    games = rulebook.ONLY_IN[rule]
    key = GAMES[games[0]].named_by
    does = f"ignores {key}, and plays {what} as plain hold'em"
    _reads(f"{name}_played_as_holdem", does, rule, lambda hand: hand[key] in games and hand.pop(key))


_played_as_holdem("bomb_pot", "a bomb pot", rulebook.BOMB_POT)
_played_as_holdem("all_in_or_fold", "all-in-or-fold", rulebook.ALL_IN_OR_FOLD)
_played_as_holdem("omaha", "Omaha", rulebook.OMAHA)
_played_as_holdem("short_deck", "short deck", rulebook.SHORT_DECK)
_reads(
    "bb_ante_ignored",
    "ignores bb_ante, and collects no big-blind ante",
    rulebook.BB_ANTE,
    lambda hand: [hand.pop(BB_ANTE)],
)
_reads(
    "bb_ante_paid_by_everyone",
    "has every player pay the big-blind ante",
    rulebook.BB_ANTE,
    lambda hand: hand.update(ante=hand.get("ante", 0) + hand.pop(BB_ANTE)),
)
_reads(
    "button_blind_refused",
    "refuses a button blind in short deck",
    rulebook.BUTTON_BLIND,
    lambda hand: hand["sb_seat"] == NO_SEAT and hand["bb_seat"] == hand["dealer_seat"],
)
_reads(
    "heads_up_small_blind_follows_button",
    "wants the small blind on the button's left, even heads-up",
    rulebook.HEADS_UP,
    _swap_heads_up_blinds,
    *MISREADINGS["heads_up_blinds_swapped"].steps,
)
_reads(
    "dead_button_refused",
    "refuses a button on an empty seat",
    rulebook.DEAD_BUTTON,
    lambda hand: all(player["seat_no"] != hand["dealer_seat"] for player in hand["players"]),
)
_reads(
    "dead_small_blind_refused",
    "refuses a hand with a dead small blind",
    rulebook.DEAD_BUTTON,
    lambda hand: hand["sb_seat"] == NO_SEAT and hand["bb_seat"] != hand["dealer_seat"],
)


@misreading("listing_order_trusted", "takes the players to be listed clockwise", rulebook.SEATING)
class _ListedClockwise(Reference):
    def read(self, request: Any, rules: Rules, for_target: bool) -> tuple[Table, list[Any]]:
        table, entries = super().read(request, rules, for_target)
        listed = list(table.stacks)
        first = listed.index(table.button) + 1
        if not _follows(request["hand"], listed, first):
            raise Illegal("wrong_small_blind", "the blinds do not follow the button in the list")
        return replace(table, seats=tuple(listed[first:] + listed[:first])), entries


@misreading("other_cards_may_be_shown", "accepts other players' cards beside the actor's", rulebook.FORM)
class _OtherCards(Reference):
    def check_decision(self, hand: Hand) -> None:
        if not hand.waiting or hand.actor not in hand.table.hole_cards:
            super().check_decision(hand)
