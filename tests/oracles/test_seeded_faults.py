"""No departure may hide a bug in the reference: with one seeded into a copy, the oracles must differ."""

import importlib
import sys
from functools import cache
from itertools import islice
from pathlib import Path

import pytest

import misdeal_oracles
from misdeal_strategies.stream import Mix, Stream

RISEN = "self.current_bet - acted_at >= self.increment"
INCREMENT = "self.increment = max(self.increment, total - self.current_bet)"

# The first six make the reference wrong in just the way that pokerkit is.
FAULTS = {
    "a first short all-in reopens": (
        "betting",
        RISEN,
        f"{RISEN} or all(m.short for m in self.moves if m.kind == 'raise' and m.street == self.street)",
    ),
    "a third short all-in closes": (
        "betting",
        RISEN,
        f"({RISEN} and sum(m.short for m in self.moves if m.street == self.street) < 3)",
    ),
    "a short blind lowers the price": ("betting", 'rules.short_blind == "full"', "False"),
    "odd chips go to one seat": ("pots", 'odd_chips == "first_winner"', "True"),
    "the last player is asked": ("betting", "self.bets[seat] > self.bets[last]", "not self.street"),
    "odd chips of side pots start at the button": (
        "pots",
        "split(pot.amount, winners,",
        "split(pot.amount, winners[::-1] if shares else winners,",
    ),
    "an exact full raise does not reopen": ("betting", RISEN, RISEN.replace(">=", ">")),
    "half a raise reopens": ("betting", RISEN, RISEN + " / 2"),
    "a short all-in shrinks the increment": (
        "betting",
        INCREMENT,
        "self.increment = total - self.current_bet",
    ),
    "a short blind shrinks the increment": (
        "betting",
        'self.increment = table.largest_blind if rules.straddle_open == "double"',
        'self.increment = max(1, *self.bets.values()) if rules.straddle_open == "double"',
    ),
    "a straddle does not count after the flop": ("betting", "if by_largest else", "if False else"),
    "one chip under the minimum passes": ("legality", "total >= hand.minimum", "total >= hand.minimum - 1"),
    "the button opens later streets": ("betting", "self._ask(table.seats)", "self._ask(table.seats[::-1])"),
    "an uncalled bet is kept": ("pots", "if chips > second}", "if False}"),
    "folded chips miss the pots": ("pots", "if chips > floor}", "if chips > floor and seat in live}"),
    "the wheel is missed": ("cards", "if _ACE in distinct", "if False"),
    "a kicker is ignored": ("cards", "_kickers(1, distinct, first, second)", "_kickers(0, distinct, first)"),
}


@cache
def cases():
    mix = Mix(without=frozenset({"format", "open"}))
    return [case for batch in range(12) for case, _ in islice(Stream(f"seeded/{batch}", mix), 250)]


def stated(ruling):
    """What pokerkit has a say on. It has no offers, and no limits for a raise that nobody can answer."""
    unanswerable = ruling.status == "ok" and ruling.op == "decide" and not ruling.hand.raise_is_answerable
    silent = ("offers", "knockouts", *(["min_raise_to"] if unanswerable else []))
    return {name: value for name, value in ruling.verdict().items() if name not in silent}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_cross_check_catches_a_faulty_reference(fault, tmp_path, monkeypatch):
    module, right, wrong = FAULTS[fault]
    package = f"faulty_{list(FAULTS).index(fault)}"
    (tmp_path / package).mkdir()
    for source in Path(misdeal_oracles.__file__).parent.glob("*.py"):
        text = source.read_text().replace("misdeal_oracles", package)
        if source.stem == module:
            assert text.count(right) == 1
            text = text.replace(right, wrong)
        (tmp_path / package / source.name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    second_opinion = importlib.import_module(f"{package}.second_opinion").second_opinion
    faulty = sys.modules[package].judge

    # pokerkit is slow, so it is asked only where the fault shows. There it must catch it every time.
    wronged = (case for case in cases() if stated(faulty(case.op, case.request)) != stated(case.ruling))
    showing = (case for case in wronged if "ok" in (case.ruling.status, faulty(case.op, case.request).status))
    outcomes = [second_opinion(case.op, case.request).outcome for case in islice(showing, 5)]
    assert "disputes" in outcomes
    assert set(outcomes) <= {"disputes", "abstains"}
