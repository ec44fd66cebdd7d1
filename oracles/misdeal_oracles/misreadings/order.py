"""Misreadings of whose turn it is, and of when the betting closes."""

from collections.abc import Callable
from dataclasses import replace

from misdeal_oracles.betting import Hand
from misdeal_oracles.entries import Entry
from misdeal_oracles.misreadings import rulebook
from misdeal_oracles.misreadings.catalogue import misreading, raises_of
from misdeal_oracles.misreadings.rulebook import Rule
from misdeal_oracles.names import PREFLOP
from misdeal_oracles.objections import Illegal, Matters
from misdeal_oracles.reference import Reference
from misdeal_oracles.rules import Rules
from misdeal_oracles.table import NO_SEAT, Table


def _opener(name: str, does: str, after: Callable[[Hand], int | None], rule: Rule = rulebook.ORDER) -> None:
    """Adds a wrong first seat. `after` gives the seat on whose left a street starts, or None if right."""

    @misreading(name, does, rule)
    class Opener(Hand):
        def _ask(self, seats: tuple[int, ...]) -> None:
            seat = None if self.acted_at else after(self)
            super()._ask(seats if seat is None else self.table.after(seat))


def _not_skipped(name: str, does: str, first: Callable[[Hand], int | None]) -> None:
    """Adds a misreading in which the seat that `first` gives cannot act, and yet opens a later street."""

    @misreading(name, does, rulebook.ORDER)
    class NotSkipped(Hand):
        def deal(self, cards: tuple[str, ...]) -> None:
            super().deal(cards)
            if self.waiting and (seat := first(self)) is not None:
                self.waiting = (seat, *self.waiting)


def _first_asked(name: str, does: str, when: Callable[[Hand, int], bool]) -> None:
    """Adds a misreading in which the seat left of the largest blind opens the hand `when` it should not."""

    @misreading(name, does, rulebook.ORDER)
    class FirstAsked(Hand):
        def _open_preflop(self) -> None:
            super()._open_preflop()
            first = self.table.after(self.table.largest_blind_seat)[0]
            if self.table.variant.has_blinds and when(self, first):
                self.waiting = (first, *self.waiting)


def _option_lost(name: str, does: str, when: Callable[[Hand], object]) -> None:
    @misreading(name, does, rulebook.OPTION)
    class OptionLost(Hand):
        def _pass_turn(self) -> None:
            super()._pass_turn()
            while self.waiting and self.street == PREFLOP and not self.to_call and when(self):
                super()._pass_turn()


def _last_asked(name: str, does: str, when: Callable[[Hand], object]) -> None:
    @misreading(name, does, rulebook.CLOSING)
    class LastAsked(Hand):
        def _close_if_nobody_to_bet_against(self) -> None:
            if len(self.live) == 1 or not when(self):
                super()._close_if_nobody_to_bet_against()


def _never_closed(name: str, does: str, when: Callable[[Hand], object]) -> None:
    """Adds a misreading in which a round without a bet or raise goes round again `when` it should close."""

    @misreading(name, does, rulebook.CLOSING)
    class NeverClosed(Hand):
        def _pass_turn(self) -> None:
            seat = self.actor
            super()._pass_turn()
            if not (self.waiting or raises_of(self)) and when(self):
                self._ask(self.table.after(seat))


def _could_have_been_outbid(hand: Hand) -> bool:
    """Whether the last player was in the queue as the round began, with an opponent who had more to bet."""
    moves = [move for move in hand.moves if move.street == hand.street]
    last = [seat for seat in hand.live if hand.stacks[seat]]
    return any(hand.reach(move.seat) > hand.bets[seat] for move in moves for seat in last)


def _has_no_opponent_with_chips(hand: Hand) -> bool:
    """Asks the stacks, as another misreading overrides `opponent_has_chips`."""
    return not any(hand.stacks[seat] for seat in hand.live if seat != hand.actor)


def _is_heads_up(hand: Hand) -> bool:
    return len(hand.table.seats) == 2


def _before_last_aggressor(hand: Hand) -> int | None:
    raisers = [move.seat for move in hand.moves if move.kind == "raise"]
    return hand.table.after(raisers[-1])[-2] if raisers else None


def _last_seat_without_a_post(hand: Hand) -> int | None:
    """Where no blind has chips out, only the posters in a row up to the button jump the queue."""
    table = hand.table
    blinds = (table.sb_seat, table.bb_seat, table.straddle_seat)
    if hand.street != PREFLOP or any(hand.bets.get(seat) for seat in blinds):
        return None
    last = next(seat for seat in reversed(table.seats) if not hand.bets[seat])
    return None if last == table.button else last


