"""What a user's own Hypothesis tests take from the harness."""

from dataclasses import replace

import pytest
from hypothesis import Phase, given, settings
from hypothesis.stateful import run_state_machine_as_test

import misdeal
import zoo
from misdeal.engine import Entry, Game, Refused
from misdeal.stateful import engine_machine
from misdeal_oracles import Rules, Ruling
from misdeal_oracles.entries import BOARD
from misdeal_oracles.misreadings import misread
from misdeal_oracles.objections import Matters, Objection
from misdeal_strategies import Case, cases
from shorthand import DEEP, fuzz_function, fuzz_zoo, hand, off_by

RAISED = Case.of("decide", hand([DEEP] * 3, "raise:300", 1))


@settings(max_examples=30)
@given(cases())
def test_an_independent_correct_parser_matches_any_case(case):
    assert misdeal.assert_verdict(case, zoo.parser()(case.op, case.request)) is None


def test_a_verdict_may_leave_fields_out():
    assert misdeal.assert_verdict(RAISED, {"status": "ok"}) is None


def test_a_wrong_verdict_is_explained_as_a_finding_is():
    with pytest.raises(AssertionError, match="says the minimum raise is 600, not 500") as raised:
        misdeal.assert_verdict(RAISED, {"status": "ok", "min_raise_to": 600})
    assert "300 + 200 = 500" in " ".join(str(raised.value).split())


@pytest.mark.parametrize("verdict", [None, "ok", {}, {"status": "illegal"}])
def test_what_is_no_right_verdict_fails(verdict):
    with pytest.raises(AssertionError):
        misdeal.assert_verdict(RAISED, verdict)


def test_a_run_can_draw_every_case_under_hypothesis():
    def run(miscount):
        return fuzz_function(off_by(miscount), generator="hypothesis", cases=30)

    right, wrong = run(0), run(1)
    assert (right.exit_code, right.cases, right.coverage) == (0, 30, run(0).coverage)
    assert [finding.symptom for finding in wrong.findings] == ["pot"]
    assert right.coverage != fuzz_zoo(cases=30).coverage


def engine(*misreadings):
    """An engine that is played move by move, and reads the rules in this way."""
    reading = misread(frozenset(misreadings))

    class Engine(Game):
        def __init__(self, table, deal):
            pairs = zip(
                table.seats, zip(deal.hole_cards[::2], deal.hole_cards[1::2], strict=True), strict=True
            )
            self.hand = reading.hand(replace(table, hole_cards=dict(pairs)), Rules())
            self.undealt = list(deal.board)
            self.run_on()

        def run_on(self):
            while not self.hand.waiting and not self.hand.finished:
                cards = tuple(self.undealt.pop(0) for _ in range(1 if self.board_size() else 3))
                reading.play(self.hand, Entry(BOARD, cards=cards), Matters(Rules()))

        def actor(self):
            return self.hand.actor if self.hand.waiting else None

        def board_size(self):
            return 5 - len(self.undealt)

        def all_in_total(self):
            return self.hand.all_in

        def act(self, entry):
            try:
                reading.play(self.hand, entry, Matters(Rules()))
            except Objection as objection:
                raise Refused(objection.message) from None
            self.run_on()

        def verdict(self):
            return Ruling("decide" if self.hand.waiting else "settle", self.hand, reading=reading).verdict()

        def decision(self):
            return {"min_raise_to": self.verdict()["min_raise_to"]}

        def stacks(self):
            return {int(seat): chips for seat, chips in self.verdict()["stacks"].items()}

    return Engine


def test_the_machine_passes_a_correct_engine():
    played = []

    class Noting(engine()):
        def act(self, entry):
            played.append(entry.word)
            super().act(entry)

    run_state_machine_as_test(engine_machine(Noting), settings=settings(max_examples=10))
    assert {"fold", "call", "check", "raise", "allin"} <= set(played)


@pytest.mark.parametrize(
    ("misreading", "told"),
    [
        ("minimum_is_twice_the_bet", "says the minimum raise is"),
        ("minimum_not_enforced", "when the minimum is"),
    ],
)
def test_the_machine_explains_a_wrong_step(misreading, told):
    machine = engine_machine(engine(misreading), players=(2, 3))
    with pytest.raises(AssertionError, match=told):
        run_state_machine_as_test(
            machine, settings=settings(phases=[Phase.generate], report_multiple_bugs=False)
        )
