"""A Hypothesis state machine that plays an engine move by move beside the reference."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from hypothesis import assume
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from misdeal.api import assert_verdict
from misdeal.targets.stepping import Deal, Game, Refused, Walk, drive
from misdeal_oracles import Rules
from misdeal_oracles.betting import Hand
from misdeal_oracles.entries import read_entry
from misdeal_oracles.objections import Matters, Unsupported
from misdeal_oracles.rules import DEFAULT_RULES
from misdeal_strategies import Case
from misdeal_strategies.choices import RandomChoices
from misdeal_strategies.dealing import Deck, draw_board
from misdeal_strategies.playing import Spot
from misdeal_strategies.scope import Scope
from misdeal_strategies.scripts import HypothesisChoices
from misdeal_strategies.seating import draw_table
from misdeal_strategies.strategies import Players, checked_scope
from misdeal_strategies.writing import write_request
from misdeal_strategies.wrong_moves import conclude, illegal_neighbours

__all__ = ["engine_machine"]

_WRONG_MOVES = ("not_reopened", "below_minimum", "check_facing_bet", "over_stack")


def engine_machine(
    game: type[Game],
    *,
    rules: Rules = DEFAULT_RULES,
    without: Iterable[str] = (),
    players: Players = None,
    limits: Mapping[str, Any] | None = None,
) -> type[RuleBasedStateMachine]:
    """Its `TestCase` is a test that pytest collects."""
    scope = checked_scope(rules, without, players, limits)
    # The driver writes every all-in as a street total.
    parts = {"game": game, "scope": replace(scope, rules=replace(rules, allin_amount="street_total"))}
    return type(f"{game.__name__}Machine", (_Machine,), parts)


class _Machine(RuleBasedStateMachine):
    game: type[Game]
    scope: Scope

    def _is_on(self) -> bool:
        return bool(self.spot.hand.waiting)

    def _may_raise(self) -> bool:
        return self._is_on() and self.spot.hand.raise_is_legal

    @initialize(data=st.data())
    def sit_down(self, data: st.DataObject) -> None:
        self._start(data.draw(_deals(self.scope), label="table and cards"))

    @precondition(lambda self: not self._is_on())
    @rule(data=st.data())
    def next_hand(self, data: st.DataObject) -> None:
        self._start(data.draw(_deals(self.scope), label="table and cards"))

    @precondition(_is_on)
    @rule()
    def check_or_call(self) -> None:
        self._go_to(self.spot.called())

    @precondition(lambda self: self._is_on() and self.spot.hand.to_call > 0)
    @rule()
    def fold(self) -> None:
        self._go_to(self.spot.folded())

    @precondition(_may_raise)
    @rule(above_minimum=st.sampled_from([0, 1]) | st.integers(0, 10**4))
    def bet_or_raise(self, above_minimum: int) -> None:
        hand = self.spot.hand
        self._go_to(self.spot.raised_to(min(hand.minimum + above_minimum, hand.maximum)))

    @precondition(lambda self: self._may_raise() and self.spot.hand.maximum == self.spot.hand.all_in)
    @rule()
    def all_in(self) -> None:
        self._go_to(self.spot.pushed())

    @precondition(_is_on)
    @rule()
    def try_the_illegal_moves(self) -> None:
        """On a game of their own, since a refused move may leave an engine in any state."""
        for name, after in illegal_neighbours(self.spot):
            if name in _WRONG_MOVES:
                op, request = conclude(RandomChoices(name), after, go_on=False)
                assert_verdict(Case.of(op, request, self.scope.rules), drive(self.game, op, request))

    @invariant()
    def agrees_with_the_reference(self) -> None:
        hand = self.spot.hand
        self._walk.holders = set(hand.waiting[:1] or hand.live)
        try:
            verdict = {"status": "ok", **(self._walk.decision() if hand.waiting else self._walk.settlement())}
        except Refused as refusal:
            verdict = {"status": "illegal", "reason": str(refusal)}
        assert_verdict(self._case(), verdict)

    def _start(self, dealt: _Dealt) -> None:
        self._cards, self.spot = dealt.cards, dealt.spot
        table = self.spot.hand.table
        deal = Deal(tuple(card for seat in table.seats for card in dealt.cards[seat]), self.spot.board)
        try:
            self._walk = Walk(self.game(table, deal), table)
        except Unsupported:
            assume(False)
        self._go_to(self.spot)

    def _go_to(self, spot: Spot) -> None:
        played, self.spot = len(self.spot.entries), spot.run_out()
        try:
            for raw in self.spot.entries[played:]:
                self._walk.play(read_entry(raw, "", Matters(DEFAULT_RULES)))
        except Refused as refusal:
            assert_verdict(self._case(), {"status": "illegal", "reason": str(refusal)})

    def _case(self) -> Case:
        hand = self.spot.hand
        cards = {seat: self._cards[seat] for seat in hand.waiting[:1] or hand.live}
        request = write_request(hand.table, self.spot.entries, cards)
        return Case.of("decide" if hand.waiting else "settle", request, self.scope.rules)


class _Dealt:
    def __init__(self, spot: Spot, cards: Mapping[int, tuple[str, ...]]) -> None:
        self.spot, self.cards = spot, cards

    def __repr__(self) -> str:
        table = self.spot.hand.table
        return f"big blind {table.big_blind}, stacks {dict(table.stacks)}, board {' '.join(self.spot.board)}"


@st.composite
def _deals(draw: st.DrawFn, scope: Scope) -> _Dealt:
    """Stacks are short, so that all-ins come by themselves."""
    choices = HypothesisChoices(draw)
    table, board = draw_table(choices, scope, shallow=True), draw_board(choices)
    deck = Deck(board)
    cards = {seat: (deck.any(choices), deck.any(choices)) for seat in table.seats}
    return _Dealt(Spot(Hand(table, scope.rules), (), board), cards)
