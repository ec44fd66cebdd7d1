"""The solver front end is correct with no fault on, and has a branch for each fault."""

import inspect

import front_end
from front_end import walker
from shorthand import fuzz_function


def test_the_correct_parser_gets_no_finding():
    report = fuzz_function(front_end.parser([]), cases=250, without=frozenset({"format", "open"}))
    assert not report.findings


def test_every_fault_is_named_in_the_parser():
    source = inspect.getsource(walker)
    assert [name for name in front_end.FAULTS if f'"{name}"' not in source] == []
