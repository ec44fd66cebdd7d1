"""Facts, and the marks that are made of them."""

from misdeal_strategies import Case
from misdeal_strategies.facts import betting_facts, facts, payout_facts
from misdeal_strategies.marks import marks_of
from misdeal_strategies.stream import cells_of
from shorthand import DEEP, RUN_OUT, hand


def marks(request):
    case = Case.of("decide", request)
    return marks_of(case, cells_of(case), ())


def test_only_the_facts_that_are_asked_about_are_given():
    _, request, ruling = Case.of("decide", hand([DEEP, DEEP, DEEP, 210], "", 0, ante=10, straddle_seat=3))
    among = ("heads_up", "straddle", "exact straddle", "short straddle", "short_blind", "illegal")
    assert facts(request, ruling, among) == ["straddle", "exact straddle", "short_blind"]


def test_a_request_with_no_table_has_only_the_facts_of_its_ruling():
    _, request, ruling = Case.of("settle", [])
    assert facts(request, ruling, ("settle", "format", "all-in", "ante", "extra_fields")) == [
        "settle",
        "format",
    ]


def test_a_count_brings_the_smaller_counts_with_it():
    played = Case.of("decide", hand([DEEP, 350, DEEP], "raise:300 allin:350", 2)).ruling.hand
    assert set(betting_facts(played, 0)) == {"raise", "2 raises", "short all-in", "full raise"}


def test_a_payout_has_the_facts_of_its_pots():
    # Two stacks of 301 tie, and the folded small blind's 50 and three antes of 1 make the pot odd.
    cards = {0: "AhKd", 2: "AdKh"}
    ruling = Case.of("settle", hand([301, DEEP, 301], "allin:300 fold call " + RUN_OUT, cards, ante=1)).ruling
    found = {fact for fact in payout_facts(ruling.hand, ruling.settlement) if "cards" not in fact}
    assert found == {"dead money", "tie", "odd chip"}


def test_marks_do_not_depend_on_the_wording_of_a_refusal():
    case = Case.of("decide", hand([DEEP] * 4, "", 3, bb_seat=3))
    before, case.ruling.message = marks_of(case, cells_of(case), ()), ""
    assert (case.ruling.reason, marks_of(case, cells_of(case), ())) == ("wrong_big_blind", before)


def test_a_blind_in_too_low_a_seat_tests_something_else_than_one_in_too_high_a_seat():
    low, high, loosely_high = (marks(hand([DEEP] * 5, "", 3, bb_seat=seat)) for seat in (0, 3, "4"))
    assert [("blind", True) in each for each in (low, high, loosely_high)] == [True, False, False]
