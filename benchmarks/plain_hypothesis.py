"""What a user would write instead of misdeal: plain Hypothesis draws the moves, and pokerkit is the judge."""

from __future__ import annotations

import time
import warnings
from typing import Any, NamedTuple

from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

from misdeal_oracles import Rules
from misdeal_oracles.cards import DECK
from misdeal_oracles.entries import BOARD, Entry
from misdeal_oracles.pokerkit_adapter import Game, Refused
from misdeal_oracles.table import Table, blind_seats, clockwise
from misdeal_strategies.writing import write_request


class Example(NamedTuple):
    op: str
    request: dict[str, Any]
    expected: dict[str, Any]
    seconds: float = 0.0
    """Since the run began."""


@st.composite
def _tables(draw: st.DrawFn) -> Table:
    size, big_blind = draw(st.integers(2, 9)), draw(st.sampled_from((2, 10, 100)))
    seats = clockwise(range(size), draw(st.integers(0, size - 1)))
    sb_seat, bb_seat, straddle_seat = blind_seats(seats)
    ante = draw(st.sampled_from((0, 1, big_blind)))
    stacks = {seat: draw(st.integers(1, 100 * big_blind)) for seat in range(size)}
    straddles = size > 3 and stacks[straddle_seat] >= ante + 2 * big_blind and draw(st.booleans())
    return Table(
        big_blind=big_blind,
        small_blind=big_blind // 2,
        ante=ante,
        seats=seats,
        sb_seat=sb_seat,
        bb_seat=bb_seat,
        straddle_seat=straddle_seat if straddles else -1,
        stacks=stacks,
    )


@st.composite
def _moves(draw: st.DrawFn, game: Game) -> Entry:
    """Mostly legal moves, and now and then a raise of any size."""
    state = game.state
    word = "bet" if state.street_index and not any(state.bets) else "raise"
    least = state.min_completion_betting_or_raising_to_amount
    most = state.max_completion_betting_or_raising_to_amount
    kind = draw(st.sampled_from(("call", "call", "call", "fold", "fold", "raise", "raise", "allin", "any")))
    if kind == "any":
        return Entry(word, draw(st.integers(1, 100 * game.table.big_blind)))
    if kind in ("raise", "allin") and least and most:
        return Entry("allin", most) if kind == "allin" else Entry(word, draw(st.integers(least, most)))
    if state.checking_or_calling_amount:
        return Entry("fold" if kind == "fold" else "call")
    return Entry("check")


@st.composite
def _examples(draw: st.DrawFn) -> Example:
    table = draw(_tables())
    count = 2 * len(table.seats) + 5
    cards = draw(st.lists(st.sampled_from(DECK), min_size=count, max_size=count, unique=True))
    table.hole_cards = {seat: (cards.pop(), cards.pop()) for seat in table.seats}
    game, entries, moves_left = Game(table, Rules(), set(cards)), [], draw(st.integers(0, 30))
    while game.state.status and (game.state.actor_index is None or moves_left):
        if game.state.actor_index is None:
            entry = Entry(BOARD, cards=tuple(cards.pop() for _ in range(3 if len(cards) == 5 else 1)))
        else:
            entry, moves_left = draw(_moves(game)), moves_left - 1
        entries.append(
            {"action": "".join(entry.cards) or entry.word}
            | ({"amount": entry.amount} if entry.amount else {})
        )
        try:
            game.play(entry)
        except Refused:
            seat = table.seats[list(game.state.actor_indices)[:2][-1]]
            return Example(
                "decide", write_request(table, entries, {seat: table.hole_cards[seat]}), {"status": "illegal"}
            )
    if game.state.actor_index is None:
        return Example("settle", write_request(table, entries, table.hole_cards), game.settlement())
    seat = table.seats[game.state.actor_index]
    table.hole_cards = {seat: table.hole_cards[seat]}
    return Example("decide", write_request(table, entries, table.hole_cards), game.decision())


def examples(run_seed: int, count: int) -> list[Example]:
    drawn: list[Example] = []
    began = time.monotonic()

    @seed(run_seed)
    @settings(
        max_examples=count,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(_examples())
    def collect(example: Example) -> None:
        drawn.append(example._replace(seconds=time.monotonic() - began))

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        collect()
    return drawn
