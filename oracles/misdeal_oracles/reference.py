"""The reference oracle: a request is read in order (table, entries, whose cards are shown) and ruled on."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from misdeal_oracles.betting import Hand
from misdeal_oracles.entries import Entry, read_entry
from misdeal_oracles.legality import play
from misdeal_oracles.names import OPS, STREETS, Op, Status
from misdeal_oracles.objections import Illegal, Matters, Objection
from misdeal_oracles.pots import Dealer, Settlement
from misdeal_oracles.rules import DEFAULT_RULES, Rules
from misdeal_oracles.table import Table, read_table
from misdeal_oracles.verdicts import FIELDS, SETTLEMENT_FIELDS, Verdict, decision_field, plain_fields


class Ruling:
    """What the rules say of one request.

    `status` is `ok`, `illegal`, `open` or `unsupported`. Unless it is `ok`, `reason` is a stable name,
    `message` says it in words, and `entry` is the index of the entry at fault, if one is.
    """

    __slots__ = (
        "_settlement",
        "entry",
        "hand",
        "message",
        "op",
        "path",
        "reading",
        "reason",
        "rules",
        "status",
    )

    def __init__(
        self,
        op: Op,
        hand: Hand | None,
        objection: Objection | None = None,
        entry: int | None = None,
        reading: Reference | None = None,
        rules: Rules = DEFAULT_RULES,
    ) -> None:
        self.rules = hand.rules if hand else rules
        self.reading = reading or REFERENCE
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
        self._settlement = self._settlement or self.reading.dealer(self.hand).settle()
        return self._settlement

    def field(self, name: str) -> Any:
        """One field of an `ok` verdict."""
        assert self.hand is not None
        if self.op == "decide":
            return decision_field(name, self.reading.dealer(self.hand))
        return SETTLEMENT_FIELDS[name](self.settlement)

    def fields(self, names: Iterable[str]) -> Verdict:
        plain = plain_fields(self.hand) if self.op == "decide" and self.hand else {}
        return {name: plain[name] if name in plain else self.field(name) for name in names}

    def verdict(self) -> Verdict:
        """The ruling as JSON."""
        if self.status == "ok":
            return {"status": "ok", **self.fields(FIELDS[self.op])}
        return {"status": self.status, "reason": self.reason, "entry": self.entry, "message": self.message}


def expectation(ruling: Ruling) -> Verdict:
    """What a file records of a ruling: offers and wording are left out, as neither is fixed."""
    return {name: value for name, value in ruling.verdict().items() if name not in ("offers", "message")}


class Reference:
    """The reference, by its steps. A misreading overrides one of them, or one of `Hand`'s or `Dealer`'s."""

    hand: type[Hand] = Hand
    dealer: type[Dealer] = Dealer

    def judge(
        self, op: Op, request: Any, rules: Rules = DEFAULT_RULES, *, for_target: bool = False
    ) -> Ruling:
        hand, index = None, None
        try:
            table, entries = self.read(request, rules, for_target)
            hand = self.hand(table, rules)
            matters = Matters(rules)
            for index, raw in enumerate(entries):
                self.play(hand, read_entry(raw, f"hand.actions.entries[{index}]", matters), matters)
            index = None
            if op == "decide":
                self.check_decision(hand)
            else:
                self.check_finish(hand)
        except Objection as objection:
            return Ruling(op, hand, objection, index, self, rules)
        return Ruling(op, hand, reading=self)

    def read(self, request: Any, rules: Rules, for_target: bool) -> tuple[Table, list[Any]]:
        return read_table(request, rules, for_target=for_target)

    def play(self, hand: Hand, entry: Entry, matters: Matters) -> None:
        play(hand, entry, matters)

    def play_offer(self, hand: Hand, entry: Entry, matters: Matters) -> None:
        """A move that a target proposes is held to the same rules as an entry."""
        play(hand, entry, matters)

    def check_decision(self, hand: Hand) -> None:
        """A player is to act, and that player's cards are shown and nobody else's."""
        if not hand.waiting:
            why = (
                "the hand is over" if hand.finished else f"the {STREETS[hand.street + 1]} has not been dealt"
            )
            raise Illegal("nobody_to_act", f"nobody is to act: {why}")
        shown = sorted(hand.table.hole_cards)
        if not shown:
            raise Illegal("no_cards_shown", f"seat {hand.actor} is to act, but has no hole_cards")
        if hand.actor not in shown:
            raise Illegal(
                "wrong_player_shown", f"seat {hand.actor} is to act, but seat {shown[0]} has the cards"
            )
        if len(shown) > 1:
            raise Illegal("extra_cards_shown", f"only seat {hand.actor}, who is to act, may have hole_cards")

    def check_finish(self, hand: Hand) -> None:
        """The hand is over, and everyone at a showdown has cards."""
        if not hand.finished:
            why = f"seat {hand.actor} is to act" if hand.waiting else f"the {STREETS[hand.street + 1]} is due"
            raise Illegal("hand_unfinished", f"the hand is not over: {why}")
        for seat in hand.live:
            if len(hand.live) > 1 and seat not in hand.table.hole_cards:
                raise Illegal(
                    "showdown_cards_missing", f"seat {seat} reaches the showdown without hole_cards"
                )


REFERENCE = Reference()


def judge(op: str, request: Any, rules: Rules = DEFAULT_RULES) -> Ruling:
    """Rule on any JSON value as a `decide` or `settle` request."""
    if op not in OPS:
        raise ValueError(f"op must be decide or settle, not {op!r}")
    return REFERENCE.judge(op, request, rules)
