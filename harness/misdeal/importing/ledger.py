"""The chips of a hand, added up from its record alone. It knows no betting rule, so it can check one."""

from misdeal.importing.records import Action, Record


class Ledger:
    def __init__(self, record: Record, opening_price: int) -> None:
        """`opening_price` is what a call of unstated size goes to when the blinds fall short of it."""
        table = record.table
        self.street = 0
        self.live = set(table.seats)
        self.stacks = {seat: max(table.stacks[seat] - table.ante, 0) for seat in table.seats}
        self.stacks[table.bb_seat] -= record.bb_ante_paid
        self.bets = dict.fromkeys(table.stacks, 0)
        for seat, blind in table.blinds().items():
            self._pay(seat, min(blind, self.stacks[seat]))
        self._price = max(opening_price, *self.bets.values())
        self._pushed: dict[int, int] = {}

    @property
    def behind(self) -> dict[int, int]:
        """The chips that by the record never left each stack."""
        return {seat: stack + self._pushed.get(seat, 0) for seat, stack in self.stacks.items()}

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

    def push_the_rest(self, seat: int) -> None:
        """Make an all-in of a call by a player whom nobody can make pay more. The rest comes back."""
        reach = max((self.bets[other] + self.stacks[other] for other in self.live - {seat}), default=0)
        if reach <= self.bets[seat]:
            self._pushed[seat] = self.stacks[seat]
            self._pay(seat, self.stacks[seat])
            self._price = max(self._price, self.bets[seat])

    def _pay(self, seat: int, chips: int) -> None:
        self.stacks[seat] -= chips
        self.bets[seat] += chips
