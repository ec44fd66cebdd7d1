"""The first cases of a run with a cap."""

from misdeal_oracles.misreadings.showing import wrong_with
from misdeal_strategies.limits import Limits
from misdeal_strategies.opening import opening
from misdeal_strategies.stream import Mix


def test_within_limits_an_early_case_rules_out_even_the_misreadings_of_dull_hands():
    """These two show only on hands that have little else to put them first."""
    mix = Mix(limits=Limits(stack_bb=(20, 200)), fields=frozenset(), settle_chance=0.1, decisions=1)
    cases = [case for case, _ in opening("limits", mix, 150, 2000, thorough=True)]
    for name in ("button_opens_when_two_remain", "check_raise_has_no_minimum"):
        assert any(wrong_with(name, *case[1:], ()) for case in cases)


def test_the_first_cases_ask_whose_turn_it_is_when_two_see_the_flop():
    """That is most of what a solver is asked, and a hand that goes on past the decision would not show it."""
    cases = [case for case, _ in opening("two", Mix(), 225, 2000, thorough=False)]
    hands = (case.ruling.hand for case in cases if (case.op, case.ruling.status) == ("decide", "ok"))
    pairs = [(hand.table, hand.live) for hand in hands if hand.street and len(hand.live) == 2]
    assert any(len(table.seats) == 2 for table, _ in pairs)
    larger = [(table, live) for table, live in pairs if len(table.seats) > 2]
    assert {table.button in live for table, live in larger} == {True, False}
    assert {table.bb_seat in live for table, live in larger} == {True, False}
