"""The rules under which a real hand is tried: the user's, then those that its record implies.

Real hands meet open matters all the time. Each is accepted at the point where a hand first needs it.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import Any

from misdeal.importing.records import Disagreement, Record
from misdeal_oracles import Rules, Ruling, judge
from misdeal_oracles.rules import HOUSE_RULES, house_rules_in, other_values

# Rooms differ on these and no history states them, so only the play can show which holds.
_SHOWN_BY_PLAY = ("short_deck_trips", "pot_limit_antes", "bomb_min_bet")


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


def with_order_of_posting(record: Record, rules: Rules) -> Rules:
    """The rules, with `bb_ante_order` as a big blind shows it who cannot cover both bets."""
    table = record.table
    if table.bb_ante_paid(rules) == record.bb_ante_paid:
        return rules
    other = rules.updated(dict(other_values(rules, ["bb_ante_order"])))
    if table.bb_ante_paid(other) != record.bb_ante_paid:
        raise Disagreement(
            f"the big blind pays {record.bb_ante_paid} of the ante, in neither order of posting"
        )
    return other


def rules_to_try(record: Record, rules: Rules) -> Iterator[Rules]:
    """House rules to try, fewest changes first: a case that needs fewer is replayed to more targets."""
    yield rules
    shown = (
        name for name in house_rules_in(frozenset([record.table.variant.name])) if name in _SHOWN_BY_PLAY
    )
    implied = {**record.house_rules, **dict(other_values(rules, shown))}
    for count in range(1, len(implied) + 1):
        for chosen in combinations(implied.items(), count):
            yield rules.updated(dict(chosen))


def changed(rules: Rules, before: Rules) -> list[str]:
    """The changed rules, as `--rule` takes them."""
    return [f"{name}={rules[name]}" for name in HOUSE_RULES if rules[name] != before[name]]
