"""Whether a smallest case that has no name shows a bug that another finding is about."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest

from misdeal.checking.predicting import OF_THE_STATE
from misdeal.checking.prefixes import decision_at, spots_of
from misdeal.checking.traits import NO_FULL_RAISE, ODDITIES
from misdeal.triage.group import Group
from misdeal.triage.mistake import Mistake, plain_key
from misdeal.triage.retesting import Retests
from misdeal_oracles.betting import Move
from misdeal_oracles.comparing import Difference
from misdeal_strategies.hands import ruled
from misdeal_strategies.playing import Spot, resize

# A wrong state early in a hand does not account for a later wrong field that needs one of these besides.
_COMPLICATIONS = ODDITIES | {"short all-in", "side pot", "tie", "odd chip"}
_FORCED_BETS = {"ante", "straddle", "posts", "bb_ante"}


def are_alike(one: Group, other: Group, *, reasons_tell: bool) -> bool:
    """They are if they go wrong in a like way, and one's hand needs all that the other's does."""
    first, second = one.mistake, other.mistake
    if not (first.is_of_play and second.is_of_play and one.shrunk and other.shrunk):
        return len({plain_key(each.symptom, each.diagnosis.topic) for each in (one, other)}) == 1
    if first.traits and first.judged.case[:2] == second.judged.case[:2]:
        return True
    if first.reason and second.reason and reasons_tell:
        return first.reason == second.reason or first.traits == second.traits
    # A bug in one kind of forced bet upsets the whole of the betting.
    is_of_one_bet = first.traits & _FORCED_BETS == second.traits & _FORCED_BETS != set()
    if is_of_one_bet and first.judged.case.op == second.judged.case.op:
        return True
    needs = [each.traits - {NO_FULL_RAISE, each.judged.case.ruling.reason} for each in (first, second)]
    if one.symptom == other.symptom or first.fault.what == second.fault.what == "min_raise_to":
        return needs[0] <= needs[1] or needs[1] <= needs[0]
    return one.diagnosis.topic == other.diagnosis.topic and needs[0] == needs[1]


def is_special_case(named: Group, unnamed: Group) -> bool:
    """The target gives the same wrong yes or no on as plain a hand, where the misreading changes nothing."""
    is_yes_or_no = named.symptom.what in ("accepted", "refused", "may_raise")
    return (
        is_yes_or_no and named.symptom == unnamed.symptom and unnamed.mistake.traits <= named.mistake.traits
    )


def earlier_mistakes(later: Mistake, retests: Retests) -> Iterator[Mistake]:
    """Wrong answers at the decisions on the way, from which this one follows."""
    case = later.judged.case
    spots = spots_of(case, retests.examiner.rules)
    decisions = spots[:-1] if case.op == "decide" and case.ruling.status == "ok" else spots
    for spot, after in zip_longest(decisions, spots[1:]):
        for earlier in _mistakes_at(spot, retests) if spot.hand.waiting else ():
            # With no legal move after it, the request goes wrong at this very decision.
            if _has_strayed(earlier, later) or (not after and earlier.fault.topic == later.fault.topic):
                yield earlier
        if after and spot.hand.waiting and (move := after.hand.last_move).kind == "raise":
            # A stack that is short of the minimum would hide what the target takes that to be.
            deep = spot.hand.copy()
            resize(deep, deep.actor, max(deep.all_in, 2 * deep.minimum))
            stated = _mistakes_at(spot._replace(hand=deep), retests)
            yield from (each for each in stated if _bears_on(each.fault, move))


def _mistakes_at(spot: Spot, retests: Retests) -> list[Mistake]:
    case = ruled(decision_at(spot, spot.hand.actor), retests.examiner.rules)
    may_ask = case.ruling.status == "ok" and retests.examiner.may_ask(case) and retests.has_room
    return retests.mistakes_in(retests.ask(case)) if may_ask else []


def _has_strayed(earlier: Mistake, later: Mistake) -> bool:
    is_of_state = earlier.fault.what in OF_THE_STATE or earlier.fault.what == "refused"
    return is_of_state and (
        not later.is_of_a_field or _COMPLICATIONS.isdisjoint(later.traits - earlier.traits)
    )


def _bears_on(stated: Difference, move: Move) -> bool:
    """Whether the raise is another thing by what the target said, such as no full raise."""
    if stated.what not in ("min_raise_to", "max_raise_to"):
        return stated.symptom in ("may_raise:denied", "offer:wrong_allin_amount")
    low, high = sorted((stated.expected, stated.actual))
    return bool(low <= move.total <= high)
