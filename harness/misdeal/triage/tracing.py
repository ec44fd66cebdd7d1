"""Tracing a wrong answer back to an earlier mistake, by asking about each decision on the way to it."""

from collections.abc import Iterator
from itertools import chain, zip_longest

from misdeal.checking.prefixes import decision_at, spots_of
from misdeal.triage.mistake import HEADS_UP, Mistake
from misdeal.triage.refusals import raise_at
from misdeal.triage.retesting import Retests
from misdeal_oracles.betting import Hand, Move
from misdeal_oracles.comparing import Difference
from misdeal_strategies import Case
from misdeal_strategies.hands import ruled
from misdeal_strategies.playing import Spot, resize
from misdeal_strategies.writing import Draft

MISCOUNTS = ("stacks", "bets")


def earlier_mistakes(later: Mistake, retests: Retests) -> Iterator[Mistake]:
    """Wrong answers at the decisions on the way, from which this one follows."""
    case = later.judged.case
    spots = spots_of(case, retests.examiner.rules)
    decisions = spots[:-1] if case.op == "decide" and case.ruling.status == "ok" else spots
    for spot, after in zip_longest(decisions, spots[1:]):
        here = [*_mistakes_at(spot, retests)] if spot.hand.waiting else []
        for earlier in here:
            # With no legal move after it, the request goes wrong at this very decision.
            if _has_strayed(earlier, later, retests) or (not after and _permits(earlier.fault, later.fault)):
                yield earlier
        if after and spot.hand.waiting and (move := after.hand.last_move).kind == "raise":
            # A stack that is short of the minimum would hide what the target takes that to be.
            deep = spot.hand.copy()
            resize(deep, deep.actor, max(deep.all_in, 2 * deep.minimum))
            stated = chain(here, _mistakes_at(spot._replace(hand=deep), retests))
            yield from (each for each in stated if _bears_on(each.fault, move))
        if not after and case.ruling.reason == "not_above_bet" and spot.hand.raise_is_legal:
            # A raise by nothing may only be the smallest of those that are too small.
            small = raise_at(spot, spot.hand.current_bet + 1, retests.examiner.rules)
            yield from _mistakes_in(small, retests) if small.ruling.reason == "below_minimum" else ()
        # A board is refused by a target that waits for another move. One that always waits is merely lax.
        if later.fault.what == "refused" and not (
            spot.hand.waiting or spot.hand.moves != spots[-1].hand.moves
        ):
            yield from (each for each in _mistakes_at(spot, retests) if each.needs - HEADS_UP)


def miscounts_behind(refusal: Mistake, retests: Retests) -> Iterator[Mistake]:
    """Wrong stacks or bets in the same hand played deep. Such a target misjudges who is all-in."""
    spots = spots_of(refusal.judged.case, retests.examiner.rules)
    end = spots[-1].hand
    stacks = dict.fromkeys(end.table.seats, 10 * max(end.table.largest_blind, *end.contributions().values()))
    spot = spots[0]._replace(hand=Hand(end.table.but(stacks=stacks), end.rules)).run_out()
    for move in end.moves:
        if spot.hand.waiting[:1] != (move.seat,):
            break
        if move.kind == "raise":
            spot = spot.raised_to(min(max(move.total, spot.hand.minimum), spot.hand.maximum))
        else:
            spot = (spot.folded() if move.kind == "fold" else spot.called()).run_out()
    yield from (each for each in _mistakes_at(spot, retests) if each.fault.what in MISCOUNTS)


def _mistakes_at(spot: Spot, retests: Retests) -> Iterator[Mistake]:
    """The target's mistakes at one decision. Where the betting has closed, every live seat is tried."""
    for seat in spot.hand.waiting[:1] or spot.hand.live:
        case = ruled(decision_at(spot, seat), retests.examiner.rules)
        yield from _mistakes_in(case, retests) if case.ruling.reason in ("", "nobody_to_act") else ()


def _mistakes_in(case: Case, retests: Retests) -> list[Mistake]:
    may_ask = retests.examiner.may_ask(case) and retests.has_room
    return retests.mistakes_in(retests.ask(case)) if may_ask else []


def _has_strayed(earlier: Mistake, later: Mistake, retests: Retests) -> bool:
    """Whether the earlier mistake left the target in another state, which accounts for the later one."""
    if earlier.fault.what == "pots":
        # Wrong pots move chips between players. To lose chips takes a further mistake.
        return later.fault.symptom == "payout:shares"
    if earlier.fault.what == "stacks" and not later.is_of_chips and _shows_when_deep(later, retests):
        return False
    # A wrong state early in a hand does not account for a later wrong field that needs an oddity besides,
    # unless that needs a forced bet too, which upsets the whole of the betting.
    needs_more = later.is_of_a_field and later.oddities - earlier.traits
    return earlier.is_of_state and (bool(later.forced_bets) or not needs_more)


def _shows_when_deep(mistake: Mistake, retests: Retests) -> bool:
    """Whether it also shows with ten times the stacks, where a miscount of them cannot matter."""
    op, request, ruling = mistake.judged.case
    assert ruling.hand
    listed = zip(request["hand"]["players"], ruling.hand.table.stacks.values(), strict=True)
    players = [{**player, "stack": 10 * stack} for player, stack in listed]
    deep = ruled(Draft(op, {"hand": {**request["hand"], "players": players}}), retests.examiner.rules)
    return any(each.fault.symptom == mistake.fault.symptom for each in _mistakes_in(deep, retests))


def _permits(stated: Difference, accepted: Difference) -> bool:
    """Whether a wrong field is about the same rule as the move that was wrongly accepted there."""
    if stated.what in ("to_call", "pot", "pot_size", "past_pot_size"):
        return (stated.what, accepted.how) == ("to_call", "check_facing_bet")
    return stated.topic == accepted.topic and (stated.how, accepted.how) != ("high", "below_minimum")


def _bears_on(stated: Difference, move: Move) -> bool:
    """Whether the raise is another kind of move by the target's own limits, such as no full raise."""
    if stated.what not in ("min_raise_to", "max_raise_to"):
        return stated.symptom in ("may_raise:denied", "offer:wrong_allin_amount")
    low, high = sorted((stated.expected, stated.actual))
    return bool(low <= move.total < high if stated.what == "min_raise_to" else low < move.total <= high)
