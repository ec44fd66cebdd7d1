"""Writing a hand down as a request."""

from __future__ import annotations

import pprint
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from misdeal_oracles import Rules, Ruling, judge
from misdeal_oracles.betting import Hand
from misdeal_oracles.entries import WAGERS, WORDS
from misdeal_oracles.fields import JsonObject
from misdeal_oracles.names import BB_ANTE, Op
from misdeal_oracles.rules import DEFAULT_RULES
from misdeal_oracles.table import NO_SEAT, OMISSIBLE, Table
from misdeal_strategies.choices import Choices
from misdeal_strategies.dealing import draw_hole_cards, draw_showdown
from misdeal_strategies.facts import plain_keys
from misdeal_strategies.playing import RawEntry, Spot

Request = JsonObject
Cards = Mapping[int, tuple[str, ...]]

# By the field that names the game.
_HARMLESS = {
    "": (("gameuuid", "hand-1"), ("game_mode_code", "normal"), ("game_type_code", "nlhe")),
    "game_mode_code": (("gameuuid", "hand-1"), ("game_type", "normal"), ("game_type", "nlhe")),
    "game_type": (("gameuuid", "hand-1"), ("game_mode_code", "normal")),
}


class Case(NamedTuple):
    """A request, the question asked of it, and the reference's ruling."""

    op: Op
    request: Any
    ruling: Ruling

    @classmethod
    def of(cls, op: str, request: Any, rules: Rules = DEFAULT_RULES) -> Case:
        """A case prints as a call of this, which can be pasted into `@example`."""
        ruling = judge(op, request, rules)
        return cls(ruling.op, request, ruling)

    def __repr__(self) -> str:
        rules = f", {self.ruling.rules!r}" if self.ruling.rules.changes() else ""
        return f"Case.of({self.op!r}, {self.request!r}{rules})"

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        """For Hypothesis."""
        rules = f",\n{self.ruling.rules!r}" if self.ruling.rules.changes() else ""
        request = pprint.pformat(self.request, width=100, sort_dicts=False, compact=True)
        with printer.group(4, f"Case.of({self.op!r},", ")"):
            for line in (request + rules).splitlines():
                printer.break_()
                printer.text(line)


class Draft(NamedTuple):
    """A request on which the reference has yet to rule."""

    op: Op
    request: Any


def write_request(table: Table, entries: Iterable[RawEntry], cards: Cards) -> Request:
    """A request in the plain form. It shares its entries with their hand: copy one before changing it."""
    hand = {
        "big_blind": table.big_blind,
        "ante": table.ante,
        "dealer_seat": table.dealer_seat,
        "sb_seat": table.sb_seat,
        "bb_seat": table.bb_seat,
        "straddle_seat": table.straddle_seat,
        "post_seats": list(table.post_seats),
        "players": [
            {"seat_no": seat, "stack": stack, "hole_cards": "".join(cards[seat])}
            if seat in cards
            else {"seat_no": seat, "stack": stack}
            for seat, stack in table.stacks.items()
        ],
        "actions": {"entries": list(entries)},
    }
    if table.small_blind != table.big_blind // 2:
        hand["small_blind"] = table.small_blind
    if table.bb_ante:
        hand[BB_ANTE] = table.bb_ante
    return {"hand": {table.variant.named_by: table.variant.name, **hand} if table.variant.named_by else hand}


def plain_entry(entry: RawEntry) -> RawEntry:
    """A legal entry without the fields that change nothing."""
    return {key: entry[key] for key in plain_keys(entry)}


def shown_by(choices: Choices, spot: Spot, *seats: int) -> Request:
    cards: dict[int, tuple[str, ...]] = {}
    taken = spot.board
    for seat in seats:
        cards[seat] = draw_hole_cards(choices, taken, spot.hand.table.variant)
        taken += cards[seat]
    return write_request(spot.hand.table, spot.entries, cards)


def legal_case(choices: Choices, spot: Spot, without: frozenset[str] = frozenset()) -> Case:
    """The case that a decision or a finished hand makes. The hand is at hand, so it is not read again."""
    hand = spot.hand
    op: Op
    if hand.waiting:
        op, request = "decide", shown_by(choices, spot, hand.actor)
    else:
        hand = hand.copy()
        hand.table = hand.table.but(hole_cards=draw_showdown(choices, hand))
        op, request = "settle", write_request(hand.table, spot.entries, hand.table.hole_cards)
    if choices.chance(0.2):
        _leave_out_defaults(choices, request["hand"], hand.rules)
    if "extra_fields" not in without and choices.chance(0.15):
        _add_harmless_fields(choices, request, hand)
    return Case(op, request, Ruling(op, hand))


def _leave_out_defaults(choices: Choices, fields: JsonObject, rules: Rules) -> None:
    omissible = OMISSIBLE if rules.omitted_fields == "accept" else {}
    for key, default in (*omissible.items(), ("post_seats", [])):
        if fields[key] == default and choices.chance(0.7):
            del fields[key]


def _add_harmless_fields(choices: Choices, request: Request, hand: Hand) -> None:
    fields = request["hand"]
    for key, value in _HARMLESS[hand.table.variant.named_by]:
        if choices.chance(0.4):
            fields[key] = value
    if choices.chance(0.2) and hand.table.small_blind:
        fields["small_blind"] = hand.table.small_blind
    entries = fields["actions"]["entries"] = [dict(entry) for entry in fields["actions"]["entries"]]
    if choices.chance(0.5):
        choices.pick([request, fields, choices.pick(fields["players"]), *entries[-1:]])["x_note"] = "café ♠"
    with_seats, with_zeros = choices.chance(0.5), choices.chance(0.5)
    movers = iter(hand.moves)
    for entry in entries:
        seat = next(movers).seat if entry["action"] in WORDS else NO_SEAT
        if with_seats:
            entry["seat_no"] = seat
        if with_zeros and entry["action"] not in WAGERS:
            entry["amount"] = 0
