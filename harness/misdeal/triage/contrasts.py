"""Cases that differ from a failing one in one respect, to learn what its failure depends on."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

from misdeal.checking.examiner import Examiner
from misdeal.checking.traits import NO_FULL_RAISE, cause_of
from misdeal.model.cause import Cause
from misdeal.model.outcome import Outcome
from misdeal.shrinking.json_edits import with_other_cards
from misdeal.shrinking.order import size_of
from misdeal.shrinking.reducer import edited_drafts
from misdeal.shrinking.sketch import Sketch
from misdeal.shrinking.sketch_edits import (
    Edits,
    fewer_forced_bets,
    fewer_streets,
    opening_raise,
    plainer_cards,
    plainer_steps,
)
from misdeal_oracles.betting import Hand
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies import Case
from misdeal_strategies.hands import ruled

_MOST_OF_A_KIND = 30
_TRIES_A_TRAIT = 3


def _alike(examiner: Examiner, case: Case, *kinds: Callable[[Sketch, Hand], Edits]) -> Iterator[Case]:
    for edits in kinds:
        for draft in islice(edited_drafts(case, examiner.rules, edits), _MOST_OF_A_KIND):
            other = ruled(draft, examiner.rules)
            same = (other.ruling.status, other.ruling.reason) == (case.ruling.status, case.ruling.reason)
            if same and examiner.may_ask(other):
                yield other


def without_cause(
    examiner: Examiner,
    outcome: Outcome,
    known: Cause,
    symptom: Symptom,
    explaining: Callable[[Cause], object],
) -> Outcome | None:
    """A like case that lacks something which the `known` cause needs, and that fails all the same.

    Shrinking by itself would slide into the plainer of two faults, and so never show the other.
    """
    by_lack: defaultdict[frozenset[str], list[tuple[int, Case]]] = defaultdict(list)
    kinds = (fewer_streets, fewer_forced_bets, plainer_steps, plainer_cards)
    for case in _alike(examiner, outcome.case, *kinds):
        if not explaining(cause := cause_of(case, symptom)):
            by_lack[known.traits - cause.traits].append((len(cause.traits), case))
    for lack in sorted(by_lack, key=len)[:4]:
        for _, case in sorted(by_lack[lack], key=lambda pair: -pair[0])[:_TRIES_A_TRAIT]:
            if (other := examiner.examine(case, symptom)).difference(symptom):
                return other
    return None


def generalised(examiner: Examiner, outcome: Outcome, symptom: Symptom) -> tuple[Outcome, Cause]:
    """The cause of a shrunk case, which may lack a full raise by need or just for being small."""
    cause = cause_of(outcome.case, symptom)
    if NO_FULL_RAISE not in cause.traits:
        return outcome, cause
    general = cause._replace(traits=cause.traits - {NO_FULL_RAISE})
    for case in _alike(examiner, outcome.case, opening_raise):
        other = cause_of(case, symptom)
        if NO_FULL_RAISE in other.traits or not general.covers(other):
            continue
        if (raised := examiner.examine(case)).difference(symptom):
            # If it is no longer, it is the better regression: a fix for the special case would not pass it.
            return (raised if size_of(case)[:3] <= size_of(outcome.case)[:3] else outcome), general
    return outcome, cause


def unlike(examiner: Examiner, case: Case, symptom: Symptom, taken: Sequence[Any]) -> Case:
    """One request can show two faults. Other cards give each finding a case, and a file, of its own."""
    for draft in with_other_cards(case) if case.request in taken else ():
        other = ruled(draft, examiner.rules)
        if draft.request not in taken and examiner.examine(other).difference(symptom):
            return other
    return case