_opener(
    "straddle_ignored_in_order",
    "starts after the big blind even with a straddle",
    lambda hand: hand.table.bb_seat if hand.street == PREFLOP and hand.table.straddled else None,
)
_opener(
    "heads_up_postflop_order_swapped",
    "has the button act first after the flop, heads-up",
    lambda hand: hand.table.bb_seat if hand.street and _is_heads_up(hand) else None,
    rulebook.HEADS_UP,
)
_opener(
    "heads_up_preflop_order_swapped",
    "has the big blind act first before the flop, heads-up",
    lambda hand: hand.table.button if not hand.street and _is_heads_up(hand) else None,
    rulebook.HEADS_UP,
)
_opener(
    "dead_button_passes_to_next_player",
    "moves a dead button on to the next player, who then acts last",
    lambda hand: hand.table.seats[0] if hand.street and hand.table.dead_button != NO_SEAT else None,
    rulebook.DEAD_BUTTON,
)
_opener(
    "later_streets_open_after_the_blinds",
    "starts every street after the largest blind",
    lambda hand: hand.table.largest_blind_seat if hand.street else None,
)
_opener(
    "button_opens_later_streets",
    "has the button act first after the flop",
    lambda hand: hand.table.seats[-2] if hand.street else None,
)
_opener(
    "lowest_seat_opens_later_streets",
    "has the lowest seat act first after the flop, wherever the button is",
    lambda hand: max(hand.table.seats) if hand.street else None,
)
_opener(
    "button_opens_when_two_remain",
    "plays heads-up order once two players are left at a larger table",
    lambda hand: (
        hand.table.seats[-2] if hand.street and len(hand.live) == 2 and not _is_heads_up(hand) else None
    ),
)
_opener(
    "folded_button_passes_to_lowest_seat",
    "takes the lowest seat in the hand for the button once that has folded",
    lambda hand: min(hand.live) if hand.street and hand.table.button not in hand.live else None,
)
_opener(
    "preflop_opens_one_seat_late",
    "starts one seat late before the flop",
    lambda hand: None if hand.street else hand.table.after(hand.table.largest_blind_seat)[0],
)
_opener(
    "later_streets_open_one_seat_late",
    "starts one seat late after the flop",
    lambda hand: hand.table.seats[0] if hand.street else None,
)
_opener("last_aggressor_opens", "has the last raiser act first on the next street", _before_last_aggressor)
_opener(
    "poster_opens", "has a poster act first when the blinds are all-in on the ante", _last_seat_without_a_post
)

_option_lost(
    "big_blind_option_lost",
    "gives the big blind no option in a limped pot",
    lambda hand: hand.actor != hand.table.straddle_seat,
)
_option_lost("blinds_option_lost", "gives neither the big blind nor a straddler the option", lambda _: True)
_option_lost(
    "straddle_option_lost",
    "gives the straddler no option in a limped pot",
    lambda hand: hand.actor == hand.table.straddle_seat,
)
_option_lost(
    "option_lost_with_ante",
    "gives the big blind no option when there is an ante",
    lambda hand: hand.table.has_antes,
)

_last_asked(
    "last_player_is_always_asked",
    "asks the last player with chips to act, with nobody to bet against",
    lambda _: True,
)
_last_asked(
    "run_out_stalls",
    "asks the last player with chips to act while the board is run out",
    lambda hand: hand.street,
)
_last_asked(
    "last_player_is_asked_preflop",
    "asks the last player with chips to act before the flop, unopposed",
    lambda hand: not hand.street,
)
_last_asked(
    "last_player_is_asked_after_the_blinds",
    "asks the only player left with chips after the blinds to act",
    lambda hand: not (hand.street or hand.moves),
)
_last_asked(
    "last_player_opens_every_round",
    "asks the last player with chips to open each round, unopposed",
    lambda hand: all(move.street != hand.street for move in hand.moves),
)
_last_asked(
    "last_player_must_match_a_short_blind",
    "asks the last player with chips to call a blind that nobody has paid",
    lambda hand: hand.full_call > 0,
)
_last_asked(
    "last_player_finishes_the_round",
    "asks the last player with chips to finish a round, unopposed",
    lambda hand: any(move.street == hand.street for move in hand.moves),
)
_last_asked(
    "last_player_stays_in_the_queue",
    "asks the last player with chips even after the deeper ones have folded",
    _could_have_been_outbid,
)

