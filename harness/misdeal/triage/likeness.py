"""Whether a smallest case that has no name shows a bug that another finding is about."""

from __future__ import annotations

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

# A wrong state early in a hand does not account for a later wrong field that needs one of these besides.
_COMPLICATIONS = ODDITIES | {"short all-in", "side pot", "tie", "odd chip"}
_FORCED_BETS = {"ante", "straddle", "posts", "bb_ante"}


def are_alike(one: Group, other: Group) -> bool:
    """They are if they go wrong in a like way, and one's hand needs all that the other's does."""
    first, second = one.mistake, other.mistake
    if not (first.is_of_play and second.is_of_play and one.shrunk and other.shrunk):
        return len({plain_key(each.symptom, each.diagnosis.topic) for each in (one, other)}) == 1
    if first.traits and first.judged.case[:2] == second.judged.case[:2]:
        return True
    if first.reason and second.reason and first.reason != second.reason:
        return first.traits == second.traits
    # A bug in one kind of forced bet upsets the whole of the betting.
    is_of_one_bet = first.traits & _FORCED_BETS == second.traits & _FORCED_BETS != set()
    if is_of_one_bet and first.judged.case.op == second.judged.case.op:
        return True
    is_like_way = one.symptom == other.symptom or one.diagnosis.topic == other.diagnosis.topic
    needs = [each.traits - {NO_FULL_RAISE, each.judged.case.ruling.reason} for each in (first, second)]
    return is_like_way and (needs[0] <= needs[1] or needs[1] <= needs[0])


def is_special_case(named: Group, unnamed: Group) -> bool:
    """The target goes wrong in the same way on as plain a hand, where the misreading changes nothing."""
    return named.symptom == unnamed.symptom and unnamed.mistake.traits <= named.mistake.traits


def earlier_mistake(later: Mistake, retests: Retests) -> Mistake | None:
    """A wrong answer at a decision on the way, from which this one follows."""
    case, examiner = later.judged.case, retests.examiner
    spots = spots_of(case, examiner.rules)
    decisions = spots[:-1] if case.op == "decide" and case.ruling.status == "ok" else spots
    for spot, after in zip_longest(decisions, spots[1:]):
        before = spot.hand.waiting and ruled(decision_at(spot, spot.hand.actor), examiner.rules)
        if before and before.ruling.status == "ok" and examiner.may_ask(before) and retests.has_room:
            judged = retests.ask(before)
            for each in (Mistake(judged, fault) for fault in judged.faults):
                # With no legal move after it, the request goes wrong at this very decision.
                is_acted_on = (
                    _bears_on(each.fault, after.hand.last_move)
                    if after
                    else each.fault.topic == later.fault.topic
                )
                if is_acted_on or _has_strayed(each, later):
                    return each
    return None


def _has_strayed(earlier: Mistake, later: Mistake) -> bool:
    is_of_status = later.fault.what in ("accepted", "refused")
    is_of_state = earlier.fault.what in OF_THE_STATE or earlier.fault.what == "refused"
    return is_of_state and (is_of_status or _COMPLICATIONS.isdisjoint(later.traits - earlier.traits))


def _bears_on(stated: Difference, move: Move) -> bool:
    """Whether the move is another thing by what the target said, such as no full raise."""
    if stated.what not in ("min_raise_to", "max_raise_to"):
        return move.kind == "raise" and stated.symptom in ("may_raise:denied", "offer:wrong_allin_amount")
    low, high = sorted((stated.expected, stated.actual))
    return move.kind == "raise" and low <= move.total <= high
