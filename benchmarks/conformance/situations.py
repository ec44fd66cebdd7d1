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


def raises_against_nobody(finding: Finding) -> bool:
    hand = finding.hand
    return allows_raise(finding) and hand.open_to_actor and not hand.opponent_has_chips


def minimum_is_low(finding: Finding) -> bool:
    return finding.shows("min_raise_to:low", "accepted:below_minimum")


def short_all_in_shrinks_increment(finding: Finding) -> bool:
    return minimum_is_low(finding) and any(move.short for move in raises(finding.hand)[-1:])


def loses_the_turn(finding: Finding) -> bool:
    """The engine and the rules part ways over whose turn it is, which puts all later entries astray."""
    return finding.shows("refused", "accepted", "actor", "street")


def all_in_from_forced_bets(finding: Finding) -> bool:
    return not all(finding.hands[0].stacks.values())


def short_blinds(finding: Finding) -> list[int]:
    """The seats that could not post their blind in full."""
    start = finding.hands[0]
    return [seat for seat, owed in start.table.blinds().items() if start.bets[seat] < owed]


def last_player_is_asked(finding: Finding) -> bool:
    """Rule 6 closed the preflop betting before the one player with chips had acted."""
    return loses_the_turn(finding) and any(
        hand.street == PREFLOP
        and hand.board_due
        and any(hand.stacks[seat] and seat not in hand.acted_at for seat in hand.live)
        for hand in finding.hands
    )


def all_in_before_later_betting(finding: Finding) -> bool:
    """Somebody was all-in, and others went on acting on a later street."""
    return any(
        hand.street != PREFLOP and hand.waiting and any(not hand.reach(seat) for seat in hand.live)
        for hand in finding.hands
    )


def showdown_strengths(finding: Finding) -> list[tuple[int, ...]]:
    """The hands of a showdown whose payout the engine got wrong."""
    return list(finding.ruling.settlement.strengths.values()) if finding.shows("payout") else []


def payout_errors(finding: Finding) -> list[float]:
    """How many chips too many each seat is left with."""
    if not finding.shows("payout"):
        return []
    given = finding.actual["stacks"]
    return [given[str(seat)] - chips for seat, chips in finding.ruling.settlement.stacks.items()]


def odd_chips(finding: Finding) -> int:
    """How many chips the rules hand out one by one, if the payout is wrong."""
    if not finding.shows("payout"):
        return 0
    return sum(sum(shares.values()) % len(shares) for shares in finding.ruling.settlement.shares)
