"""Each way to break the format of a request, for each field. They only propose: the reference rules."""

from collections.abc import Callable
from copy import copy
from functools import partial
from itertools import pairwise, product
from typing import Any

from misdeal_oracles import Rules
from misdeal_oracles.cards import DECK
from misdeal_oracles.entries import WAGERS, WORDS
from misdeal_oracles.fields import JsonObject
from misdeal_oracles.names import BB_ANTE
from misdeal_oracles.table import LAST_SEAT, NO_SEAT, Table
from misdeal_strategies.choices import Choices
from misdeal_strategies.dealing import Deck
from misdeal_strategies.facts import OF_A_TABLE
from misdeal_strategies.games import most_players
from misdeal_strategies.playing import Spot
from misdeal_strategies.writing import Request

Place = tuple[Any, Any]
"""A container in a request, and a key or index in it."""
Edit = Callable[[Choices, Request, Spot], bool]
"""False if the request has nothing that it could break."""

_OPTIONAL = ("ante", "straddle_seat", BB_ANTE)
_SEATS = ("dealer_seat", "sb_seat", "bb_seat", "straddle_seat")
_OF_THE_HAND = ("big_blind", "ante", *_SEATS)
_NUMBERS = (*_OF_THE_HAND, "seat_no", "stack", "amount")
_CARDS = ("hole_cards", "flop", "later")


def entries_of(request: Request) -> list[JsonObject]:
    entries: list[JsonObject] = request["hand"]["actions"]["entries"]
    return entries


def _places(request: Request, *fields: str) -> list[Place]:
    return [place for field in fields for place in _places_of(request, field)]


def _places_of(request: Request, field: str) -> list[Place]:
    hand, entries = request["hand"], entries_of(request)
    if field in ("flop", "later"):
        boards: list[Place] = [(entry, "action") for entry in entries if entry["action"] not in WORDS]
        return boards[:1] if field == "flop" else boards[1:]
    if field in WAGERS:
        return [(entry, "amount") for entry in entries if entry["action"] == field]
    if field == "player":
        return [(hand["players"], index) for index in range(len(hand["players"]))]
    if field == "entry":
        return [(entries, index) for index in range(len(entries))]
    holders = (request, hand, hand["actions"], *hand["players"], *entries)
    return [(holder, field) for holder in holders if field in holder]


def number_places(request: Request) -> list[Place]:
    return _places(request, *_NUMBERS, BB_ANTE)


def card_places(request: Request) -> list[Place]:
    return _places(request, *_CARDS)


def _named_seats(table: Table) -> tuple[int, ...]:
    return table.sb_seat, table.bb_seat, table.straddle_seat, *table.post_seats


def _changing(field: str, change: Callable[[Any], Any]) -> Edit:
    def edit(choices: Choices, request: Request, spot: Spot) -> bool:
        if places := _places(request, field):
            container, key = choices.pick(places)
            container[key] = change(container[key])
        return bool(places)

    return edit


def _setting(field: str, value: Any) -> Edit:
    return _changing(field, lambda _: copy(value))


def _turn_the_table(request: Request, table: Table, seat: int) -> None:
    """Numbers the seats so that `seat` is 0. The order of play stays as it was."""
    has_empty_seats = OF_A_TABLE["seat_gaps"](table) or table.dead_button != NO_SEAT
    size = max(LAST_SEAT, *table.seats) + 1 if has_empty_seats else len(table.seats)
    posts = [(request["hand"]["post_seats"], index) for index in range(len(table.post_seats))]
    for container, key in posts + _places(request, *_SEATS, "seat_no"):
        if container[key] != NO_SEAT:
            container[key] = (container[key] - seat) % size


def _remove(field: str, choices: Choices, request: Request, spot: Spot) -> bool:
    if places := _places(request, field):
        container, key = choices.pick(places)
        if field in (*_SEATS, "seat_no") and container[key] != NO_SEAT:
            # Many languages read a missing number as 0, so the rest is made right for that.
            _turn_the_table(request, spot.hand.table, container[key])
        del container[key]
    return bool(places)


