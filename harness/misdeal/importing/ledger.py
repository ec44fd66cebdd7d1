"""The chips of a hand, added up from its record alone. It knows no betting rule, so it can check one."""

from __future__ import annotations

from misdeal.importing.records import Action
from misdeal_oracles.table import Table


class Ledger:
    def __init__(self, table: Table, opening_price: int) -> None:
        """`opening_price` is what a call of unstated size goes to when the blinds fall short of it."""
        self.street = 0
        self.live = set(table.seats)
        self.stacks = {seat: max(table.stacks[seat] - ante, 0) for seat, ante in table.antes().items()}
        self.bets = dict.fromkeys(table.stacks, 0)
        for seat, blind in table.blinds().items():
            self._pay(seat, min(blind, self.stacks[seat]))
        self._price = max(opening_price, *self.bets.values())

    def deal(self) -> None:
        self.street += 1
        self.bets = dict.fromkeys(self.bets, 0)
        self._price = 0

    def spelled_out(self, action: Action) -> Action:
        """`action` with the word that a request uses, and with the amount of a call filled in."""
        seat = action.seat
        if action.word in ("bet", "raise"):
            return action._replace(word="raise" if self._price or not self.street else "bet")
        if action.word == "call" and action.amount is None:
            owed = min(self._price - self.bets[seat], self.stacks[seat])
            return Action(seat, "call", owed) if owed else Action(seat, "check")
        return action

    def is_all_in(self, seat: int) -> bool:
        return seat in self.live and not self.stacks[seat]

    def is_unopposed(self, seat: int) -> bool:
        """Whether a live player has matched opponents who are all all-in."""
        others = self.live - {seat}
        matched = all(self.is_all_in(other) and self.bets[other] <= self.bets[seat] for other in others)
        return seat in self.live and bool(others) and matched

    def enter(self, action: Action) -> None:
        seat, amount = action.seat, action.amount or 0
        if action.word == "fold":
            self.live.discard(seat)
        elif action.word == "call":
            self._pay(seat, amount)
        elif action.word != "check":
            self._pay(seat, amount - self.bets[seat])
            self._price = amount

    def _pay(self, seat: int, chips: int) -> None:
        self.stacks[seat] -= chips
        self.bets[seat] += chips
