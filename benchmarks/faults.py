"""How many cases each fault of the zoo takes to find, beside plain Hypothesis with pokerkit.

Run `python benchmarks/faults.py`. It prints Markdown: a summary, and with --each a row for every fault.
"""

from __future__ import annotations

import argparse
import math
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from statistics import median
from typing import Any

import plain_hypothesis
import zoo
from misdeal.checking.examiner import open_examiner
from misdeal.config.settings import Settings, TargetSpec
from misdeal.runner import commands
from misdeal.runner.plan import BATCH_SIZE
from misdeal.runner.survey import survey
from misdeal_oracles.rules import DEFAULT_RULES

WITHIN = (100, 500, 2000)
MOST_CASES = max(WITHIN)
MODES = {"full verdicts": False, "accept or refuse": True}


def faults_for(status_only: bool) -> list[str]:
    return [name for name, fault in zoo.FAULTS.items() if fault.shows_in_status or not status_only]


def settings_for(faults: Sequence[str], status_only: bool, **more: Any) -> Settings:
    parser = zoo.parser(faults, rules=more.get("rules", DEFAULT_RULES).changes(), status_only=status_only)
    return Settings(target=TargetSpec(kind="py", value="zoo", function=parser), replay=False, **more)


def first_sighting(fault: str, status_only: bool, seed: int) -> float:
    """How many cases `fuzz --no-replay --seed` sends, up to the first mismatch."""
    return cases_until_wrong(settings_for([fault], status_only, seed=seed, cases=MOST_CASES))


def cases_until_wrong(settings: Settings) -> float:
    examiner = open_examiner(settings)
    source = commands.generated(settings, survey(examiner, settings).mix)
    cases = (case for number in range(MOST_CASES // BATCH_SIZE) for case, _ in source.batch(number))
    outcomes = enumerate(examiner.examine_all(cases), start=1)
    return next((sent for sent, outcome in outcomes if outcome.differences), math.inf)


def _disagrees(parser: Callable[[str, Any], dict[str, Any]], example: plain_hypothesis.Example) -> bool:
    try:
        verdict = parser(example.op, example.request)
    except Exception:
        return True
    shared = verdict.keys() & example.expected.keys() - {"reason"}
    return verdict["status"] != "unsupported" and any(
        verdict[name] != example.expected[name] for name in shared
    )


def baseline(seed: int) -> tuple[dict[tuple[str, bool], float], float]:
    """Each fault's first sighting, and the share of cases on which the correct parser is accused.

    Such false alarms are set aside, as if the user had sorted them all out by hand.
    """
    examples, correct = plain_hypothesis.examples(seed, MOST_CASES), zoo.parser()
    sound = [(sent, each) for sent, each in enumerate(examples, start=1) if not _disagrees(correct, each)]
    sightings = {}
    for status_only in MODES.values():
        for fault in faults_for(status_only):
            parser = zoo.parser([fault], status_only=status_only)
            found = (sent for sent, each in sound if _disagrees(parser, each))
            sightings[fault, status_only] = next(found, math.inf)
    return sightings, 1 - len(sound) / len(examples)


def measure(fault: str, status_only: bool, seeds: range) -> list[float]:
    return [first_sighting(fault, status_only, seed) for seed in seeds]


def _share(values: Iterable[bool]) -> str:
    listed = list(values)
    return f"{100 * sum(listed) / len(listed):.1f}%"


def _middle(values: Iterable[float]) -> str:
    middle = median(values)
    return f"{middle:,.0f}" if math.isfinite(middle) else "not found"


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |")


def head(*cells: str) -> None:
    print()
    row(*cells)
    row("---", *["--:"] * (len(cells) - 1))


def summary(title: str, sightings: Sequence[float]) -> None:
    row(title, *(_share(sent <= most for sent in sightings) for most in WITHIN), _middle(sightings))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3, help="from 401")
    parser.add_argument("--workers", type=int, default=2, help="faults measured at once, each on one worker")
    parser.add_argument("--each", action="store_true")
    arguments = parser.parse_args()
    modes = {mode: [(fault, only) for fault in faults_for(only)] for mode, only in MODES.items()}
    keys = [key for chosen in modes.values() for key in chosen]
    seeds = range(401, 401 + arguments.seeds)
    with ProcessPoolExecutor(arguments.workers) as pool:
        plain = list(pool.map(baseline, seeds))
        ours = dict(zip(keys, pool.map(measure, *zip(*keys, strict=True), [seeds] * len(keys)), strict=True))

    head("", *(f"within {most:,}" for most in WITHIN), "median cases")
    for mode, chosen in modes.items():
        summary(f"misdeal, {mode} ({len(chosen)} faults)", [sent for key in chosen for sent in ours[key]])
        summary(f"baseline, {mode}", [sightings[key] for key in chosen for sightings, _ in plain])
    false_alarms = median(share for _, share in plain)
    print(f"\nThe baseline accuses the correct parser on {100 * false_alarms:.1f}% of cases.")

    for mode, chosen in modes.items() if arguments.each else ():
        head(mode, "cases", "baseline cases")
        for key in chosen:
            row(key[0], _middle(ours[key]), _middle(found[key] for found, _ in plain))


if __name__ == "__main__":
    main()
