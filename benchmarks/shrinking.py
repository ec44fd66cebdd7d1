"""How near to a fault's smallest hand the shrinker gets, from different starts.

Run `python benchmarks/shrinking.py`. The smallest hand is the best that any start reached.
"""

from __future__ import annotations

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from statistics import median

import zoo
from faults import settings_for
from misdeal.checking.examiner import open_examiner
from misdeal.model.outcome import Outcome
from misdeal.shrinking.order import size_of
from misdeal.shrinking.reducer import shrink
from misdeal.shrinking.search import Terms
from misdeal_strategies import Case
from misdeal_strategies.stream import Mix, Stream

_STARTS, _MOST_CASES, _CALLS = 6, 6000, 1000


def ends_of(seed: int, fault: str) -> list[tuple[str, int, int, int]]:
    """For each start: its symptom, the players and entries at the end, and the calls that it took."""
    examiner = open_examiner(settings_for([fault], status_only=False))
    cases = (case for case, _ in islice(Stream(f"shrinking/{seed}", Mix()), _MOST_CASES))

    def end_of(start: Outcome) -> tuple[str, int, int, int]:
        symptom, tried = start.differences[0].symptom, []

        def still_fails(case: Case) -> bool:
            tried.append(case)
            return examiner.examine(case).difference(symptom) is not None

        terms = Terms(scope=examiner.scope, calls=_CALLS, may_become_legal=symptom.is_failure)
        size = size_of(shrink(start.case, still_fails, terms).case)
        return str(symptom), size.players, size.entries, len(tried)

    wrong = (each for each in examiner.examine_all(cases) if each.differences)
    return [end_of(start) for start in list(islice(wrong, _STARTS))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=801)
    parser.add_argument("--each", action="store_true", help="name each fault that ends too large")
    arguments = parser.parse_args()
    with ProcessPoolExecutor(2) as pool:
        every = dict(zip(zoo.FAULTS, pool.map(partial(ends_of, arguments.seed), zoo.FAULTS), strict=True))
    excesses = []
    for fault, ends in every.items():
        sizes = [(symptom, players + entries) for symptom, players, entries, _ in ends]
        over = [size - min(other for like, other in sizes if like == symptom) for symptom, size in sizes]
        excesses += over
        if arguments.each and max(over, default=0) > 1:
            print(fault, ends)
    ends = [end for each in every.values() for end in each]
    print(f"{len(ends)} shrinks, of which {sum(each > 1 for each in excesses)} end two or more too large")
    print(f"{sum(end[1] + end[2] for end in ends) / len(ends):.2f} players and entries on average")
    print(f"{median(end[3] for end in ends):.0f} calls in the median")


if __name__ == "__main__":
    main()
