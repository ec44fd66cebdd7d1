"""Trying candidates against the target, within a budget, and keeping the smallest that fails."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from typing import Any

from misdeal.checking.examiner import Examiner
from misdeal.checking.traits import traits_of
from misdeal.model.cause import DISTINCTIVE
from misdeal.model.outcome import Outcome
from misdeal.shrinking.sketch_edits import BIG_BLINDS
from misdeal.targets.base import to_bytes
from misdeal_oracles.names import FAILURES
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies import Case
from misdeal_strategies.features import HAND_FIELDS
from misdeal_strategies.hands import ruled
from misdeal_strategies.writing import Draft


class Enough(BaseException):
    """The search is over. Not an `Exception`, so that it passes through Hypothesis."""


class Search:
    def __init__(
        self,
        examiner: Examiner,
        start: Outcome,
        symptom: Symptom,
        *,
        calls: int,
        seconds: float | None = None,
        good_enough: Callable[[Case], object] = lambda case: False,
        off_limits: Callable[[Case], bool] = lambda case: False,
    ) -> None:
        self.rules = examiner.rules
        self.best = start
        self.symptom = symptom
        self.calls_left = calls
        self.ran_out = False
        self._examiner = examiner
        self._deadline = None if seconds is None else time.monotonic() + seconds
        self._good_enough = good_enough
        self._off_limits = off_limits
        self._best_size = size_of(start.case)
        self._fails: dict[bytes, bool] = {}

    def improves(self, draft: Draft) -> bool:
        """Whether `draft` is smaller than the best so far and fails, in which case it is now the best."""
        best = self.best
        return self.fails(draft, only_if_smaller=True) and self.best is not best

    def fails(self, draft: Draft, *, only_if_smaller: bool = False) -> bool:
        key = to_bytes(tuple(draft))
        if key in self._fails:
            return self._fails[key]
        if self.calls_left <= 0 or (self._deadline is not None and time.monotonic() > self._deadline):
            self.ran_out = True
            raise Enough
        case = ruled(draft, self.rules)
        if not (self._could_fail(case) and self._examiner.may_ask(case)) or self._off_limits(case):
            self._fails[key] = False
            return False
        size = size_of(case)
        if only_if_smaller and size >= self._best_size:
            return False
        self.calls_left -= 1
        outcome = self._examiner.examine(case, self.symptom)
        self._fails[key] = outcome.difference(self.symptom) is not None
        if self._fails[key] and size < self._best_size:
            self.best, self._best_size = outcome, size
            if self._good_enough(case):
                raise Enough
        return self._fails[key]

    def _could_fail(self, case: Case) -> bool:
        """The reference is cheap and the target is not, so a candidate that cannot fail is never sent."""
        ruling, best = case.ruling, self.best.case.ruling
        if self.symptom.what in (*FAILURES, "departure", "dispute") and ruling.status == "ok":
            return True
        return (ruling.status, ruling.reason) == (best.status, best.reason)


def size_of(case: Case) -> tuple[int, ...]:
    """Smaller is easier to understand: fewer oddities, seats and entries, then rounder numbers."""
    hand = case.request.get("hand") if isinstance(case.request, dict) else None
    hand = hand if isinstance(hand, dict) else {}
    actions = hand.get("actions")
    players, entries = hand.get("players"), actions.get("entries") if isinstance(actions, dict) else actions
    big_blind = hand["big_blind"] if type(hand.get("big_blind")) is int and hand["big_blind"] > 1 else 10
    chips = [*_numbers(players, "stack"), *_numbers(entries, "amount"), *_numbers([hand], "ante")]
    traits, text = traits_of(case), to_bytes(case.request)
    return (
        len(traits & DISTINCTIVE) + ("short_blind" in traits),
        len(players) if isinstance(players, list) else 0,
        len(entries) if isinstance(entries, list) else 0,
        len(traits),
        BIG_BLINDS.index(big_blind) if big_blind in BIG_BLINDS else len(BIG_BLINDS) + big_blind,
        sum(_awkwardness(number, big_blind) for number in set(chips)),
        # Ten big blinds is the plainest stack: a smaller one suggests that its size matters.
        -chips.count(10 * big_blind),
        sum(chips),
        # An all-in that says so is easier to follow than a raise that happens to be one.
        -text.count(b'"allin"') if "short all-in" in traits or "full all-in" in traits else 0,
        -text.count(b'"AhKh"') - text.count(b'"2c3d7h"'),
        hand["dealer_seat"] if type(hand.get("dealer_seat")) is int else 0,
        sum(_numbers(players, "seat_no")),
        len(text) - 24 * len(hand.keys() & HAND_FIELDS),
    )


def _numbers(items: Any, key: str) -> Iterator[int]:
    for item in items if isinstance(items, list) else ():
        if isinstance(item, dict) and type(item.get(key)) in (int, float):
            yield abs(int(item[key]))


def _awkwardness(number: int, big_blind: int) -> int:
    """Digits to keep in one's head, and more if they are no whole count of small blinds."""
    digits = len(str(number).rstrip("0"))
    size = len(str(number // (11 * big_blind))) + (number >= 11 * big_blind)
    return 2 * digits + size + (2 if number % max(1, big_blind // 2) else 0)
