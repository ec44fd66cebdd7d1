"""A hand in progress: who acts, at what price, and what each move does.

The numbered rules are those of docs/rules.md. Nothing here refuses a move: `legality` does that. So a
generator can also follow a hand past an illegal move, as a faulty parser would.
"""

from __future__ import annotations

from typing import NamedTuple

from misdeal_oracles.names import PREFLOP, RIVER, MoveKind
from misdeal_oracles.rules import Rules
from misdeal_oracles.table import Table


class Move(NamedTuple):
    """What one player did, and what they faced."""

    seat: int
    street: int
    kind: MoveKind
    total: int
    """The player's total on this street afterwards."""
    all_in: bool
    bet_faced: int
    increment_faced: int

    @property
    def lift(self) -> int:
        """How far the move lifted the current bet. Negative for a call that fell short."""
        return self.total - self.bet_faced

    @property
    def short(self) -> bool:
        return self.kind == "raise" and self.lift < self.increment_faced


class Hand:
    """One hand's state, from the forced bets on. Its moves change it in place."""

    __slots__ = (
        "_log",
        "_played",
        "acted_at",
        "bb_ante",
        "bets",
        "board",
        "current_bet",
        "increment",
        "live",
        "paid",
        "rules",
        "stacks",
        "street",
        "table",
        "waiting",
    )

    def __init__(self, table: Table, rules: Rules) -> None:
        """Rule 1: everyone pays the ante, then the blinds, and a short stack pays what it has."""
        self.table = table
        self.rules = rules
        self.street = PREFLOP
        self.board: tuple[str, ...] = ()
        #: Copies share one log while they play alike, so that keeping every state takes linear space.
        self._log: list[Move] = []
        self._played = 0
        self.live = table.seats
        #: Antes and finished streets.
        self.paid = {seat: min(table.ante, table.stacks[seat]) for seat in table.seats}
        #: The part of the big blind's `paid` that is the table's ante, and that nobody has to match.
        self.bb_ante = table.bb_ante_paid(rules)
        if self.bb_ante:
            self.paid[table.bb_seat] += self.bb_ante
        self.stacks = {seat: table.stacks[seat] - self.paid[seat] for seat in table.seats}
        self.bets = dict.fromkeys(table.seats, 0)
        for seat, blind in table.blinds().items():
            self._put_in(seat, blind)

        self.current_bet = table.largest_blind if rules.short_blind == "full" else max(self.bets.values())
        self.increment = table.largest_blind if rules.straddle_open == "double" else table.big_blind
        #: The current bet as each player left it when they last acted on this street.
        self.acted_at: dict[int, int] = {}
        #: Who has yet to act before the betting closes, next player first.
        self.waiting: tuple[int, ...] = ()
        self._open_preflop()

    def copy(self) -> Hand:
        twin = object.__new__(type(self))
        twin.table, twin.rules, twin.street, twin.board = self.table, self.rules, self.street, self.board
        twin._log, twin._played = self._log, self._played
        twin.live, twin.waiting, twin.paid = self.live, self.waiting, self.paid
        twin.current_bet, twin.increment, twin.bb_ante = self.current_bet, self.increment, self.bb_ante
        twin.stacks, twin.bets, twin.acted_at = self.stacks.copy(), self.bets.copy(), self.acted_at.copy()
        return twin

    # Where the hand stands

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(self._log[: self._played])

    @property
    def last_move(self) -> Move:
        """The latest move. There is one only once somebody has acted."""
        return self._log[self._played - 1]

    @property
    def actor(self) -> int:
        """The seat to act. There is one only while `waiting` is not empty."""
        return self.waiting[0]

    @property
    def finished(self) -> bool:
        return len(self.live) == 1 or (self.street == RIVER and not self.waiting)

    @property
    def board_due(self) -> int:
        """How many board cards must come next: 0 while someone is to act, and at the end."""
        if self.waiting or self.finished:
            return 0
        return 3 if self.street == PREFLOP else 1

    @property
    def pot(self) -> int:
        return sum(self.paid.values()) + sum(self.bets.values())

    @property
    def full_call(self) -> int:
        """What it takes the actor to match the current bet, whether or not the stack has it."""
        return self.current_bet - self.bets[self.actor]

    @property
    def unposted_blinds(self) -> int:
        """Before the flop, the chips by which short blinds and a dead small blind fall short."""
        table = self.table
        short = sum([max(0, blind - self.bets[seat]) for seat, blind in table.blinds().items()])
        return short + (table.small_blind if table.has_dead_small_blind else 0)

    def to_be_matched(self, chips: dict[int, int]) -> dict[int, int]:
        """What each seat has put in, without the big-blind ante. Pots are cut at these totals."""
        seat = self.table.bb_seat
        return {**chips, seat: chips[seat] - self.bb_ante} if self.bb_ante else chips

    def reach(self, seat: int) -> int:
        """The street total that would put `seat` all-in."""
        return self.bets[seat] + self.stacks[seat]

    # What the actor may do

    @property
    def to_call(self) -> int:
        seat = self.waiting[0]
        return min(self.current_bet - self.bets[seat], self.stacks[seat])

    @property
    def all_in(self) -> int:
        """The street total that would put the actor all-in."""
        seat = self.waiting[0]
        return self.bets[seat] + self.stacks[seat]

    @property
    def minimum(self) -> int:
        """Rule 4 (TDA 2024, 43-A): the current bet plus the increment. Only an all-in may be less."""
        if self.rules.min_raise == "double":
            return max(self.current_bet + self.increment, 2 * self.current_bet)
        return self.current_bet + self.increment

    @property
    def limit(self) -> int | None:
        """The largest street total that the game allows the actor, however deep. None is no limit.

        Robert's Rules, section 14: in pot-limit, the current bet plus the pot after calling it.
        """
        if not self.table.variant.is_pot_limit:
            return None
        return max(self.minimum, self.current_bet + self.pot_for_limit + self.full_call)

    @property
    def pot_for_limit(self) -> int:
        """TDA 2024, 54-B and C: before the flop dead and short blinds count as full, later the real pot."""
        if self.street != PREFLOP:
            return self.pot
        antes = sum(self.paid.values()) if self.rules.pot_limit_antes == "counted" else 0
        return antes + sum(self.bets.values()) + self.unposted_blinds

    @property
    def maximum(self) -> int:
        limit = self.limit
        return self.all_in if limit is None else min(limit, self.all_in)

    def is_enough(self, total: int) -> bool:
        """Rule 4: a raise reaches the minimum, or is all-in."""
        return total >= self.minimum or total == self.all_in

    def is_within_limit(self, total: int) -> bool:
        """Whether a raise keeps to the game's limit, as even an all-in must."""
        limit = self.limit
        return limit is None or total <= limit

    @property
    def faces_an_all_in(self) -> bool:
        own = self.bets[self.actor]
        return any(not self.stacks[seat] and self.bets[seat] > own for seat in self.live)

    @property
    def can_exceed_bet(self) -> bool:
        """Whether the actor has more chips than a call takes."""
        return self.all_in > self.current_bet

    @property
    def open_to_actor(self) -> bool:
        """Rule 5 (TDA 2024, 47-A): having acted, a player may raise only after a full rise in the bet."""
        acted_at = self.acted_at.get(self.waiting[0])
        return acted_at is None or self.current_bet - acted_at >= self.increment

    @property
    def opponent_has_chips(self) -> bool:
        # Most often the next player in the queue is one.
        return len(self.waiting) > 1 or any(self.stacks[seat] > 0 for seat in self.live if seat != self.actor)

    @property
    def raise_is_answerable(self) -> bool:
        """Whether any live opponent can put in more than the current bet."""
        actor = self.waiting[0]
        for seat in self.live:
            if seat != actor and self.bets[seat] + self.stacks[seat] > self.current_bet:
                return True
        return False

    @property
    def may_raise(self) -> bool:
        return self.can_exceed_bet and self.open_to_actor and self.opponent_has_chips

    @property
    def raise_is_legal(self) -> bool:
        """As `may_raise`, and a raise would be no open matter either."""
        return self.may_raise and (self.raise_is_answerable or self.rules.unanswerable_raise == "accept")

    @property
    def raise_range(self) -> tuple[int, int] | None:
        """The least and the greatest street total of a raise, if the actor may make one."""
        if not self.may_raise:
            return None
        return self.all_in if self.table.variant.all_in_only else min(self.minimum, self.all_in), self.maximum

    @property
    def opening_word(self) -> str:
        """`bet` opens a street after the flop; anything else is a `raise`."""
        return "bet" if self.street != PREFLOP and self.current_bet == 0 else "raise"

    def pot_fraction(self, total: int) -> float:
        """A raise to `total` as a fraction of the pot after the call."""
        return (total - self.current_bet) / (self.pot + self.to_call or 1)

    def allin_amount(self) -> int:
        """What an `allin` entry by the actor must say."""
        return self.all_in if self.rules.allin_amount == "street_total" else self.stacks[self.actor]

    # Moves

    def fold(self) -> None:
        seat = self.waiting[0]
        self.live = tuple([other for other in self.live if other != seat])
        self._record(seat, "fold")
        self._pass_turn()

    def call(self) -> None:
        """Check, or match as much of the current bet as the stack allows."""
        seat = self.waiting[0]
        kind: MoveKind = "check" if self.bets[seat] >= self.current_bet else "call"
        self._pay_call(seat)
        self._record(seat, kind)
        self.acted_at[seat] = self.current_bet
        self._pass_turn()

    def raise_to(self, total: int) -> None:
        """Rules 3 and 4: a full raise sets the increment, and a short one only lifts the current bet."""
        seat = self.waiting[0]
        self._put_in(seat, total)
        self._record(seat, "raise")
        self.increment = self._increment_after(self.last_move)
        self.current_bet = self.acted_at[seat] = total
        self._ask(self.table.after(seat)[:-1])

    def deal(self, cards: tuple[str, ...]) -> None:
        """Rules 2 and 3: a street starts left of the button, with no bet and a fresh increment."""
        table = self.table
        self.board += cards
        self.street += 1
        self.paid = self.contributions()
        self.bets = dict.fromkeys(table.seats, 0)
        self.acted_at = {}
        self.current_bet = 0
        self.increment = table.smallest_bet(self.rules)
        self._ask(table.seats)

    def contributions(self) -> dict[int, int]:
        return {seat: paid + self.bets[seat] for seat, paid in self.paid.items()}

    def _open_preflop(self) -> None:
        if self.table.variant.has_blinds:
            self._ask(self.table.after(self.table.largest_blind_seat))
        else:
            self.current_bet = 0

    def _increment_after(self, move: Move) -> int:
        return max(self.increment, move.total - move.bet_faced)

    def _pay_call(self, seat: int) -> None:
        self._put_in(seat, self.current_bet)

    def _put_in(self, seat: int, total: int) -> None:
        chips = min(total - self.bets[seat], self.stacks[seat])
        self.stacks[seat] -= chips
        self.bets[seat] += chips

    def _record(self, seat: int, kind: MoveKind) -> None:
        all_in = not self.stacks[seat]
        if self._played < len(self._log):
            self._log = self._log[: self._played]
        self._log.append(
            Move(seat, self.street, kind, self.bets[seat], all_in, self.current_bet, self.increment)
        )
        self._played += 1

    def _ask(self, seats: tuple[int, ...]) -> None:
        """Rule 2: folded and all-in seats are skipped."""
        self.waiting = tuple([seat for seat in seats if self.stacks[seat] > 0 and seat in self.live])
        if len(self.waiting) == 1:
            self._close_if_nobody_to_bet_against()

    def _pass_turn(self) -> None:
        self.waiting = self.waiting[1:]
        if len(self.waiting) == 1:
            self._close_if_nobody_to_bet_against()

    def _close_if_nobody_to_bet_against(self) -> None:
        """Rule 6: the only live player with chips is not asked unless a live player has bet more."""
        last = self.waiting[0]
        for seat in self.live:
            if seat != last and (self.stacks[seat] > 0 or self.bets[seat] > self.bets[last]):
                return
        self.waiting = ()