def _below(field: str, value: float, choices: Choices, request: Request, spot: Spot) -> bool:
    """Where the field is not in use, the rest is right for a parser that lets this pass."""
    is_unused: bool = request["hand"].get(field) == (0 if field == "ante" else NO_SEAT)
    # One that pays a negative ante has other stacks, and would refuse an all-in for its amount.
    is_unused &= all(spot.hand.stacks.values())
    request["hand"].update({field: value} if is_unused else {})
    return is_unused


def _seat_below_zero(choices: Choices, request: Request, spot: Spot) -> bool:
    hand, table = request["hand"], spot.hand.table
    lowest = min(hand["players"], key=lambda player: player["seat_no"])
    # As a blind's seat, -1 has a meaning of its own.
    if lowest["seat_no"] in _named_seats(table):
        return False
    hand["dealer_seat"] = -1 if table.dealer_seat == lowest["seat_no"] else table.dealer_seat
    lowest["seat_no"] = -1
    return True


def _button_off_the_table(seat: int, choices: Choices, request: Request, spot: Spot) -> bool:
    """The next player is in seat 0, so the order of play stays as it was."""
    _turn_the_table(request, spot.hand.table, spot.hand.table.seats[0])
    request["hand"]["dealer_seat"] = seat
    return True


def _misname(
    fields: tuple[str, ...], where: str, is_heads_up: bool, choices: Choices, request: Request, spot: Spot
) -> bool:
    """The play is right for a parser that finds the blinds from the button, and never checks these."""
    hand, table = request["hand"], spot.hand.table
    if (len(table.seats) == 2) != is_heads_up or NO_SEAT in [hand.get(field, NO_SEAT) for field in fields]:
        return False
    seats = {field: table.after(hand[field]) for field in fields}
    empty = min(set(range(len(table.seats) + 1)) - set(table.seats))
    hand.update(
        {field: {"next": row[0], "before": row[-2], "empty": empty}[where] for field, row in seats.items()}
    )
    return True


def _unknown_word(choices: Choices, request: Request, spot: Spot) -> bool:
    moves = [entry for entry in entries_of(request) if entry["action"] in WORDS]
    if moves:
        entry = choices.pick(moves)
        word = choices.pick((entry["action"] + "s", "limp", "shove", ""))
        # A parser that lets the word through either reads it as the move, or passes over it.
        if choices.chance(0.5):
            entry["action"] = word
        else:
            entries_of(request).insert(choices.between(0, len(entries_of(request)) - 1), {"action": word})
    return bool(moves)


