"""Building a legal hand by playing it.

A stack is settled only when it matters. To land a player one chip under a full raise, their starting stack
is cut to just that when their turn comes, which changes nothing about the entries already made.
"""

from __future__ import annotations

from typing import NamedTuple

from misdeal_oracles.betting import Hand
from misdeal_oracles.entries import WAGERS, Entry
from misdeal_oracles.fields import JsonObject
from misdeal_oracles.legality import play
from misdeal_oracles.names import FLOP, PREFLOP
from misdeal_oracles.objections import Matters
from misdeal_oracles.table import Table
from misdeal_strategies.choices import Choices, weighted
from misdeal_strategies.dealing import draw_board
from misdeal_strategies.facts import with_chips
from misdeal_strategies.scope import Scope
from misdeal_strategies.styles import QUIET, Style

RawEntry = JsonObject

_FOCUS_STREETS = weighted({0: 7, 1: 4, 2: 3, 3: 3})
_PASSIVE = {word: Entry(word) for word in ("fold", "check", "call")}
_MOST_RAISES, _LONGEST_WAR = 14, 32


class Spot(NamedTuple):
    """A hand and the entries that led to it. Neither is changed once the spot is made."""

    hand: Hand
    entries: tuple[RawEntry, ...]
    board: tuple[str, ...]
    """All five cards, dealt or not."""

    def next_cards(self) -> tuple[str, ...]:
        dealt = len(self.hand.board)
        return self.board[dealt : max(3, dealt + 1)]

    def dealt(self) -> Spot:
        """This spot after the next board entry, whether or not one is due."""
        hand, cards = self.hand.copy(), self.next_cards()
        hand.deal(cards)
        return Spot(hand, (*self.entries, {"action": "".join(cards)}), self.board)

    def run_out(self) -> Spot:
        """This spot after every board entry that is due."""
        spot = self
        while spot.hand.board_due:
            spot = spot.dealt()
        return spot

    def after(self, entry: RawEntry, total: int | None) -> Spot:
        """This spot after the actor goes to `total`, or folds if it is None. Nothing is checked."""
        hand = self.hand.copy()
        if total is None:
            hand.fold()
        elif total > hand.current_bet:
            hand.raise_to(total)
        else:
            hand.call()
        return Spot(hand, (*self.entries, entry), self.board)

    def folded(self) -> Spot:
        return self.after({"action": "fold"}, None)

    def raised_to(self, total: int) -> Spot:
        return self.after({"action": self.hand.opening_word, "amount": total}, total)

    def raised_most(self) -> Spot:
        """This spot after an all-in, or a raise to the limit if the game has one below that."""
        return self.pushed() if self.hand.maximum == self.hand.all_in else self.raised_to(self.hand.maximum)

    def pushed(self) -> Spot:
        return self.after({"action": "allin", "amount": self.hand.allin_amount()}, self.hand.all_in)

    def called(self) -> Spot:
        """This spot after the quietest move that there is."""
        if self.hand.table.variant.all_in_only:
            return self.folded() if self.hand.can_exceed_bet else self.pushed()
        return self.after({"action": "call" if self.hand.to_call else "check"}, 0)


def resize(hand: Hand, seat: int, reach: int) -> None:
    """Give `seat` the starting stack with which its all-in on this street comes to `reach`."""
    table = hand.table
    hand.table = table.but(stacks={**table.stacks, seat: hand.paid[seat] + reach})
    hand.stacks[seat] = reach - hand.bets[seat]


