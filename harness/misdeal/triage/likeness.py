"""Whether a smallest case that has no name shows a bug that another finding is about."""

from __future__ import annotations

from misdeal.checking.predicting import OF_THE_STATE
from misdeal.checking.prefixes import decision_at, spots_of
from misdeal.checking.traits import ODDITIES
from misdeal.triage.group import Group
from misdeal.triage.mistake import Mistake
from misdeal.triage.retesting import Retests
from misdeal_oracles.comparing import Difference
from misdeal_strategies.hands import ruled

# A wrong state early in a hand does not account for a later mistake that needs one of these besides.
_COMPLICATIONS = ODDITIES | {"short all-in", "side pot", "tie", "odd chip"}
_BARRING = ("min_raise_to:high", "may_raise:denied", "max_raise_to")


def are_alike(one: Group, other: Group) -> bool:
    """They are if they have one topic, and one's hand needs all that the other's does."""
    first, second = one.mistake, other.mistake
    if not (first.is_of_play and second.is_of_play) or one.diagnosis.topic != other.diagnosis.topic:
        return False
    if first.reason and second.reason and first.reason != second.reason:
        return first.traits == second.traits
    return first.traits <= second.traits or second.traits <= first.traits


def is_special_case(named: Group, unnamed: Group) -> bool:
    """The target goes wrong in the same way on as plain a hand, where the misreading changes nothing."""
    return named.symptom == unnamed.symptom and unnamed.mistake.traits <= named.mistake.traits


def earlier_mistake(later: Mistake, retests: Retests) -> Mistake | None:
    """A wrong answer at a decision on the way, from which this one follows."""
    case, examiner = later.judged.case, retests.examiner
    spots = spots_of(case, examiner.rules)
    spots = spots[:-1] if case.op == "decide" and case.ruling.status == "ok" else spots
    decisions = [spot for spot in spots if spot.hand.waiting]
    for spot in decisions:
        before = ruled(decision_at(spot, spot.hand.actor), examiner.rules)
        if before.ruling.status == "ok" and examiner.may_ask(before) and retests.has_room:
            judged = retests.ask(before)
            for each in (Mistake(judged, fault) for fault in judged.faults):
                if _leads_to(each, later) or (
                    spot is decisions[-1] and _is_acted_on(each.fault, later.fault)
                ):
                    return each
    return None


def _leads_to(earlier: Mistake, later: Mistake) -> bool:
    has_strayed = earlier.fault.what in OF_THE_STATE or earlier.fault.what == "refused"
    return has_strayed and _COMPLICATIONS.isdisjoint(later.traits - earlier.traits)


def _is_acted_on(stated: Difference, later: Difference) -> bool:
    """As when a target states too low a minimum, and then accepts a raise to it."""
    return stated.topic == later.topic if later.what != "refused" else stated.symptom in _BARRING
