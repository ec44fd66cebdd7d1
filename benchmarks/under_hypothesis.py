"""How soon the public strategies reach each situation, and how often Hypothesis shrinks to the smallest hand.

Run `python benchmarks/under_hypothesis.py`.
"""

from __future__ import annotations

import random
from collections.abc import Collection

from hypothesis import HealthCheck, Phase, find, settings
from hypothesis.errors import NoSuchExample
from hypothesis.strategies import SearchStrategy

import zoo
from misdeal_oracles.comparing import differences
from misdeal_strategies import Case, decisions, finished_hands, illegal_requests, open_requests
from misdeal_strategies.situations import situations_of
from misdeal_strategies.situations.names import AT_THE_END, GROUPS, SITUATIONS

_SEEDS, _MOST_EXAMPLES = range(8), 6000
_ILLEGAL, _OPEN = {*GROUPS["illegal"]}, {*GROUPS["open"]}
_REACHED_BY = {
    "decisions": (decisions(), {*SITUATIONS} - AT_THE_END - _ILLEGAL - _OPEN),
    "finished_hands": (finished_hands(), {*SITUATIONS} & AT_THE_END),
    "illegal_requests": (illegal_requests(), _ILLEGAL),
    "open_requests": (open_requests(), _OPEN - {"open: omitted_fields"}),
}
_PLAIN = ["ante", "straddle", "seat_gaps", "listing_order", "extra_fields", "big_stacks"]
_FULL_BLINDS = decisions(players=(2, 3), without=[*_PLAIN, "short_blind"])
# With the big blind, players and moves of the smallest hand.
_FAULTS = {
    "minimum_twice_the_bet": (_FULL_BLINDS, (2, 2, 1)),
    "any_allin_reopens": (_FULL_BLINDS, (2, 3, 3)),
    "no_side_pots": (finished_hands(players=(2, 4), without=_PLAIN), (2, 3, 8)),
}


def reach(strategy: SearchStrategy[Case], wanted: Collection[str]) -> str:
    left, drawn = set(wanted), 0

    def are_all_seen(case: Case) -> bool:
        nonlocal drawn
        drawn += bool(left)
        left.difference_update(situations_of(case.ruling))
        return not left

    only_draw = settings(
        max_examples=_MOST_EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    try:
        find(strategy, are_all_seen, settings=only_draw, random=random.Random(0))
    except NoSuchExample:
        return f"misses {', '.join(sorted(left))} in {drawn:,} examples"
    return f"reaches all {len(wanted)} in {drawn:,} examples"


def shrunk(fault: str, strategy: SearchStrategy[Case], seed: int) -> tuple[int, int, int]:
    parser = zoo.parser([fault])
    hand = find(
        strategy,
        lambda case: bool(differences(case.ruling, parser(case.op, case.request))),
        settings=settings(max_examples=3000),
        random=random.Random(seed),
    ).ruling.hand
    assert hand is not None
    return hand.table.big_blind, len(hand.table.seats), len(hand.moves)


if __name__ == "__main__":
    for name, (strategy, wanted) in _REACHED_BY.items():
        print(f"{name} {reach(strategy, wanted)}")
    for fault, (strategy, least) in _FAULTS.items():
        count = sum(shrunk(fault, strategy, seed) <= least for seed in _SEEDS)
        print(f"{fault} shrinks to its smallest hand on {count} of {len(_SEEDS)} seeds")
