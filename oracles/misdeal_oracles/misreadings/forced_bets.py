"""Misreadings of antes, blinds, straddles and posts."""

from dataclasses import replace

from misdeal_oracles.betting import Hand
from misdeal_oracles.misreadings import rulebook
from misdeal_oracles.misreadings.amounts import CallOverdraws
from misdeal_oracles.misreadings.catalogue import last_own_move, misreading
from misdeal_oracles.rules import Rules
from misdeal_oracles.table import NO_SEAT, Table


@misreading("short_blind_overdraws", "posts a short blind in full", rulebook.BLINDS)
class _BlindOverdraws(Hand):
    def __init__(self, table: Table, rules: Rules) -> None:
        super().__init__(table, rules)
        for seat, blind in table.blinds().items():
            self.stacks[seat] -= blind - self.bets[seat]
            self.bets[seat] = blind
        self._open_preflop()


@misreading("short_ante_overdraws", "posts a short ante in full", rulebook.BLINDS)
class _AnteOverdraws(Hand):
    def __init__(self, table: Table, rules: Rules) -> None:
        super().__init__(table, rules)
        for seat, paid in self.to_be_matched(self.paid).items():
            self.stacks[seat] -= table.ante - paid
            self.paid[seat] += table.ante - paid


class _PlaysOnInDebt(Hand):
    """A stack below nothing passes for one with chips."""

    def __init__(self, table: Table, rules: Rules) -> None:
        super().__init__(table, rules)
        self._open_preflop()

    def _ask(self, seats: tuple[int, ...]) -> None:
        if min(self.stacks.values()) >= 0:
            return super()._ask(seats)
        self.waiting = tuple(seat for seat in seats if self.stacks[seat] and seat in self.live)
        if len(self.waiting) == 1:
            self._close_if_nobody_to_bet_against()
        return None

    def _close_if_nobody_to_bet_against(self) -> None:
        if not any(self.stacks[seat] for seat in self.live if seat != self.actor):
            super()._close_if_nobody_to_bet_against()


@misreading(
    "forced_bets_overdraw", "posts a short blind or ante in full, and has that player act on", rulebook.BLINDS
)
class _ForcedBetsOverdraw(_PlaysOnInDebt, _AnteOverdraws, _BlindOverdraws):
    pass


@misreading(
    "stacks_overdrawn", "lets a forced bet or a call take more chips than the stack has", rulebook.STACK
)
class _Overdraws(_ForcedBetsOverdraw, CallOverdraws):
    pass


@misreading("blinds_posted_before_antes", "has a short stack pay its blind before its ante", rulebook.BLINDS)
class _BlindsFirst(Hand):
    def __init__(self, table: Table, rules: Rules) -> None:
        super().__init__(table, rules)
        for seat, blind in table.blinds().items():
            moved = min(blind - self.bets[seat], self.to_be_matched(self.paid)[seat])
            self.paid[seat] -= moved
            self.bets[seat] += moved
        self._open_preflop()


@misreading(
    "price_is_what_the_big_blind_posted",
    "takes a short big blind for the price, even below the small blind",
    rulebook.BLINDS,
)
class _PriceAsPosted(Hand):
    def _open_preflop(self) -> None:
        self.current_bet = self.bets[self.table.largest_blind_seat]
        super()._open_preflop()

    @property
    def to_call(self) -> int:
        return max(0, super().to_call)

    def _pay_call(self, seat: int) -> None:
        if self.bets[seat] < self.current_bet:
            super()._pay_call(seat)


@misreading("ante_counts_as_live", "counts the ante toward the bet before the flop", rulebook.BLINDS)
class _LiveAnte(Hand):
    def __init__(self, table: Table, rules: Rules) -> None:
        super().__init__(table, rules)
        self.bets = self.to_be_matched(self.contributions())
        self.paid = dict.fromkeys(table.seats, 0) | {table.bb_seat: self.bb_ante}
        self.current_bet += table.ante
        self._open_preflop()


@misreading("ante_lowers_the_call", "takes the ante off the price of the first call", rulebook.BLINDS)
class _AnteLowersTheCall(Hand):
    def __init__(self, table: Table, rules: Rules) -> None:
        super().__init__(table, rules)
        self.bets = self.to_be_matched(self.contributions())
        self.paid = dict.fromkeys(table.seats, 0) | {table.bb_seat: self.bb_ante}
        self._open_preflop()


@misreading(
    "straddle_not_charged", "plays a hand with a straddle as if it had none", rulebook.STRADDLE, first=True
)
class _NoStraddle(Hand):
    def __init__(self, table: Table, rules: Rules) -> None:
        super().__init__(replace(table, straddle_seat=NO_SEAT), rules)


@misreading("ante_ignored", "collects no ante", rulebook.BLINDS, first=True)
class _NoAnte(Hand):
    def __init__(self, table: Table, rules: Rules) -> None:
        super().__init__(replace(table, ante=0), rules)


@misreading("post_not_charged", "does not charge a player who posts", rulebook.BLINDS, first=True)
class _FreePost(Hand):
    def __init__(self, table: Table, rules: Rules) -> None:
        super().__init__(replace(table, post_seats=()), rules)


@misreading("folded_blind_refunded", "gives a blind who folds at once the blind back", rulebook.BLINDS)
class _BlindRefunded(Hand):
    def fold(self) -> None:
        if not last_own_move(self):
            self._put_in(self.actor, 0)
        super().fold()
