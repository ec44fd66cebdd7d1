"""Real hands meet open matters all the time. Each is accepted at the point where a hand first needs it."""

from __future__ import annotations

from functools import cache
from typing import Any

from misdeal_oracles import Rules, Ruling, judge
from misdeal_oracles.rules import HOUSE_RULES


def house_rules_of(rules: Rules) -> Rules:
    """`rules` with every open matter left open. What a site allowed does not depend on the user's target."""
    return Rules().updated({name: rules[name] for name in HOUSE_RULES})


@cache
def accepting(rules: Rules, matter: str) -> Rules:
    return rules.updated({matter: "accept"})


def judge_accepting(op: str, request: Any, rules: Rules) -> tuple[Ruling, Rules]:
    """A ruling that is not open, and the rules under which it was reached."""
    while (ruling := judge(op, request, rules)).status == "open":
        rules = accepting(rules, ruling.reason)
    return ruling, rules
