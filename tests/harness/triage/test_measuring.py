"""Where a parser that only accepts or refuses has its least and its greatest raise."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from misdeal.triage.measuring import measure_raise
from misdeal_oracles import Rules
from misdeal_oracles.betting import Hand
from misdeal_oracles.reference import Reference
from misdeal_strategies.hands import ruled
from misdeal_strategies.writing import Draft
from shorthand import DEEP, examiner_of, hand, shrink_function


def with_minimum(wrong):
    class Miscounting(Hand):
        @property
        def minimum(self):
            return max(self.current_bet + 1, wrong(super().minimum))

    reading = type("Reading", (Reference,), {"hand": Miscounting})()
    return lambda op, request: {"status": reading.judge(op, request, Rules().permissive()).status}


def measured(parser, moves, seat, cap=10, topic="min_raise"):
    examiner = examiner_of(lambda case: parser(case.op, case.request), cap)
    return measure_raise(examiner, ruled(Draft("decide", hand([900] * 3, moves, seat)), Rules()), topic)


@given(st.integers(102, 899).filter(lambda least: least != 200))
def test_any_minimum_is_found_in_ten_requests(least):
    note, answers = measured(with_minimum(lambda _: least), f"raise:{199 + (least > 200)}", 1)
    assert (note, len(answers) <= 10) == (
        f"At entry 0, the parser accepts a raise to {least}, but not {least - 1}.",
        True,
    )


@given(st.integers(200, 898))
def test_any_greatest_raise_is_found_in_ten_requests(most):
    def parser(op, request):
        return {"status": "ok" if request["hand"]["actions"]["entries"][0]["amount"] <= most else "illegal"}

    note, answers = measured(parser, "raise:899", 1, topic="amounts")
    assert note == f"At entry 0, the parser accepts a raise to {most}, but not {most + 1}."
    assert len(answers) <= 10


@pytest.mark.parametrize(
    ("wrong", "moves", "seat", "note"),
    [
        (
            lambda _: 0,
            "raise:199",
            1,
            "At entry 0, the parser accepts a raise to 101, the smallest there is.",
        ),
        (lambda _: DEEP, "raise:200", 1, ""),
        (
            lambda right: right - 50,
            "call call check 2c7d9h bet:99",
            2,
            "At entry 4, the parser accepts a bet of 50, but not 49.",
        ),
    ],
)
def test_nothing_is_said_that_no_answer_showed(wrong, moves, seat, note):
    assert measured(with_minimum(wrong), moves, seat)[0] == note


def test_the_same_raise_is_measured_again_for_nothing():
    parser, sent = with_minimum(lambda _: 150), []
    examiner = examiner_of(lambda case: sent.append(case) or parser(case.op, case.request))
    case = ruled(Draft("decide", hand([900] * 3, "raise:199", 1)), Rules())
    first, second = (measure_raise(examiner, case, "min_raise") for _ in range(2))
    assert (second.note, len(sent)) == (first.note, len(first.answers))


def test_it_is_not_begun_if_the_cap_would_cut_it_short():
    """99 totals take seven requests."""
    assert measured(with_minimum(lambda _: 150), "raise:199", 1, cap=6) == ("", [])


@pytest.mark.parametrize(("chips", "name"), [(1, "minimum_one_chip_low"), (2, None)])
def test_a_name_must_put_the_minimum_where_the_parser_has_it(chips, name):
    """Both parsers accept a raise that is one chip short, which is all that most requests try."""
    report = shrink_function(with_minimum(lambda right: right - chips), hand([DEEP] * 3, "raise:199", 1))
    assert [each.misreading for each in report.findings] == [name]
    assert name or report.findings[0].note == "At entry 0, the parser accepts a raise to 18, but not 17."


def test_the_reason_for_the_nearest_refusal_is_quoted_as_it_need_not_be_the_size():
    def parser(op, request):
        is_round = request["hand"]["actions"]["entries"][0]["amount"] % 50 == 0
        return {"status": "ok"} if is_round else {"status": "illegal", "reason": "use chips of 50"}

    note = measured(parser, "raise:202", 1, topic="amounts").note
    assert note == 'At entry 0, the parser accepts a raise to 200, but not 201 ("use chips of 50").'
