"""The table of results, on answers that are written out by hand."""

import pytest

from misdeal.checking.grading import grade_of
from misdeal.gate.judging import judge
from misdeal.model.answer import Answer
from misdeal.model.outcome import Outcome
from misdeal_oracles import Rules
from misdeal_oracles.comparing import differences
from misdeal_strategies.hands import ruled
from misdeal_strategies.writing import Draft
from shorthand import DEEP, hand

# The button is all-in for 300 over blinds of 50 and 100: the pot is 450, and a raise is to 500 at least.
CASE = ruled(Draft("decide", hand([300, DEEP, DEEP], "allin:300", 1)), Rules())
RIGHT = {"status": "ok", "pot": 450, "min_raise_to": 500, "stacks": {"0": 0, "1": DEEP - 50, "2": DEEP - 100}}
LOW, LOWER = RIGHT | {"min_raise_to": 400}, RIGHT | {"min_raise_to": 301}
LOW_AND_MISCOUNTED = LOW | {"pot": 400}
NULL_SEAT = RIGHT | {"stacks": RIGHT["stacks"] | {"0": None}}
TWO_SEATS = RIGHT | {"stacks": {"0": 0, "1": DEEP, "2": DEEP}}
ONE_SEAT = RIGHT | {"stacks": {"0": 0, "1": DEEP, "2": DEEP - 100}}
NO_MINIMUM = {name: value for name, value in RIGHT.items() if name != "min_raise_to"}
SKIPPED, REFUSED = {"status": "unsupported"}, {"status": "illegal"}


def grade(verdict):
    return verdict and grade_of(Outcome(CASE, Answer.of(verdict), differences(CASE.ruling, verdict)))


@pytest.mark.parametrize(
    ("before", "now", "result"),
    [
        (None, RIGHT, None),
        (None, SKIPPED, None),
        (SKIPPED, RIGHT, None),
        (SKIPPED, SKIPPED, None),
        (RIGHT, RIGHT, None),
        (NO_MINIMUM, RIGHT, None),
        (None, LOW, "new"),
        (SKIPPED, LOW, "new"),
        (RIGHT, LOW, "worse"),
        (NO_MINIMUM, LOW, "worse"),
        (RIGHT, NULL_SEAT, "worse"),
        (RIGHT, REFUSED, "worse"),
        (RIGHT, SKIPPED, "silenced"),
        (LOW, SKIPPED, "silenced"),
        (RIGHT, NO_MINIMUM, "silenced"),
        (LOW, NO_MINIMUM, "silenced"),
        (LOW_AND_MISCOUNTED, NO_MINIMUM | {"pot": 400}, "silenced"),
        (RIGHT, RIGHT | {"stacks": None}, "silenced"),
        (RIGHT | {"offers": [{"action": "raise", "amount": 400}]}, RIGHT | {"offers": []}, "silenced"),
        (LOW, LOW, "known"),
        (LOW_AND_MISCOUNTED, LOW, "known"),
        (TWO_SEATS, ONE_SEAT, "known"),
        (REFUSED, REFUSED | {"reason": "other words"}, "known"),
        (LOW, LOWER, "changed"),
        (LOW, LOW_AND_MISCOUNTED, "changed"),
        (ONE_SEAT, TWO_SEATS, "changed"),
        (LOW, LOW | {"stacks": NULL_SEAT["stacks"]}, "changed"),
        (REFUSED, LOW, "changed"),
        (LOW, REFUSED, "changed"),
        (LOW, RIGHT, "fixed"),
        (REFUSED, NO_MINIMUM, "fixed"),
    ],
)
def test_each_answer_beside_its_precedent(before, now, result):
    assert judge(grade(before), grade(now)) == result
