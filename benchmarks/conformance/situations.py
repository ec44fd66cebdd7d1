"""What a finding's hand holds, and what the engine made of it: the words that faults are described in."""

from __future__ import annotations

from conformance.finding import Finding
from misdeal_oracles.betting import Hand, Move
from misdeal_oracles.names import PREFLOP


def raises(hand: Hand) -> list[Move]:
    """The bets and raises of the current street."""
    return [move for move in hand.moves if move.street == hand.street and move.kind == "raise"]


def short_all_ins(hand: Hand) -> list[Move]:
    return [move for move in raises(hand) if move.short]


def allows_raise(finding: Finding) -> bool:
    """The engine offers or takes a raise from a player who may not raise."""
    return finding.shows("may_raise:offered", "accepted:not_reopened", "accepted:no_opponent")


def reopens(finding: Finding) -> bool:
    return allows_raise(finding) and not finding.hand.open_to_actor


def minimum_is_low(finding: Finding) -> bool:
    return finding.shows("min_raise_to:low", "accepted:below_minimum")


def loses_the_turn(finding: Finding) -> bool:
    """The engine and the rules part ways over whose turn it is, which puts all later entries astray."""
    return finding.shows("refused", "accepted", "actor", "street")


def all_in_from_forced_bets(finding: Finding) -> bool:
    return not all(finding.hands[0].stacks.values())


def short_blinds(finding: Finding) -> list[int]:
    """The seats that could not post their blind in full."""
    start = finding.hands[0]
    return [seat for seat, owed in start.table.blinds().items() if start.bets[seat] < owed]


def all_in_before_later_betting(finding: Finding) -> bool:
    """Somebody was all-in, and others went on acting on a later street."""
    return any(
        hand.street != PREFLOP and hand.waiting and any(not hand.reach(seat) for seat in hand.live)
        for hand in finding.hands
    )


def showdown_strengths(finding: Finding) -> list[tuple[int, ...]]:
    """The hands of a showdown whose payout the engine got wrong."""
    return list(finding.ruling.settlement.strengths.values()) if finding.shows("payout") else []
