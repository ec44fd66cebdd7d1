"""A request as a plan that can be edited and played again.

Taking a player or an entry out of the JSON breaks all that follows it. A sketch says what each player meant
to do, so that after an edit the turn order, words, amounts and cards can be made to fit again.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from misdeal.checking.prefixes import reading_rules
from misdeal_oracles import Rules, judge
from misdeal_oracles.betting import Hand, Move
from misdeal_oracles.entries import WAGERS
from misdeal_oracles.fields import JsonObject
from misdeal_oracles.names import Op
from misdeal_oracles.table import NO_SEAT
from misdeal_oracles.trace import trace_of
from misdeal_oracles.variants import Variant
from misdeal_strategies import Case
from misdeal_strategies.facts import HAND_FIELDS, plain_fields
from misdeal_strategies.plain_cards import plain_board
from misdeal_strategies.playing import RawEntry

Intent = Literal["fold", "free fold", "call", "raise"]


class Size(NamedTuple):
    """A street total measured from a point that the rules care about, so that it can move with that point."""

    anchor: str
    offset: float = 0

    def total(self, hand: Hand, seat: int) -> int:
        bet, own = hand.current_bet, hand.bets[seat]
        if self.anchor == "lift":
            total = bet + _rounded(self.offset * hand.increment, hand)
            return max(total, bet + 1) if self.offset >= 1 else max(bet + 1, min(total, hand.minimum - 1))
        if self.anchor == "part":
            return max(own + 1, min(bet - 1, own + _rounded(self.offset * (bet - own), hand)))
        return max(own + 1, _anchors(hand).get(self.anchor, hand.minimum) + int(self.offset))

    @classmethod
    def of(cls, total: int, hand: Hand, seat: int) -> Size:
        anchors = _anchors(hand)
        for offset in (0, -1, 1):
            for anchor, point in anchors.items():
                if total == point + offset:
                    return cls(anchor, offset)
        bet, own = hand.current_bet, hand.bets[seat]
        if total > bet:
            return cls("lift", (total - bet) / hand.increment)
        return cls("part", (total - own) / max(1, bet - own))


def _anchors(hand: Hand) -> dict[str, int]:
    bet, increment = hand.current_bet, hand.increment
    reopening = min(
        (at + increment for at in hand.acted_at.values() if bet - increment < at < bet), default=0
    )
    return {
        "minimum": hand.minimum,
        **({"reopening": reopening} if reopening else {}),
        "call": bet,
        "half": bet + increment // 2,
        **({"limit": limit} if (limit := hand.waiting and hand.limit) else {}),
    }


def _rounded(chips: float, hand: Hand) -> int:
    unit = max(1, hand.table.big_blind // 2)
    return round(chips / unit) * unit if chips >= unit else round(chips)


class Player(NamedTuple):
    name: int
    """Who this is across edits: the seat in the request that was sketched."""
    seat: int
    stack: int
    cards: tuple[str, ...]
    extras: Mapping[str, Any]
    last_reach: Size | None
    """For a player left with few chips, where their all-in would come at the end."""


class Step(NamedTuple):
    player: int
    street: int
    kind: Intent
    total: int
    size: Size
    all_in: bool = False
    says_allin: bool = False
    extras: Mapping[str, Any] = {}


@dataclass(frozen=True, kw_only=True)
class Sketch:
    op: Op
    variant: Variant
    big_blind: int
    small_blind: int | None
    """None when it is half the big blind."""
    ante: int
    bb_ante: int
    straddled: bool
    dead_small_blind: bool
    button_blind: bool
    dead_button: bool
    posters: tuple[int, ...]
    players: tuple[Player, ...]
    """Clockwise from the button's left."""
    listing: tuple[int, ...]
    """Names in the order of the request. Empty for seat order."""
    steps: tuple[Step, ...]
    board: tuple[str, ...]
    board_extras: Mapping[str, Any]
    street: int
    """The street on which the legal part of the request ends, and `hero` who is then to act, if anyone."""
    hero: int | None
    reason: str
    """What the reference holds against the request after its legal part, and `tail`, the entries left."""
    tail: tuple[Any, ...]
    request_extras: Mapping[str, Any]
    hand_extras: Mapping[str, Any]
    left_out: tuple[str, ...]


def sketch_of(case: Case, rules: Rules) -> Sketch | None:
    """A request as a sketch. None if its table cannot be read."""
    rules = reading_rules(rules)
    if (trace := trace_of(case.request, rules)) is None:
        return None
    fields, last, table = case.request["hand"], trace.end, trace.end.table
    boards = [step.entry for step in trace.steps if step.move is None]
    listed = dict(zip(table.stacks, fields["players"], strict=True))
    taken = set(last.board).union(*table.hole_cards.values())
    spare = (
        *plain_board(table.variant)[len(last.board) :],
        *table.variant.deck[20:],
        *table.variant.deck[:20],
    )
    return Sketch(
        op=case.op,
        variant=table.variant,
        big_blind=table.big_blind,
        small_blind=None if table.small_blind == table.big_blind // 2 else table.small_blind,
        ante=table.ante,
        straddled=table.straddled,
        bb_ante=table.bb_ante,
        dead_small_blind=table.has_dead_small_blind,
        button_blind=table.has_button_blind,
        dead_button=table.dead_button != NO_SEAT,
        posters=table.post_seats,
        players=tuple(_player(last, seat, listed[seat]) for seat in table.seats),
        listing=() if list(table.stacks) == sorted(table.stacks) else tuple(table.stacks),
        steps=tuple(_step(step.before, step.move, step.entry) for step in trace.steps if step.move),
        board=(*last.board, *(card for card in dict.fromkeys(spare) if card not in taken))[:5],
        board_extras=_without(boards[-1], "action") if boards else {},
        street=last.street,
        hero=last.actor if last.waiting else None,
        reason=judge(case.op, case.request, rules).reason,
        tail=tuple(trace.unplayed),
        request_extras=_without(case.request, "hand", "request_id"),
        hand_extras=_without(fields, *plain_fields(table)),
        left_out=tuple(key for key in HAND_FIELDS if key not in fields),
    )


def _step(before: Hand, move: Move, entry: RawEntry) -> Step:
    word = entry["action"].lower()
    kind: Intent = "call" if move.kind == "check" else move.kind
    kind = "free fold" if kind == "fold" and not before.to_call else kind
    # Under the half rule the total that was asked for is not always the total that was made.
    asked = int(float(entry["amount"])) if word in ("bet", "raise") else move.total
    return Step(
        player=move.seat,
        street=move.street,
        kind="raise" if asked > before.current_bet else kind,
        total=asked,
        size=Size.of(asked, before, move.seat),
        all_in=move.all_in,
        says_allin=word == "allin",
        extras=_without(entry, "action", *(["amount"] if word in WAGERS else [])),
    )


def _player(last: Hand, seat: int, listed: JsonObject) -> Player:
    tight = (
        last.waiting
        and seat in last.live
        and last.stacks[seat]
        and last.reach(seat) <= (last.limit or last.minimum) + 1
    )
    return Player(
        name=seat,
        seat=seat,
        stack=last.table.stacks[seat],
        cards=last.table.hole_cards.get(seat, ()),
        extras=_without(listed, "seat_no", "stack", "hole_cards"),
        last_reach=Size.of(last.reach(seat), last, seat) if tight else None,
    )


def _without(fields: Mapping[str, Any], *keys: str) -> JsonObject:
    return {key: value for key, value in fields.items() if key not in keys}
