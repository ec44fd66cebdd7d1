"""The reference oracle: a request is read in order (table, entries, whose cards are shown) and ruled on."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from misdeal_oracles.betting import Hand
from misdeal_oracles.entries import read_entry
from misdeal_oracles.legality import play
from misdeal_oracles.names import OPS, STREETS, Op, Status
from misdeal_oracles.objections import Illegal, Matters, Objection
from misdeal_oracles.pots import Settlement, settle
from misdeal_oracles.rules import DEFAULT_RULES, Rules
from misdeal_oracles.table import read_table
from misdeal_oracles.verdicts import DECISION_FIELDS, FIELDS, SETTLEMENT_FIELDS, Verdict


class Ruling:
    """What the rules say of one request.

    `status` is `ok`, `illegal`, `open` or `unsupported`. Unless it is `ok`, `reason` is a stable name,
    `message` says it in words, and `entry` is the index of the entry at fault, if one is.
    """

    __slots__ = ("_settle", "_settlement", "entry", "hand", "message", "op", "path", "reason", "status")

    def __init__(
        self,
        op: Op,
        hand: Hand | None,
        objection: Objection | None = None,
        entry: int | None = None,
        settle: Callable[[Hand], Settlement] = settle,
    ) -> None:
        self._settle = settle
        self.op = op
        #: The hand as far as it could be played. None if the table itself drew the objection.
        self.hand = hand
        self.status: Status = objection.status if objection else "ok"
        self.reason = objection.reason if objection else ""
        self.message = objection.message if objection else ""
        self.path = objection.path if objection else ""
        self.entry = entry
        self._settlement: Settlement | None = None

    def __repr__(self) -> str:
        return f"Ruling({self.verdict()})"

    @property
    def settlement(self) -> Settlement:
        """The payout, for a `settle` request that is `ok`."""
        assert self.hand is not None
        self._settlement = self._settlement or self._settle(self.hand)
        return self._settlement

    def field(self, name: str) -> Any:
        """One field of an `ok` verdict."""
        assert self.hand is not None
        if self.op == "decide":
            return DECISION_FIELDS[name](self.hand)
        return SETTLEMENT_FIELDS[name](self.settlement)

    def verdict(self) -> Verdict:
        """The ruling as JSON."""
        if self.status == "ok":
            return {"status": "ok", **{name: self.field(name) for name in FIELDS[self.op]}}
        return {"status": self.status, "reason": self.reason, "entry": self.entry, "message": self.message}


def expectation(ruling: Ruling) -> Verdict:
    """What a file records of a ruling: offers and wording are left out, as neither is fixed."""
    return {name: value for name, value in ruling.verdict().items() if name not in ("offers", "message")}


class Reference(NamedTuple):
    """The reference, by its steps. One of them can be replaced, to see what a wrong reading would rule."""

    hand: type[Hand] = Hand
    settle: Callable[[Hand], Settlement] = settle

    def judge(
        self, op: Op, request: Any, rules: Rules = DEFAULT_RULES, *, for_target: bool = False
    ) -> Ruling:
        hand, index = None, None
        try:
            table, entries = read_table(request, rules, for_target=for_target)
            hand = self.hand(table, rules)
            matters = Matters(rules)
            for index, raw in enumerate(entries):
                play(hand, read_entry(raw, f"hand.actions.entries[{index}]", matters), matters)
            index = None
            if op == "decide":
                _check_decision(hand)
            else:
                _check_finish(hand)
        except Objection as objection:
            return Ruling(op, hand, objection, index)
        return Ruling(op, hand, settle=self.settle)


REFERENCE = Reference()


def judge(op: str, request: Any, rules: Rules = DEFAULT_RULES) -> Ruling:
    """Rule on any JSON value as a `decide` or `settle` request."""
    if op not in OPS:
        raise ValueError(f"op must be decide or settle, not {op!r}")
    return REFERENCE.judge(op, request, rules)


def _check_decision(hand: Hand) -> None:
    """A player is to act, and that player's cards are shown and nobody else's."""
    if not hand.waiting:
        why = "the hand is over" if hand.finished else f"the {STREETS[hand.street + 1]} has not been dealt"
        raise Illegal("nobody_to_act", f"nobody is to act: {why}")
    shown = sorted(hand.table.hole_cards)
    if not shown:
        raise Illegal("no_cards_shown", f"seat {hand.actor} is to act, but has no hole_cards")
    if hand.actor not in shown:
        raise Illegal("wrong_player_shown", f"seat {hand.actor} is to act, but seat {shown[0]} has the cards")
    if len(shown) > 1:
        raise Illegal("extra_cards_shown", f"only seat {hand.actor}, who is to act, may have hole_cards")


def _check_finish(hand: Hand) -> None:
    """The hand is over, and everyone at a showdown has cards."""
    if not hand.finished:
        why = f"seat {hand.actor} is to act" if hand.waiting else f"the {STREETS[hand.street + 1]} is due"
        raise Illegal("hand_unfinished", f"the hand is not over: {why}")
    for seat in hand.live:
        if len(hand.live) > 1 and seat not in hand.table.hole_cards:
            raise Illegal("showdown_cards_missing", f"seat {seat} reaches the showdown without hole_cards")