_never_closed(
    "checks_never_close", "never closes a street on which everyone checks", lambda hand: hand.street
)
_never_closed(
    "all_in_blind_keeps_its_option",
    "never closes a limped pot if the big blind is all-in from posting",
    lambda hand: (
        not hand.street
        and hand.table.stacks[hand.table.bb_seat] <= hand.table.forced_bets()[hand.table.bb_seat]
    ),
)


@misreading(
    "heads_up_blinds_swapped", "has the button post the big blind, heads-up", rulebook.HEADS_UP, first=True
)
class _BlindsSwapped(Hand):
    def __init__(self, table: Table, rules: Rules) -> None:
        if len(table.seats) == 2 and table.sb_seat == table.button:
            table = replace(table, sb_seat=table.bb_seat, bb_seat=table.sb_seat)
        super().__init__(table, rules)


@misreading(
    "heads_up_button_pays_big_blind",
    "charges the button the big blind heads-up, yet has it act first",
    rulebook.HEADS_UP,
    first=True,
)
class _AmountsSwapped(_BlindsSwapped):
    def _open_preflop(self) -> None:
        super()._open_preflop()
        if len(self.table.seats) == 2 and self.table.variant.has_blinds:
            self._ask(self.table.after(self.table.seats[0]))


@misreading("all_in_seat_asked", "asks an all-in player to act on later streets", rulebook.ORDER)
class _AllInAsked(Hand):
    def deal(self, cards: tuple[str, ...]) -> None:
        super().deal(cards)
        if self.waiting and len(self.waiting) < len(self.live):
            self.waiting = self.live

    def raise_to(self, total: int) -> None:
        unasked, seat = set(self.waiting[1:]), self.actor
        super().raise_to(total)
        if self.waiting:
            self.waiting = tuple(each for each in self.table.after(seat) if each in {*unasked, *self.waiting})

    def _pass_turn(self) -> None:
        super()._pass_turn()
        with_chips = [seat for seat in self.live if self.stacks[seat] > 0]
        if len(with_chips) < 2 and all(self.bets[seat] == max(self.bets.values()) for seat in with_chips):
            self.waiting = self.waiting if {*self.waiting} <= {*with_chips} else ()


_not_skipped(
    "all_in_seat_opens",
    "has the first player in the hand open a street even if all-in",
    lambda hand: None if hand.stacks[hand.live[0]] else hand.live[0],
)


_first_asked(
    "all_in_seat_opens_preflop",
    "asks the first player to act even if all-in on an ante or blind",
    lambda hand, first: not hand.stacks[first],
)
_first_asked(
    "first_seat_is_always_asked",
    "asks the first seat to act, whoever the forced bets have put all-in",
    lambda hand, first: first not in hand.waiting,
)


class _EmptySeatMayNotCheck(Reference):
    def play(self, hand: Hand, entry: Entry, matters: Matters) -> None:
        if entry.word == "check" and hand.waiting and hand.full_call > 0 == hand.stacks[hand.actor]:
            raise Illegal("check_facing_bet", "the bet is not matched")
        super().play(hand, entry, matters)


@misreading(
    "forced_all_in_goes_unnoticed",
    "asks a player to act whom an ante or blind has put all-in",
    rulebook.ORDER,
    also=(_EmptySeatMayNotCheck,),
)
class _ForcedAllInUnnoticed(Hand):
    def _unnoticed(self) -> set[int]:
        """The all-in seats that are not marked as such. A call for nothing at last marks one."""
        empty = {seat for seat in self.live if not self.stacks[seat]}
        return empty and empty - {move.seat for move in self.moves if move.kind != "check"}

    def _ask(self, seats: tuple[int, ...]) -> None:
        super()._ask(seats)
        if unnoticed := self._unnoticed():
            asked = unnoticed | {seat for seat in self.live if self.stacks[seat]}
            self.waiting = tuple(seat for seat in seats if seat in asked)
            if len(self.waiting) == 1:
                self._close_if_nobody_to_bet_against()

    def _close_if_nobody_to_bet_against(self) -> None:
        if self._unnoticed() <= {self.actor}:
            super()._close_if_nobody_to_bet_against()


