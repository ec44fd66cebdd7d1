"""How faults become findings. Run `python benchmarks/naming.py`."""

from __future__ import annotations

import argparse
import random
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations, compress, repeat
from statistics import median
from typing import Any, NamedTuple

import zoo
from faults import MODES, faults_for, settings_for
from hiding import requests_of
from misdeal.checking.examiner import open_examiner
from misdeal.checking.predicting import misses
from misdeal.runner import commands
from misdeal_oracles.names import Op
from misdeal_oracles.rules import DEFAULT_RULES
from misdeal_oracles.trace import trace_of
from misdeal_strategies import Case

CASES, CHECKING_SEED = 2000, 999


class Result(NamedTuple):
    faults: Sequence[str]
    findings: list[str]
    names: list[str]
    is_misnamed: bool
    naming_share: float
    sizes: list[tuple[int, int]]
    """The players and entries of each finding's hand."""


def findings_of(faults: Sequence[str], status_only: bool, seed: int) -> Result:
    """A name is wrong if it mispredicts an answer that the parser gives on another seed."""
    report = commands.fuzz(
        settings_for(faults, status_only, seed=seed, cases=CASES, pokerkit_share=0), saves=False
    )
    names = [each.misreading for each in report.findings if each.misreading]
    is_misnamed = False
    if names and len(faults) == 1:
        cases = (
            case for case, _ in requests_of(status_only, CHECKING_SEED).cases if case.ruling.status != "open"
        )
        is_misnamed = any(
            misses(frozenset(names), each.case, each.answer, DEFAULT_RULES)
            for each in open_examiner(settings_for(faults, status_only)).examine_all(cases)
            if not (each.skipped or each.answer.failed)
        )
    shown = [each.misreading or f"{each.topic}/{each.symptom}" for each in report.findings]
    traces = filter(None, (trace_of(each.request, each.rules) for each in report.findings))
    sizes = [(len(trace.end.table.seats), len(trace.steps)) for trace in traces]
    return Result(faults, shown, names, is_misnamed, report.requests.get("naming", 0) / report.cases, sizes)


def both_show(pair: Sequence[str], status_only: bool, seed: int) -> bool:
    """One fault can shut out another, as any all-in reopening does a limper's being let to raise."""
    cases = [case for case, _ in requests_of(status_only, seed).cases if case.ruling.status != "open"]
    together = zoo.parser(pair, status_only=status_only)

    def said(parser: Callable[[Op, Any], dict[str, Any]], case: Case) -> object:
        try:
            return {**parser(case.op, case.request), "reason": None}
        except Exception as crash:
            return type(crash)

    alone = (zoo.parser([fault], status_only=status_only) for fault in pair)
    return all(any(said(one, case) != said(together, case) for case in cases) for one in alone)


def _tell(title: str, good: Iterable[bool], results: Sequence[Result], each: bool) -> None:
    marks = list(good)
    print(f"  {title}: {sum(marks)} of {len(marks)}", flush=True)
    for result in (result for result, mark in zip(results, marks, strict=True) if each and not mark):
        print(f"      {' + '.join(result.faults)}: {', '.join(result.findings)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=202)
    parser.add_argument("--pairs", type=int, default=40)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every N-th single fault")
    parser.add_argument("--each", action="store_true", help="name each trial that went the wrong way")
    arguments = parser.parse_args()
    seed, each, chance = arguments.seed, arguments.each, random.Random(arguments.seed)
    with ProcessPoolExecutor() as pool:
        for mode, only in MODES.items():
            print(mode)
            every = faults_for(only)[:: arguments.every]
            singles = list(pool.map(findings_of, ([name] for name in every), repeat(only), repeat(seed)))
            common = [one for one in singles if not zoo.FAULTS[one.faults[0]].narrow]
            _tell("common faults with one finding", (len(one.findings) == 1 for one in common), common, each)
            _tell("common faults named", (bool(one.names) for one in common), common, each)
            _tell("all faults with one finding", (len(one.findings) == 1 for one in singles), singles, each)
            _tell("all faults with no wrong name", (not one.is_misnamed for one in singles), singles, each)
            print(f"  naming adds at most {max(one.naming_share for one in singles):.1%} to the requests")
            players, entries = map(median, zip(*(size for one in singles for size in one.sizes), strict=True))
            print(f"  the median finding has {players:g} players and {entries:g} legal entries")

            names = [one.faults[0] for one in common]
            drawn = chance.sample(list(combinations(names, 2)), arguments.pairs)
            pairs = list(compress(drawn, pool.map(both_show, drawn, repeat(only), repeat(seed))))
            print(f"  pairs in which a fault does not show: {len(drawn) - len(pairs)} of {len(drawn)}")
            doubles = list(pool.map(findings_of, pairs, repeat(only), repeat(seed)))
            _tell("pairs with two findings", (len(two.findings) == 2 for two in doubles), doubles, each)


if __name__ == "__main__":
    main()
