"""How soon machine-made mutants show: to the generator alone, and to the bundled cases alone.

Run `python benchmarks/mutants.py`. A mutant is left out only if it breaks on import, or `unshowable.toml`
says why no request can show it.
"""

from __future__ import annotations

import argparse
import gc
import math
import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cache

import zoo
from faults import MODES, MOST_CASES, WITHIN
from misdeal.checking.examiner import open_examiner
from misdeal.config.settings import Settings, TargetSpec
from misdeal.curation.suite import settled_values
from misdeal.runner import commands
from misdeal.runner.choosing import as_asked
from misdeal.runner.generating import Generated
from misdeal.runner.plan import BATCH_SIZE
from misdeal.runner.survey import survey
from misdeal.storage.corpus import bundled_cases, suite_cases
from misdeal_oracles.rules import DEFAULT_RULES
from misdeal_strategies import Case
from misdeal_strategies.scope import Scope
from misdeal_strategies.stream import Mix
from mutating import Mutant, Program, mutants, original
from showing import SCOPES, shows

Asked = tuple[Case, Collection[str] | None]
"""With the fields that are compared. None is every field."""


def first_wrong(program: Program, asked: Iterable[Asked], *, settles: bool = True) -> float:
    for sent, (case, fields) in enumerate(asked, start=1):
        if (settles or case.op == "decide") and shows(program, case, fields):
            return sent
    return math.inf


@cache
def generated(source: str, status_only: bool, seed: int) -> list[Asked]:
    """What `fuzz --no-replay` sends to such a parser."""
    parser = zoo.parser(status_only=True) if status_only else original(source)(DEFAULT_RULES)
    settings = Settings(
        target=TargetSpec(kind="py", value=source, function=parser), seed=seed, cases=MOST_CASES
    )
    batches = commands.generated(settings, survey(open_examiner(settings), settings).mix)
    cases = (case for number in range(MOST_CASES // BATCH_SIZE) for case, _ in batches.batch(number))
    return [(case, () if status_only else None) for case in cases]


@cache
def exported(status_only: bool) -> list[Asked]:
    """What `corpus suite` prints, in its order and with only the values that it states."""
    every = sorted(bundled_cases(), key=lambda saved: not saved.is_of_the_suite)
    cases = filter(None, (as_asked(saved, Scope(), Settings()) for saved in every))
    return [(case, () if status_only else tuple(settled_values(case.ruling))) for case in cases]


def counted(every: Iterable[Mutant]) -> dict[Mutant, Program]:
    kept, left_out = {}, Counter[str]()
    for mutant in every:
        if why := mutant.excuse():
            left_out[why] += 1
        elif program := mutant.program():
            kept[mutant] = program
        else:
            left_out["It breaks on import."] += 1
    print(f"{len(kept) + left_out.total():,} mutants, of which {len(kept):,} count. Left out:")
    print(*(f"{count:>6}  {why}" for why, count in left_out.most_common()), sep="\n")
    return kept


def of_the_parsers(*, tuning: bool, seeds: range) -> None:
    every = (*mutants("zoo"), *mutants("example"))
    half = [each for each in every if (zlib.crc32(each.name.encode()) % 2 == 0) == tuning]
    programs = counted(half)
    for mutant in (each for each in half if each.excuse()):
        _check_the_excuse(mutant, generated(mutant.source, False, seeds[0])[:BATCH_SIZE] + exported(False))
    for mode, status_only in MODES.items():
        by_generator, by_suite = list[float](), list[float]()
        for mutant, program in programs.items():
            if status_only and mutant.excuse("by_status"):
                continue
            settles = mutant.source == "zoo" and not status_only
            runs = (generated(mutant.source, status_only, seed) for seed in seeds)
            found = [first_wrong(program, asked, settles=settles) for asked in runs]
            by_generator += found
            by_suite.append(first_wrong(program, exported(status_only), settles=settles))
            if max(*found, by_suite[-1]) > (WITHIN[0] if tuning else MOST_CASES):
                print(f"    generator {found}, suite {by_suite[-1]}: {mutant.name}")
        print(f"{mode}, {len(by_suite)} mutants\n  generator: {_shares(by_generator, WITHIN)}")
        print(f"  suite: {_shares(by_suite, (50, 100, 200, len(exported(status_only))))}")


def _shares(found: list[float], bounds: Iterable[int]) -> str:
    return ", ".join(
        f"{sum(sent <= most for sent in found) / len(found):.1%} within {most:,}" for most in bounds
    )


@cache
def _batch(scope: Scope, seed: int, number: int) -> list[Asked]:
    return [(case, None) for case, _ in Generated(seed, Mix.of(scope), MOST_CASES).batch(number)]


def _runs(seed: int, cases: int) -> Iterator[Asked]:
    """A batch of each in turn, since most mutants show in the first batch of some run."""
    for number in range(cases // BATCH_SIZE):
        for scope in (scope for scopes in SCOPES.values() for scope in scopes):
            yield from _batch(scope, seed, number)


def of_the_reference(seed: int, cases: int) -> None:
    programs, missed = counted(mutants("reference")), Counter[str]()
    suite = [Case(each.op, each.request, each.checked_ruling()) for each in suite_cases()]
    stated: list[Asked] = [(case, (*settled_values(case.ruling), "offers")) for case in suite]
    for mutant, program in programs.items():
        for name, asked in (("runs", _runs(seed, cases)), ("the suite", stated)):
            if first_wrong(program, asked) == math.inf:
                missed[name] += 1
                print(f"    missed by {name}: {mutant.name}", flush=True)
    print(*(f"Shown by {name}: {len(programs) - missed[name]:,}" for name in ("runs", "the suite")), sep="\n")
    for mutant in (each for each in mutants("reference") if each.excuse()):
        _check_the_excuse(mutant, stated)


def _check_the_excuse(mutant: Mutant, asked: list[Asked]) -> None:
    if (program := mutant.program()) and first_wrong(
        program, asked, settles=mutant.source != "example"
    ) < math.inf:
        print(f"Listed as unshowable, but shown: {mutant.name}")


def main() -> None:
    cli = argparse.ArgumentParser(description=__doc__)
    cli.add_argument("--reference", action="store_true", help="mutate the reference, not the two parsers")
    cli.add_argument("--tuning", action="store_true", help="the half to work on, not the half to report")
    cli.add_argument(
        "--cases", type=int, default=500, help="with --reference, for each game and set of rules"
    )
    cli.add_argument("--seeds", type=int, default=3)
    arguments = cli.parse_args()
    gc.set_threshold(100_000)
    first = 1 if arguments.tuning else 301
    if arguments.reference:
        of_the_reference(first, arguments.cases)
    else:
        of_the_parsers(tuning=arguments.tuning, seeds=range(first, first + arguments.seeds))


if __name__ == "__main__":
    main()
