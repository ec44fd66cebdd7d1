"""An outcome as a grade: which values are wrong, and which fields were given.

Baselines store the wrong values. A change to their spelling needs a new baseline format.
"""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

from misdeal.model.judgement import Grade
from misdeal.model.outcome import Outcome
from misdeal_oracles import Ruling
from misdeal_oracles.comparing import Difference, differences, wrong_fields
from misdeal_oracles.replies import Malformed, is_given, normal
from misdeal_oracles.verdicts import COMPARED

_LONGEST = 60


def grade_of(outcome: Outcome) -> Grade:
    """An outcome's grade, which has a wrong value exactly if the outcome has a difference."""
    fields = frozenset(fields_given(outcome)) if outcome.answer.status == "ok" else None
    wrong = frozenset(map(_short, _wrong_values(outcome))) if outcome.differences else frozenset()
    return Grade(wrong, outcome.skipped, fields)


def fields_given(outcome: Outcome) -> list[str]:
    """The fields that were compared. An empty list is always right, so it counts only where it is true."""
    (op, _, ruling), verdict = outcome.case, outcome.answer.verdict
    given = [name for name in COMPARED[op] if is_given(verdict, name)]
    # A target may offer raises alone, and then has nothing to offer where none is allowed.
    if verdict.get("offers") == [] and op == "decide" and (ruling.status != "ok" or _may_raise(ruling)):
        given.remove("offers")
    return [name for name in given if name != "past_moves" or verdict[name]]


def _may_raise(ruling: Ruling) -> bool:
    return ruling.hand is not None and ruling.hand.raise_is_legal


def _wrong_values(outcome: Outcome) -> Iterator[str]:
    """Every wrong value, even one that follows from another, since a second bug may show in it alone."""
    ruling, verdict = outcome.case.ruling, outcome.answer.verdict
    yield from (each.symptom for each in outcome.differences if each.symptom.is_own_check)
    if by_rules := [each for each in outcome.differences if not each.symptom.is_own_check]:
        values = [each for name in wrong_fields(ruling, verdict) for each in _in(ruling, name, verdict[name])]
        yield from values or [_as_a_whole(by_rules[0])]


def _as_a_whole(difference: Difference) -> str:
    """The wrong value of an answer with no wrong field. A crash goes by its exception, as its place moves."""
    return f"crash={difference.how}" if difference.what == "crash" and difference.how else difference.what


def _in(ruling: Ruling, name: str, given: Any) -> Iterator[str]:
    try:
        value = normal(name, given)
    except Malformed:
        yield f"{name}={json.dumps(given, sort_keys=True)}"
        return
    if name == "offers":
        for offer in value:
            for difference in differences(ruling, {"status": "ok", name: [offer]}):
                move = f"{offer['action']} {offer['amount']}"
                sized = difference.what == "pot_size"
                yield f"pot_size[{move}]={offer['pot_size']:.4f}" if sized else f"offers={move}"
    elif name == "past_moves":
        for difference in differences(ruling, {"status": "ok", name: given}):
            yield "{}[{}]={}".format(difference.what, *difference.actual)
    elif name == "pots":
        yield "pots=" + " ".join(f"{pot['amount']}:{_seats(pot['seats'])}" for pot in value)
    elif isinstance(value, dict):
        right, absent = normal(name, ruling.field(name)), ["none"] if name == "knockouts" else 0
        for seat in value.keys() | right.keys():
            if (theirs := value.get(seat, absent)) != right.get(seat, absent):
                yield f"{name}[{seat}]={_seats(theirs) if name == 'knockouts' else theirs}"
    else:
        yield f"{name}={'null' if value is None else value}"


def _seats(seats: list[Any]) -> str:
    return ",".join(map(str, seats))


def _short(text: str) -> str:
    if len(text) <= _LONGEST:
        return str(text)
    return f"{text[: _LONGEST - 11]}...{hashlib.sha256(ascii(text).encode()).hexdigest()[:8]}"
