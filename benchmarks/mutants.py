"""How soon machine-made mutants show, with no saved case. Run `python benchmarks/mutants.py`."""

from __future__ import annotations

import argparse
import json
import math
import zlib
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import cache
from itertools import islice, repeat
from pathlib import Path
from typing import Any

import zoo
from faults import MODES
from misdeal.checking.examiner import open_examiner
from misdeal.config.settings import Settings, TargetSpec
from misdeal.runner import commands
from misdeal.runner.survey import survey
from misdeal_oracles.comparing import differences
from misdeal_strategies import Case
from misdeal_strategies.stream import Mix, Stream
from mutating import Mutant, Parser, mutants

WITHIN = (100, 500, 2000)
_SIFTING_CASES = 12_000
_OF_EXAMPLE = ("street", "actor", "to_call", "min_raise_to", "max_raise_to", "pot", "stacks", "bets")


def first_wrong(parser: Parser, cases: Iterable[Case], status_only: bool) -> float:
    for sent, (op, request, ruling) in enumerate(cases, start=1):
        try:
            if op == "decide" or not status_only:
                verdict = parser(op, request)
                if differences(ruling, {"status": verdict["status"]} if status_only else verdict):
                    return sent
        except Exception:
            return sent
    return math.inf


@cache
def _sifting_cases() -> list[Case]:
    mixes = [Mix(), Mix(legal_edges=3, wrong_moves=3, decisions=1), Mix(every_decision=True)]
    streams = (Stream(f"sifting/{number}", mixes[number % 3]) for number in range(_SIFTING_CASES // 500))
    return [case for stream in streams for case, _ in islice(stream, 500)]


def can_show(mutant: Mutant) -> list[bool]:
    """In each mode. One that breaks on import is no parser."""
    with suppress(Exception):
        parser, cases = mutant.parser(), _sifting_cases()
        in_full = first_wrong(parser, cases, False)
        return [
            in_full < math.inf,
            in_full < math.inf and first_wrong(parser, cases[int(in_full) - 1 :], True) < math.inf,
        ]
    return [False, False]


@cache
def generated(source: str, status_only: bool, seed: int, generator: Any) -> list[Case]:
    """What `fuzz --no-replay` sends to such a parser."""
    whole = zoo.parser(status_only=status_only)

    def parser(op: str, request: Any) -> dict[str, Any]:
        verdict = whole(op, request) if source == "zoo" or op == "decide" else {"status": "unsupported"}
        return {
            key: each for key, each in verdict.items() if source == "zoo" or key in ("status", *_OF_EXAMPLE)
        }

    target = TargetSpec(kind="py", value=source, function=parser)
    settings = Settings(target=target, seed=seed, cases=max(WITHIN), generator=generator)
    batches = commands.generated(settings, survey(open_examiner(settings), settings).mix)
    return [case for number in range(max(WITHIN) // 250) for case, _ in batches.batch(number)]


def sightings(mutant: Mutant, shows: list[bool], seeds: range, generator: str) -> list[list[float]]:
    parser = mutant.parser()
    return [
        [
            first_wrong(parser, generated(mutant.source, only, seed, generator), only)
            for seed in seeds
            if shown
        ]
        for only, shown in zip(MODES.values(), shows, strict=True)
    ]


def main() -> None:
    cli = argparse.ArgumentParser(description=__doc__)
    cli.add_argument("--tuning", action="store_true", help="the half to work on, not the half to report")
    cli.add_argument("--seeds", type=int, default=5)
    cli.add_argument("--generator", default="steered")
    cli.add_argument("--keep", type=Path, metavar="FILE", help="remember here which mutants can show")
    cli.add_argument("--each", action="store_true", help="with --tuning, name those that often take over 100")
    arguments = cli.parse_args()
    half = [each for each in mutants() if zlib.crc32(repr(tuple(each)).encode()) % 2 == arguments.tuning]
    seeds = range(1, arguments.seeds + 1) if arguments.tuning else range(301, 301 + arguments.seeds)
    with ProcessPoolExecutor() as pool:
        kept = arguments.keep and arguments.keep.exists()
        shows = json.loads(arguments.keep.read_text()) if kept else list(pool.map(can_show, half))
        if arguments.keep:
            arguments.keep.write_text(json.dumps(shows))
        showing = {mutant: each for mutant, each in zip(half, shows, strict=True) if any(each)}
        results = list(
            pool.map(sightings, showing, showing.values(), repeat(seeds), repeat(arguments.generator))
        )
    print(f"{len(half)} mutants, {len(showing)} of which can show")
    for place, mode in enumerate(MODES):
        found = [sent for result in results for sent in result[place]]
        shares = ", ".join(
            f"{sum(sent <= most for sent in found) / len(found):.1%} within {most:,}" for most in WITHIN
        )
        print(f"{mode}, {len(found) // len(seeds)} mutants: {shares}")
        for mutant, result in (
            zip(showing, results, strict=True) if arguments.each and arguments.tuning else ()
        ):
            if 2 * sum(sent > WITHIN[0] for sent in result[place]) > len(seeds):
                print(f"    {sorted(result[place])[len(seeds) // 2]:>5} {mutant}")


if __name__ == "__main__":
    main()