def _misspell(field: str, spelling: str, choices: Choices, request: Request, spot: Spot) -> bool:
    """In `spelling`, R and S stand for the rank and suit of the card that it replaces."""
    if places := _places(request, field):
        container, key = choices.pick(places)
        text = container[key]
        at = 2 * choices.between(0, len(text) // 2 - 1)
        container[key] = (
            text[:at] + spelling.replace("R", text[at]).replace("S", text[at + 1]) + text[at + 2 :]
        )
    return bool(places)


def _unused_cards(choices: Choices, request: Request, spot: Spot, count: int) -> str:
    texts = [container[key] for container, key in card_places(request)]
    deck = Deck(
        [text[at : at + 2] for text in texts for at in range(0, len(text), 2)], spot.hand.table.variant
    )
    return "".join(deck.any(choices) for _ in range(count))


def _card_count(field: str, more: int, choices: Choices, request: Request, spot: Spot) -> bool:
    if places := _places(request, field):
        container, key = choices.pick(places)
        text = container[key]
        container[key] = text[: len(text) + 2 * more] + _unused_cards(choices, request, spot, more)
    return bool(places)


def _duplicate_card(first: str, second: str, choices: Choices, request: Request, spot: Spot) -> bool:
    sources, slots = (
        [(place, key, at) for place, key in _places(request, field) for at in range(0, len(place[key]), 2)]
        for field in (first, second)
    )
    if not sources or len(slots) <= (first == second):
        return False
    # A parser that was written for two hole cards may never look at the last of more.
    is_last = spot.hand.table.variant.hole_cards > 2 and choices.chance(0.5)
    source, source_key, source_at = (slots if first == second else sources).pop(
        -1 if is_last else choices.between(0, len(sources) - 1)
    )
    place, key, at = choices.pick(slots)
    place[key] = place[key][:at] + source[source_key][source_at : source_at + 2] + place[key][at + 2 :]
    return True


def _duplicate_seat(choices: Choices, request: Request, spot: Spot) -> bool:
    players, table = request["hand"]["players"], spot.hand.table
    plain = [seat for seat in table.seats[:-1] if seat not in _named_seats(table)]
    pairs = [(one, two) for one, two in pairwise(plain) if one < two]
    if pairs and choices.chance(0.7):
        # Two neighbours share a number, so a parser that let that pass would play the same hand.
        one, two = choices.pick(pairs)
        players.sort(key=lambda player: player["seat_no"])
        next(player for player in players if player["seat_no"] == two)["seat_no"] = one
        return True
    if len(players) >= most_players(table.variant):
        return False
    twin = choices.pick(players)
    players.insert(players.index(twin), {"seat_no": twin["seat_no"], "stack": twin["stack"]})
    return True


def _too_few_players(count: int, choices: Choices, request: Request, spot: Spot) -> bool:
    hand = request["hand"]
    hand["players"] = [player for player in hand["players"] if "hole_cards" in player][:count]
    for player in hand["players"]:
        hand.update(dict.fromkeys(("dealer_seat", "sb_seat", "bb_seat"), player["seat_no"]))
    hand.update(straddle_seat=NO_SEAT, post_seats=[], actions={"entries": []})
    return True


def _empty_button(choices: Choices, request: Request, spot: Spot) -> bool:
    """The button moves on to an empty seat before the small blind, which leaves the order as it was.

    With three players or more, that is the open matter of a dead button.
    """
    table = spot.hand.table
    seat = (table.button + 1) % (LAST_SEAT + 1)
    if seat not in table.seats:
        request["hand"]["dealer_seat"] = seat
    return seat not in table.seats


def _more_cards_shown(choices: Choices, request: Request, spot: Spot) -> bool:
    hand, players = spot.hand, request["hand"]["players"]
    if hand.waiting:
        other = choices.pick([player for player in players if player["seat_no"] != hand.actor])
        other["hole_cards"] = _unused_cards(choices, request, spot, hand.table.variant.hole_cards)
    return bool(hand.waiting)


def _cards_hidden(is_over: bool, choices: Choices, request: Request, spot: Spot) -> bool:
    hand, players = spot.hand, request["hand"]["players"]
    if hand.finished != is_over or len(hand.live) == 1:
        return False
    seat = choices.pick(hand.live) if is_over else hand.actor
    del next(player for player in players if player["seat_no"] == seat)["hole_cards"]
    return True


def _nobody_posts(seat: Any, choices: Choices, request: Request, spot: Spot) -> bool:
    """`seat` is None for an empty one."""
    seats = spot.hand.table.seats
    request["hand"].setdefault("post_seats", []).append(
        min(set(range(len(seats) + 1)) - set(seats)) if seat is None else seat
    )
    return True


def _small_blind(size: Callable[[int], Any], choices: Choices, request: Request, spot: Spot) -> bool:
    request["hand"]["small_blind"] = size(spot.hand.table.big_blind)
    return True


def _not_whole(field: str) -> list[Edit]:
    # Null in an optional field is an open matter.
    others: tuple[Any, ...] = ("many", {}) if field in _OPTIONAL else ("many", None)
    changes: list[Callable[[Any], Any]] = [lambda number: number + 0.5, lambda number: [number]]
    return [*(_changing(field, each) for each in changes), *(_setting(field, each) for each in others)]


def _negative(field: str) -> Edit:
    # In a seat field -1 has meanings of its own.
    return _changing(field, lambda number: -max(2, number))


def edits_of_the_table(table: Table, rules: Rules) -> list[Edit]:
    """What can be broken only in its game, or with a forced bet that the house accepts."""
    edits: list[Edit] = []
    if table.variant.deck is not DECK:
        edits += [partial(_misspell, field, rank + "S") for field in _CARDS for rank in "552"]
    if table.variant.hole_cards > 2:
        edits += [_changing("hole_cards", lambda text: text[:4])]
    if table.bb_ante:
        edits += [*_not_whole(BB_ANTE), _negative(BB_ANTE), _setting(BB_ANTE, -1)]
    if rules.posts == "accept":
        edits += [partial(_nobody_posts, seat) for seat in (None, None, -1, table.bb_seat + 0.5, "many")]
    if rules.odd_blinds == "accept":
        sizes = (lambda big: 0, lambda big: big + 1, lambda big: table.small_blind + 0.5, lambda big: "many")
        edits += [partial(_small_blind, size) for size in sizes]
    return edits


_WRONG_TYPES: dict[str, tuple[Any, ...]] = {
    "hand": (None, []),
    "players": (None, {}),
    "player": (None, 100),
    "actions": (None, "none"),
    "entries": (None, {}, ""),
    "entry": (None, []),
    "action": (None, 1),
    "post_seats": (7.5, {}),
    "hole_cards": (12,),
}
_REQUIRED = ("hand", "players", "actions", "entries", "action", "big_blind", *_SEATS[:3], "seat_no", "stack")
_BLINDS = (("sb_seat",), ("bb_seat",), ("sb_seat", "bb_seat"))

EDITS: tuple[Edit, ...] = (
    *(partial(_remove, field) for field in (*_REQUIRED, *WAGERS)),
    *(_setting(field, value) for field, values in _WRONG_TYPES.items() for value in values),
    _changing("actions", lambda actions: actions["entries"]),
    _changing("entry", lambda entry: entry["action"]),
    _changing("hole_cards", lambda text: [text[:2], text[2:]]),
    *(edit for field in _NUMBERS for edit in (*_not_whole(field), _negative(field))),
    _changing("allin", lambda amount: amount + 0.5),
    partial(_below, "ante", -0.5),
    _setting("stack", "NaN"),
    *(partial(_below, *each) for each in (("ante", -1), ("ante", -1), ("ante", -20), ("straddle_seat", -2))),
    *(_setting(field, value) for field, value in (("bb_seat", -1), ("amount", 0), ("amount", -1))),
    *[_seat_below_zero, _duplicate_seat, _unknown_word, _more_cards_shown, _empty_button] * 3,
    *(partial(_button_off_the_table, seat) for seat in (-1, LAST_SEAT + 1)),
    *(partial(_misname, fields, "next", True) for fields in _BLINDS),
    *(partial(_misname, fields, "empty", True) for fields in _BLINDS[:2]),
    *(
        partial(_misname, fields, where, False)
        for fields in (*_BLINDS[:2], _SEATS[3:])
        for where in ("next", "before", "empty")
    ),
    *(partial(_misspell, *each) for each in product(_CARDS[:2], ("1S", "Rx", "10S", "SR", "R", "XS"))),
    *(partial(_misspell, "later", spelling) for spelling in ("1S", "Rx")),
    *(partial(_card_count, *each) for each in (*product(_CARDS[:2], (-1, 1)), ("later", 1), ("later", 2))),
    *(partial(_duplicate_card, first, second) for at, first in enumerate(_CARDS) for second in _CARDS[at:]),
    *(partial(_too_few_players, count) for count in (0, 1)),
    *[partial(_cards_hidden, is_over) for is_over in (False, True)] * 2,
)
