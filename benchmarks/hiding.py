"""How often one fault of the zoo hides another with the same symptom. Run `python benchmarks/hiding.py`."""

from __future__ import annotations

import argparse
import random
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations, islice

import zoo
from faults import MODES, MOST_CASES, faults_for, settings_for
from misdeal import runs
from misdeal.batches import BATCH_SIZE
from misdeal.examining import open_examiner
from misdeal.survey import survey
from misdeal_oracles.rules import DEFAULT_RULES
from misdeal_strategies import Case
from misdeal_strategies.hands import ruled
from misdeal_strategies.writing import Draft

Pair = tuple[str, str]

_LEAST_OWN_CASES = 5


def symptoms(faults: Sequence[str], status_only: bool, cases: Sequence[Case]) -> dict[int, set[str]]:
    """The symptoms of each case that fails, by its place in `cases`."""
    outcomes = open_examiner(settings_for(faults, status_only)).examine_all(cases)
    return {
        place: {difference.symptom for difference in outcome.differences}
        for place, outcome in enumerate(outcomes)
        if outcome.differences
    }


def lookalikes(status_only: bool) -> Iterator[Pair]:
    """Pairs of one topic, one with no symptom of its own, that each fail cases which the other does not."""
    settings = settings_for((), status_only, seed=1)
    source = runs.generated(settings, survey(open_examiner(settings), settings).mix)
    cases = [case for number in range(MOST_CASES // BATCH_SIZE) for case, _ in source.batch(number)]
    alone = {fault: symptoms([fault], status_only, cases) for fault in faults_for(status_only)}
    kinds = {fault: set().union(*failures.values()) for fault, failures in alone.items()}

    def shows_beside(fault: str, other: str) -> bool:
        # Within one parser, the branch of one fault can shut out the other's.
        own = [cases[place] for place in alone[fault].keys() - alone[other].keys()]
        return len(symptoms([fault, other], status_only, own)) >= _LEAST_OWN_CASES

    pairs = list(combinations(alone, 2))
    random.Random(1).shuffle(pairs)
    for one, two in pairs:
        same_topic = zoo.FAULTS[one].topic == zoo.FAULTS[two].topic
        alike = kinds[one] <= kinds[two] or kinds[two] <= kinds[one]
        if same_topic and alike and shows_beside(one, two) and shows_beside(two, one):
            yield one, two


def hidden(status_only: bool, pair: Pair) -> list[str]:
    """The faults of the pair that, by themselves, would pass every finding of a run."""
    settings = settings_for(pair, status_only, seed=1, cases=MOST_CASES, pokerkit_share=0)
    findings = runs.fuzz(settings, saves=False).findings
    cases = [ruled(Draft(finding.op, finding.request), DEFAULT_RULES) for finding in findings]
    return [fault for fault in pair if not symptoms([fault], status_only, cases)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=100)
    parser.add_argument("--workers", type=int, default=2)
    arguments = parser.parse_args()
    for mode, status_only in MODES.items():
        pairs = list(islice(lookalikes(status_only), arguments.pairs))
        with ProcessPoolExecutor(arguments.workers) as pool:
            results = dict(zip(pairs, pool.map(partial(hidden, status_only), pairs), strict=True))
        print(
            f"{mode}: both faults have a finding in {list(results.values()).count([])} of {len(pairs)} pairs"
        )
        for pair, faults in results.items():
            for fault in faults:
                print(f"  {fault} is hidden in {' + '.join(pair)}", flush=True)


if __name__ == "__main__":
    main()
