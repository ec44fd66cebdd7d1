"""What exactly is wrong in an answer, so that two answers can be said to be wrong in the same way.

Baselines store these strings. A change to their spelling needs a new baseline format.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator
from typing import Any

from misdeal.model.outcome import Outcome
from misdeal_oracles import Ruling
from misdeal_oracles.comparing import differences, wrong_fields
from misdeal_oracles.entries import WAGERS
from misdeal_oracles.replies import Malformed, normal

_LONGEST = 60


def wrongs_of(outcome: Outcome) -> dict[str, str]:
    """Each wrong value, to the verdict field that holds it.

    Values that merely follow from another are there too, since a second bug may show in one of them alone.
    """
    own = {str(each.symptom): str(each.symptom) for each in outcome.differences if each.symptom.is_own_check}
    by_rules = [each for each in outcome.differences if each.symptom not in own]
    wrongs: dict[str, str] = {**own}
    ruling, verdict = outcome.case.ruling, outcome.answer.verdict
    if fields := by_rules and wrong_fields(ruling, verdict):
        wrongs |= {_short(wrong): name for name in fields for wrong in _values(ruling, name, verdict[name])}
    elif by_rules:
        # Where a crash happens changes with the code around it. Its exception does not.
        what, exception, *_ = by_rules[0]
        wrongs[f"{what}={exception}" if what == "crash" and exception else what] = "status"
    return wrongs


def _values(ruling: Ruling, name: str, given: Any) -> Iterator[str]:
    try:
        value = normal(name, given)
    except Malformed:
        yield f"{name}={json.dumps(given, sort_keys=True)}"
        return
    # Where no raise is allowed, the mistake is to allow one. Its size would change with any other fix.
    closed = ruling.op == "decide" and ruling.field("min_raise_to") is None
    if closed and name in ("min_raise_to", "max_raise_to"):
        yield f"{name}=given"
    elif name == "offers":
        for offer in value:
            for difference in differences(ruling, {"status": "ok", name: [offer]}):
                raises = closed and offer["action"].lower() in WAGERS
                move = "a raise" if raises else f"{offer['action']} {offer['amount']}"
                sized = difference.what == "pot_size"
                yield f"pot_size[{move}]={offer['pot_size']:.4f}" if sized else f"offers={move}"
    elif name == "past_moves":
        for difference in differences(ruling, {"status": "ok", name: given}):
            yield "{}[{}]={}".format(difference.what, *difference.actual)
    elif name == "pots":
        yield "pots=" + " ".join(f"{pot['amount']}:{_seats(pot['seats'])}" for pot in value)
    elif isinstance(value, dict):
        right = normal(name, ruling.field(name))
        for seat in value.keys() | right.keys():
            if value.get(seat) != right.get(seat):
                shown = _seats(value.get(seat, ["none"])) if name == "knockouts" else value.get(seat, 0)
                yield f"{name}[{seat}]={shown}"
    else:
        yield f"{name}={'null' if value is None else value}"


def _seats(seats: list[Any]) -> str:
    return ",".join(map(str, seats))


def _short(text: str) -> str:
    if len(text) <= _LONGEST:
        return text
    return f"{text[: _LONGEST - 11]}...{hashlib.sha256(ascii(text).encode()).hexdigest()[:8]}"
