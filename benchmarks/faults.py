"""How many cases and seconds each fault of the zoo takes to find, beside plain Hypothesis with pokerkit.

Run `python benchmarks/faults.py`. It prints Markdown: a summary, and with --each a row for every fault.
"""

from __future__ import annotations

import argparse
import math
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from statistics import median
from typing import Any, NamedTuple

import plain_hypothesis
import zoo
from misdeal.checking.examiner import open_examiner
from misdeal.config.settings import Settings, TargetSpec
from misdeal.runner import commands
from misdeal.runner.survey import survey

MOST_CASES, MOST_SECONDS = 2000, 20.0
MODES = {"full verdicts": False, "accept or refuse": True}


class Sighting(NamedTuple):
    cases: float = math.inf
    seconds: float = math.inf


class Shrunk(NamedTuple):
    findings: int
    players: int
    entries: int


def faults_for(status_only: bool) -> list[str]:
    return [name for name, fault in zoo.FAULTS.items() if fault.shows_in_status or not status_only]


def settings_for(faults: Sequence[str], status_only: bool, **more: Any) -> Settings:
    parser = zoo.parser(faults, status_only=status_only)
    return Settings(target=TargetSpec(kind="py", value="zoo", function=parser), replay=False, **more)


def first_sighting(fault: str, status_only: bool, seed: int) -> Sighting:
    """The cases that `fuzz --no-replay --seed` sends, up to the first mismatch."""
    settings = settings_for([fault], status_only, seed=seed)
    examiner, began = open_examiner(settings), time.monotonic()
    source = commands.generated(settings, survey(examiner, settings).mix)
    cases = (case for number in count() for case, _ in source.batch(number))
    for sent, outcome in enumerate(examiner.examine_all(cases), start=1):
        if outcome.differences:
            return Sighting(sent, time.monotonic() - began)
        if time.monotonic() - began > MOST_SECONDS:
            break
    return Sighting()


def shrunk(fault: str, status_only: bool, cases: int) -> Shrunk | None:
    """A whole run on seed 1. The size is that of its first finding."""
    report = commands.fuzz(
        settings_for([fault], status_only, seed=1, cases=cases, pokerkit_share=0), saves=False
    )
    if not report.findings:
        return None
    hand = report.findings[0].request.get("hand") or {}
    return Shrunk(
        len(report.findings), len(hand.get("players") or ()), len(hand.get("actions", {}).get("entries", ()))
    )


def _disagrees(parser: Callable[[str, Any], dict[str, Any]], example: plain_hypothesis.Example) -> bool:
    try:
        verdict = parser(example.op, example.request)
    except Exception:
        return True
    shared = verdict.keys() & example.expected.keys() - {"reason"}
    return verdict["status"] != "unsupported" and any(
        verdict[name] != example.expected[name] for name in shared
    )


def baseline(seed: int) -> tuple[dict[tuple[str, bool], Sighting], float]:
    """Each fault's first sighting, and the share of cases on which the correct parser is accused.

    Such false alarms are set aside, as if the user had sorted them all out by hand.
    """
    examples, correct = plain_hypothesis.examples(seed, MOST_CASES), zoo.parser()
    sound = [(sent, each) for sent, each in enumerate(examples, start=1) if not _disagrees(correct, each)]
    sightings = {}
    for status_only in MODES.values():
        for fault in faults_for(status_only):
            parser = zoo.parser([fault], status_only=status_only)
            found = (Sighting(sent, each.seconds) for sent, each in sound if _disagrees(parser, each))
            sightings[fault, status_only] = next(found, Sighting())
    return sightings, 1 - len(sound) / len(examples)


def measure(fault: str, status_only: bool, seeds: int) -> tuple[list[Sighting], Shrunk | None]:
    sightings = [first_sighting(fault, status_only, seed) for seed in range(1, seeds + 1)]
    reached = math.isfinite(sightings[0].cases)
    return sightings, shrunk(
        fault, status_only, max(MOST_CASES, int(sightings[0].cases))
    ) if reached else None


def _share(values: Iterable[bool]) -> str:
    listed = list(values)
    return f"{100 * sum(listed) / len(listed):.1f}%"


def _middle(values: Iterable[float], digits: int = 0) -> str:
    middle = median(values)
    return f"{middle:,.{digits}f}" if math.isfinite(middle) else "not found"


def _row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |")


def _head(*cells: str) -> None:
    print()
    _row(*cells)
    _row("---", *["--:"] * (len(cells) - 1))


def _summary(title: str, sightings: Sequence[Sighting]) -> None:
    _row(
        title,
        _share(each.cases <= 500 for each in sightings),
        _share(each.cases <= MOST_CASES for each in sightings),
        _share(each.seconds <= MOST_SECONDS for each in sightings),
        _middle(each.cases for each in sightings),
        _middle((each.seconds for each in sightings), 2),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--workers", type=int, default=2, help="faults measured at once, each on one worker")
    parser.add_argument("--each", action="store_true")
    arguments = parser.parse_args()
    modes = {mode: [(fault, only) for fault in faults_for(only)] for mode, only in MODES.items()}
    keys = [key for chosen in modes.values() for key in chosen]
    with ProcessPoolExecutor(arguments.workers) as pool:
        plain = list(pool.map(baseline, range(1, arguments.seeds + 1)))
        results = pool.map(measure, *zip(*keys, strict=True), [arguments.seeds] * len(keys))
        ours = dict(zip(keys, results, strict=True))

    _head("", "within 500 cases", "within 2,000", "within 20 s", "median cases", "median seconds")
    for mode, chosen in modes.items():
        _summary(f"misdeal, {mode} ({len(chosen)} faults)", [s for key in chosen for s in ours[key][0]])
        _summary(f"baseline, {mode}", [sightings[key] for key in chosen for sightings, _ in plain])
    false_alarms = median(share for _, share in plain)
    print(f"\nThe baseline accuses the correct parser on {100 * false_alarms:.1f}% of cases.")

    _head("", "findings a fault, median", "most", "players, median", "entries, median", "slowest sighting")
    for mode, chosen in modes.items():
        findings, players, entries = zip(*(size for key in chosen if (size := ours[key][1])), strict=True)
        seconds, name = max((max(each.seconds for each in ours[key][0]), key[0]) for key in chosen)
        sizes = (_middle(findings), str(max(findings)), _middle(players), _middle(entries))
        _row(mode, *sizes, f"{seconds:.1f} s ({name})")

    for mode, chosen in modes.items() if arguments.each else ():
        _head(mode, "cases", "seconds", "findings, players, entries", "baseline cases")
        for key in chosen:
            sightings, size = ours[key]
            cases, seconds_each = zip(*sightings, strict=True)
            theirs = _middle(found[key].cases for found, _ in plain)
            _row(key[0], _middle(cases), _middle(seconds_each, 2), str(tuple(size or ())), theirs)


if __name__ == "__main__":
    main()
