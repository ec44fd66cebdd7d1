"""The benchmark joins each program's modules into one, which must still be that program."""

import tomllib

import pytest

import mutating
from misdeal_oracles import Rules
from misdeal_strategies import Case
from shorthand import DEEP, ROOT, hand
from showing import shows

RAISED = Case.of("decide", hand([DEEP] * 3, "raise:300", 1))


def test_the_joined_zoo_has_every_module():
    modules = {path.stem for path in (ROOT / "benchmarks" / "zoo").glob("*.py")}
    assert modules - set(mutating.MODULES["zoo"].split()) == {"__main__", "catalogue", "game_catalogue"}


@pytest.mark.parametrize(
    ("source", "name"),
    [
        (
            "reference",
            "betting.minimum: self.current_bet + self.increment -> self.current_bet - self.increment",
        ),
        ("zoo", "sizing.minimum_raise_to: current + hand.increment -> current - hand.increment"),
        (
            "example",
            "python_parser.pay: self.pot += chips -> pass",
        ),
    ],
)
def test_a_program_is_right_and_its_mutant_is_not(source, name):
    assert mutating.original(source)(Rules())("decide", RAISED.request)["min_raise_to"] == 500
    mutant = next(each for each in mutating.mutants(source) if each.name == name)
    assert (shows(mutating.original(source), RAISED), shows(mutant.program(), RAISED)) == (False, True)


def test_no_reason_is_left_over_from_a_mutant_that_is_gone():
    kinds = tomllib.loads((ROOT / "benchmarks" / "unshowable.toml").read_text())
    for source in mutating.MODULES:
        names = {each.name for each in mutating.mutants(source)}
        listed = (name for reasons in kinds.values() for each in reasons for name in each.get(source, ()))
        assert [name for name in listed if "..." not in name and name not in names] == []
