"""A case as an adapter is shown it."""

import json
from functools import cached_property
from typing import Any, NamedTuple

from misdeal.config.settings import Notation
from misdeal.model.question import question_key
from misdeal.targets.following import follow, start_of, stated_total, word_of
from misdeal.targets.notation import OFFSETS, written_in
from misdeal.text.json_writing import to_bytes
from misdeal_oracles.betting import Hand
from misdeal_oracles.entries import BOARD, WAGERS, WORDS
from misdeal_oracles.names import RIVER, STREETS, Street
from misdeal_oracles.objections import Unsupported
from misdeal_oracles.table import Table
from misdeal_strategies import Case


class EntryView(NamedTuple):
    """One entry. The amounts are None but for a call, bet, raise or all-in."""

    action: str
    """`fold`, `check`, `call`, `bet`, `raise`, `allin` or `board`."""
    seat: int | None
    """None for a board entry, and for a move that comes when nobody is to act."""
    street: Street
    """For a board entry, the street that it opens."""
    cards: str = ""
    amount: int | None = None
    """In the run's notation."""
    street_total: int | None = None
    raise_by: int | None = None
    chips_added: int | None = None
    hand_total: int | None = None


class CaseView:
    """What `to_request` and `to_verdict` are given. Changing it changes nothing in the run."""

    def __init__(self, case: Case, notation: Notation, request_id: str = "") -> None:
        self.op, self.ruling = case.op, case.ruling
        self._case, self._notation, self._id = case, notation, request_id

    @cached_property
    def request_id(self) -> str:
        return self._id or f"misdeal-{question_key(self.op, self._case.request).hex()}"

    @cached_property
    def request(self) -> Any:
        """The request, in the run's notation."""
        request = json.loads(to_bytes(written_in(self._notation, self._case.request, self.ruling)))
        has_id = isinstance(request, dict) and request.get("request_id", "") is not None
        return {**request, "request_id": self.request_id} if has_id else request

    @cached_property
    def table(self) -> Table:
        return self._start()[0].table

    @cached_property
    def entries(self) -> list[EntryView]:
        """Each entry. After an illegal move, they go on as they would for a parser that allowed it."""
        (hand, entries), views = self._start(), []
        for entry in entries:
            views.append(self._view_of(hand, entry))
            follow(hand, entry)
        return views

    def _start(self) -> tuple[Hand, list[Any]]:
        if start := start_of(self._case.request, self.ruling.rules):
            return start
        raise Unsupported("the request has no table")

    def _view_of(self, hand: Hand, entry: Any) -> EntryView:
        word, street = word_of(entry), STREETS[hand.street]
        if word not in WORDS:
            cards = str(entry.get("action")) if isinstance(entry, dict) else ""
            return EntryView(BOARD, None, STREETS[min(hand.street + 1, RIVER)], cards)
        if not hand.waiting or word in ("fold", "check"):
            return EntryView(word, hand.actor if hand.waiting else None, street)
        total = stated_total(hand, entry) if word in WAGERS else min(hand.current_bet, hand.all_in)
        amounts = {name: max(0, total - offset(hand)) for name, offset in OFFSETS.items()}
        return EntryView(word, hand.actor, street, "", amounts[self._notation], *amounts.values())