_not_skipped(
    "folded_seat_asked",
    "has the seat after the button open a street even if it has folded",
    lambda hand: None if hand.table.seats[0] in hand.live else hand.table.seats[0],
)
_not_skipped(
    "seat_after_button_always_opens",
    "has the seat after the button open a street even if folded or all-in",
    lambda hand: None if hand.table.seats[0] in hand.waiting else hand.table.seats[0],
)


@misreading("no_seat_is_skipped", "asks folded and all-in seats to act on every later street", rulebook.ORDER)
class _NobodySkipped(_AllInAsked):
    def deal(self, cards: tuple[str, ...]) -> None:
        super().deal(cards)
        if self.waiting and len(self.live) < len(self.table.seats):
            self.waiting = self.table.seats


@misreading("turn_skips_nobody", "asks folded and all-in seats to act, before the flop too", rulebook.ORDER)
class _TurnSkipsNobody(Hand):
    def _ask(self, seats: tuple[int, ...]) -> None:
        super()._ask(seats)
        if self.waiting and any(seat not in self.live or not self.stacks[seat] for seat in seats):
            self.waiting = seats

    def _pass_turn(self) -> None:
        super()._pass_turn()
        if len(self.live) == 1:
            self.waiting = ()


@misreading("folds_forgotten", "deals those who have folded back in on the next street", rulebook.ORDER)
class _FoldsForgotten(Hand):
    def deal(self, cards: tuple[str, ...]) -> None:
        self.live = self.table.seats
        super().deal(cards)


@misreading(
    "short_all_in_left_unanswered",
    "does not ask those who have acted to answer a short all-in",
    rulebook.CLOSING,
)
class _Unanswered(Hand):
    def raise_to(self, total: int) -> None:
        waiting = self.waiting
        super().raise_to(total)
        if self.last_move.short:
            self.waiting = tuple(seat for seat in self.waiting if seat in waiting)


@misreading(
    "last_player_never_asked", "does not ask the last player with chips to answer an all-in", rulebook.CLOSING
)
class _LastNeverAsked(Hand):
    def _close_if_nobody_to_bet_against(self) -> None:
        if _has_no_opponent_with_chips(self):
            self.waiting = ()


@misreading(
    "one_player_left_closes_the_betting",
    "closes the betting as soon as a move leaves one player with chips",
    rulebook.CLOSING,
)
class _MoveLeavesOne(Hand):
    def _close_if_nobody_to_bet_against(self) -> None:
        super()._close_if_nobody_to_bet_against()
        if self.waiting and self.moves and _has_no_opponent_with_chips(self):
            self.waiting = ()


@misreading(
    "moves_counted_against_players_left",
    "closes the betting early, by counting moves against the players left",
    rulebook.CLOSING,
)
class _MovesCounted(Hand):
    def _pass_turn(self) -> None:
        super()._pass_turn()
        left = [seat for seat in self.live if self.stacks[seat]]
        has_matched = all(self.bets[seat] >= self.current_bet for seat in left)
        if has_matched and sum(move.street == self.street for move in self.moves) >= len(left):
            self.waiting = ()


@misreading(
    "walk_is_played_on", "asks the big blind to act after everyone has folded to it", rulebook.CLOSING
)
class _WalkPlayedOn(Hand):
    @property
    def finished(self) -> bool:
        return super().finished and not self.waiting

    def _close_if_nobody_to_bet_against(self) -> None:
        if len(self.live) > 1 or self.street != PREFLOP:
            super()._close_if_nobody_to_bet_against()


@misreading("raiser_asked_again", "asks a raiser to act again once all have called", rulebook.CLOSING)
class _RaiserAskedAgain(Hand):
    def raise_to(self, total: int) -> None:
        seat = self.actor
        super().raise_to(total)
        self._ask(self.table.after(seat))


@misreading("first_check_closes", "closes the betting after the flop at the first check", rulebook.CLOSING)
class _CheckCloses(Hand):
    def call(self) -> None:
        super().call()
        if not self.current_bet:
            self.waiting = ()


@misreading("level_bets_close", "closes the betting whenever a move leaves the bets level", rulebook.CLOSING)
class _LevelBetsClose(Hand):
    def _pass_turn(self) -> None:
        super()._pass_turn()
        if all(self.bets[seat] >= self.current_bet for seat in self.waiting):
            self.waiting = ()


@misreading(
    "cards_need_not_be_the_actors", "does not check that the cards shown are the actor's", rulebook.ORDER
)
class _AnyCards(Reference):
    def check_decision(self, hand: Hand) -> None:
        if not hand.waiting or len(hand.table.hole_cards) != 1:
            super().check_decision(hand)
