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
