"""Following one mismatch to a smaller or an earlier one, until a format 1 baseline recognises it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from misdeal.checking.examiner import Examiner
from misdeal.model.outcome import Mismatch, Outcome
from misdeal.shrinking.reducer import reduce
from misdeal.shrinking.search import Search
from misdeal.triage.diagnosis import decision_at, spots_of
from misdeal_oracles.comparing import CONSEQUENCES
from misdeal_oracles.symptoms import Symptom, What
from misdeal_strategies import Case
from misdeal_strategies.hands import ruled

_MOST_STEPS_BACK = 4
_STATE = ("refused", "street", "actor", "bets", "stacks", "to_call")
_RAISING = ("may_raise", "min_raise_to", "max_raise_to")
_ORDER_OR_AMOUNT = (
    "wrong_player_shown",
    "check_facing_bet",
    "board_too_early",
    "board_is_due",
    "after_the_end",
    "nobody_to_act",
    "hand_unfinished",
    "not_above_bet",
    "wrong_allin_amount",
)


def trace_back(
    examiner: Examiner, mismatch: Mismatch, recognised: Callable[[Symptom, Case], str | None], *, calls: int
) -> str | None:
    """The first name that `recognised` gives on the way."""
    outcome, symptom = mismatch.outcome(examiner.rules), mismatch.symptom
    for _ in range(_MOST_STEPS_BACK + 1):
        if name := recognised(symptom, outcome.case):
            return name
        search = Search(examiner, outcome, symptom, calls=calls, good_enough=partial(recognised, symptom))
        reduce(search)
        if name := recognised(symptom, search.best.case):
            return name
        if (earlier := earlier_fault(examiner, search.best, symptom)) is None:
            return None
        outcome, symptom = earlier
    return None


def earlier_fault(examiner: Examiner, outcome: Outcome, symptom: Symptom) -> tuple[Outcome, Symptom] | None:
    """A mismatch earlier in the same hand from which this one would follow, and its symptom."""
    case = outcome.case
    if case.ruling.hand is None or case.ruling.status == "open" or symptom.is_own_check:
        return None
    spots = [spot for spot in spots_of(case, examiner.rules) if spot.hand.waiting]
    if case.op == "decide" and case.ruling.status == "ok":
        spots = spots[:-1]
    for spot in spots:
        suspects = _possible_causes(case, symptom.what, last=spot is spots[-1])
        if not suspects:
            return None
        earlier = examiner.examine(ruled(decision_at(spot, spot.hand.actor), examiner.rules))
        for difference in earlier.differences:
            if difference.what in suspects and difference.symptom != symptom:
                return earlier, difference.symptom
    return None


def _possible_causes(case: Case, what: What, *, last: bool) -> tuple[str, ...]:
    ruling = case.ruling
    assert ruling.hand
    if what == "accepted":
        by_reason = {
            "below_minimum": ("min_raise_to",),
            "not_reopened": ("may_raise",),
            "over_stack": ("max_raise_to",),
        }
        betting = ruling.reason in by_reason or ruling.reason in _ORDER_OR_AMOUNT
        return (*_STATE, *(by_reason.get(ruling.reason, ()) if last else ())) if betting else ()
    if what == "refused":
        raised = last and ruling.hand.last_move.kind == "raise"
        return (*_STATE, *(_RAISING if raised else ()))
    if ruling.op == "settle" and what == "pots":
        return (*_STATE, "pots")
    if what in ("street", "actor", "bets", "stacks", "pot", "pots", "payout", "knockouts"):
        return _STATE
    # What an earlier player was allowed to do leaves no trace in the hand, so it explains nothing later.
    return tuple(
        name for name, following in CONSEQUENCES.items() if what in following and name not in _RAISING
    )