class Play:
    """One hand, played a move at a time. Every move goes through the reference, which would refuse a slip."""

    def __init__(self, choices: Choices, table: Table, scope: Scope, style: Style) -> None:
        rules = scope.rules
        self._least_stack, self._most_stack = scope.limits.stacks(table.big_blind)
        #: Where stacks may not be short, all-ins come near the edges only after a large raise.
        self._builds = self._least_stack > table.big_blind and choices.chance(0.8)
        self._choices = choices
        self._style = style
        self._matters = Matters(rules)
        self._focus = PREFLOP if style.preflop else choices.vary(_FOCUS_STREETS)
        if not table.variant.has_blinds:
            self._focus = max(FLOP, self._focus)
        elif table.variant.all_in_only:
            self._focus = PREFLOP
        self._checks_down = choices.chance(0.25)
        #: Those who give up before the flop, so that large tables also see two or three players go on.
        self._early_folds = self._draw_early_folds(table)
        #: How often those who stay raise before the flop. Without a raise the big blind could not fold.
        fewest = int(table.largest_blind_seat in self._early_folds)
        self._early_raises = choices.between(fewest, 2) if self._early_folds else 0
        self._raises = 0
        self._most_raises = choices.between(_MOST_RAISES, _LONGEST_WAR) if style.endless else _MOST_RAISES
        self._intent = "call"
        #: A raise that the half rule turned into a call relied on chips that never went in.
        self._stacks_are_final = False
        self._folds_for_free = rules.free_fold == "accept"
        #: Each point at which a player was to act, and each at which a board entry was due.
        self.decisions: list[Spot] = []
        self.pauses: list[Spot] = []
        self.spot = Spot(Hand(table, rules), (), draw_board(choices, table.variant))
        self._move_on()

    @property
    def finished(self) -> bool:
        return not self.spot.hand.waiting

    def step(self) -> None:
        """Make the actor's move, and go on to the next decision or to the end."""
        before, entries, board = self.spot
        entry = self._entry(before)
        hand = before.copy()
        play(hand, entry, self._matters)
        raw: RawEntry = {"action": entry.word}
        if entry.word in WAGERS:
            raw["amount"] = entry.amount
            self._raises += 1
            if hand.last_move.kind != "raise" and entry.word != "allin":
                self._stacks_are_final = True
        self.spot = Spot(hand, (*entries, raw), board)
        self._move_on()

    def to_the_end(self) -> Play:
        while not self.finished:
            self.step()
        return self

    def _draw_early_folds(self, table: Table) -> tuple[int, ...]:
        choices, folding = self._choices, list(table.seats)
        if len(folding) == 2 or not choices.chance(0.7 if self._style.throughout else 0.16):
            return ()
        # Whether the blinds and the button stay decides who opens, so they are picked more often.
        likely = [*folding, table.seats[0], table.largest_blind_seat, table.largest_blind_seat, table.button]
        for _ in range(choices.pick((2, 2, 3))):
            folding.remove(choices.pick([seat for seat in likely if seat in folding]))
        return tuple(folding)

    def _move_on(self) -> None:
        while not self.spot.hand.waiting:
            if self.spot.hand.finished:
                return
            self.pauses.append(self.spot)
            self.spot = self.spot.dealt()
            self._raises = 0
        self._intent = self._prepare(self.spot.hand)
        self.decisions.append(self.spot)

    def _prepare(self, hand: Hand) -> str:
        """Choose what the actor will do, and cut stacks to suit."""
        choices = self._choices
        if hand.actor in self._early_folds:
            return "fold"
        if hand.table.variant.all_in_only:
            return self._push_or_fold(hand)
        if self._builds and hand.paid[hand.actor] + hand.current_bet < self._least_stack:
            return "build"
        if hand.street == PREFLOP and self._raises < self._early_raises:
            return "full"
        quiet = hand.street < self._focus or (hand.street > self._focus and choices.chance(0.5))
        if self._style.throughout:
            return choices.pick(self._style.answering if self._raises else self._style.opening)
        if self._checks_down and hand.street < self._focus:
            return "call"
        style = QUIET if quiet or (self._style.endless and hand.street > self._focus) else self._style
        intent = choices.pick(style.answering if self._raises else style.opening)
        if intent in ("call", "fold", "full") or self._style.shallow:
            return intent
        stacks_left = with_chips(hand)
        if intent == "edge":
            # Either the actor's stack is at an edge, or the opponents' are.
            actors_own = len(stacks_left) > 3 or choices.chance(0.65)
            for seat in stacks_left:
                if (seat == hand.actor) == actors_own:
                    self._fit(hand, seat, self._edge(hand))
            return choices.pick(("call", "shove", "full"))
        if style.keeps_two and len(stacks_left) <= 2 and not choices.chance(0.15):
            return "full" if hand.actor in hand.acted_at and choices.chance(0.5) else "call"
        if self._style.keeps_two and hand.actor in hand.acted_at and choices.chance(0.6):
            # A player who has acted is the one for whom reopening is in question: let them try it.
            return choices.pick(("call", "full"))
        if intent == "call_short":
            self._fit(hand, hand.actor, self._short_call(hand))
            return "call"
        if intent == "short":
            return "shove" if self._fit(hand, hand.actor, self._short_raise(hand)) else "call"
        if choices.chance(0.8):
            self._fit(hand, hand.actor, self._full_raise(hand))
        return "shove"

    def _push_or_fold(self, hand: Hand) -> str:
        choices = self._choices
        if not choices.chance(0.6):
            return "fold"
        if hand.can_exceed_bet and not hand.raise_is_answerable:
            # To push for more than anyone can match is not settled, so the stack is made to fit.
            reach = self._short_call(hand) if choices.chance(0.4) else hand.current_bet
            return "shove" if self._fit(hand, hand.actor, min(reach, hand.current_bet)) else "fold"
        if choices.chance(0.3):
            self._fit(hand, hand.actor, choices.pick((self._edge, self._short_call, self._short_raise))(hand))
        return "shove" if not hand.can_exceed_bet or hand.raise_is_answerable else "fold"

    def _edge(self, hand: Hand) -> int:
        choices = self._choices
        if (limit := hand.limit) and choices.chance(0.4):
            return limit + choices.pick((0, 1, -1))
        if choices.chance(0.2):
            return choices.between(hand.current_bet, hand.minimum)
        return choices.pick((hand.current_bet, hand.minimum)) + choices.pick((0, -1, 1))

    def _short_call(self, hand: Hand) -> int:
        choices, own = self._choices, hand.bets[hand.actor]
        if choices.chance(0.4):
            # At or beside another player's total, where a pot is cut or just not.
            return hand.bets[choices.pick(hand.table.seats)] + choices.pick((0, -1, 1, 0))
        return choices.between(own + 1, max(own + 1, hand.current_bet))

    def _short_raise(self, hand: Hand) -> int:
        choices, bet, increment = self._choices, hand.current_bet, hand.increment
        # The totals at which the betting would reopen for those to whom it is closed.
        reopening = [at + increment for at in hand.acted_at.values() if bet - increment < at < bet]
        if reopening and choices.chance(0.55):
            total = choices.pick(reopening) + choices.pick((0, 0, -1, -1, 1))
        elif choices.chance(0.45):
            total = bet + choices.between(1, max(1, increment // choices.pick((1, 2, 3))))
        else:
            half = increment // 2
            total = bet + choices.pick((1, half, half, half - 1, half + 1, increment - 1, increment - 1))
        return max(bet + 1, total)

    def _full_raise(self, hand: Hand) -> int:
        choices, least = self._choices, hand.minimum
        if (limit := hand.limit) and choices.chance(0.4):
            return max(least, limit + choices.pick((0, 0, 0, -1, 1)))
        size = choices.between(0, 19)
        if size < 9:
            return least
        if size < 11:
            return least + 1
        if size < 13:
            return max(least, choices.pick((2 * hand.current_bet, 3 * hand.current_bet, hand.pot)))
        if size < 19:
            return least + choices.between(1, 2 * hand.increment)
        most = hand.maximum
        return max(least, most - 1 if choices.chance(0.3) else choices.between(most // 4, most))

    def _fit(self, hand: Hand, seat: int, reach: int) -> bool:
        """Cut a stack, unless that would change what an earlier entry meant."""
        if reach <= hand.bets[seat] or not self._least_stack <= hand.paid[seat] + reach <= self._most_stack:
            return False
        if self._stacks_are_final or hand.table.stacks[seat] > self._most_stack:
            return False
        raised = next((move for move in reversed(hand.moves) if move.kind == "raise"), None)
        if raised and raised.street == hand.street and reach <= raised.bet_faced:
            others = (other for other in hand.live if other not in (seat, raised.seat))
            if not any(hand.reach(other) > raised.bet_faced for other in others):
                return False
        resize(hand, seat, reach)
        return True

    def _entry(self, hand: Hand) -> Entry:
        choices, intent, to_call = self._choices, self._intent, hand.to_call
        if hand.table.variant.all_in_only:
            return _PASSIVE["fold"] if intent == "fold" else Entry("allin", hand.allin_amount())
        if intent == "fold" and (to_call or self._folds_for_free):
            return _PASSIVE["fold"]
        wants_to_raise = intent in ("full", "shove", "build") and self._raises < self._most_raises
        if wants_to_raise and hand.raise_is_legal:
            total = hand.maximum if intent == "shove" else min(hand.maximum, self._raise_size(hand))
            if total == hand.all_in and not choices.chance(0.3):
                return Entry("allin", hand.allin_amount())
            return Entry(hand.opening_word, total)
        if not hand.can_exceed_bet and choices.chance(0.5):
            return Entry("allin", hand.allin_amount())
        if not to_call and self._folds_for_free and choices.chance(0.15):
            return _PASSIVE["fold"]
        return _PASSIVE["call" if to_call else "check"]

    def _raise_size(self, hand: Hand) -> int:
        if self._style.endless and self._intent == "full":
            return hand.minimum
        if self._intent == "build":
            above = self._choices.pick((0, 0, 1, 3)) * hand.table.big_blind
            return max(hand.minimum, self._least_stack - hand.paid[hand.actor] + above)
        # Before the flop a bet of nothing leaves it unclear whether a raise is an opening bet.
        has_reading = hand.current_bet or hand.street != PREFLOP
        if hand.rules.underraise != "reject" and has_reading and self._choices.chance(0.35):
            return self._short_raise(hand)
        return self._full_raise(hand)
