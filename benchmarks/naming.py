"""How faults become findings, alone and in crowds. Run `python benchmarks/naming.py`."""

from __future__ import annotations

import argparse
import random
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import patched
import withheld
import zoo
from faults import faults_for
from hiding import requests_of
from misdeal.config.settings import Settings, TargetSpec
from misdeal.model.finding import Finding
from misdeal.runner import commands
from misdeal_oracles.comparing import differences, every_difference
from misdeal_strategies import Case
from mutating import Parser

CASES = 2000


class Subject(NamedTuple):
    name: str
    status_only: bool

    def parser(self, faults: Sequence[str]) -> Parser:
        if self.name == "zoo":
            return zoo.parser(faults, status_only=self.status_only)
        whole = patched.PARSERS.get(self.name, withheld).parser(faults)
        return (lambda op, request: {"status": whole(op, request)["status"]}) if self.status_only else whole

    def crowds(self, size: int, chance: random.Random) -> Iterator[list[str]]:
        """The zoo's singles and pairs are of common faults, which are those with no narrow trigger."""
        if source := patched.PARSERS.get(self.name):
            every = list(source.patches)
        elif self.name == "zoo":
            every = [name for name in faults_for(self.status_only) if size > 2 or not zoo.FAULTS[name].narrow]
        else:
            every = withheld.FAULTS
        if size == 1:
            yield from ([name] for name in chance.sample(every, len(every)))
        while size > 1:
            if (crowd := chance.sample(every, size)) and (not source or source.go_together(crowd)):
                yield crowd


SUBJECTS = {
    name + "-status" * status_only: Subject(name, status_only)
    for name in ("zoo", *patched.PARSERS, "withheld")
    for status_only in (False, True)
}


class Result(NamedTuple):
    faults: Sequence[str]
    showing: list[str]
    """Those that show by themselves on some request, whatever the others do."""
    own: list[str]
    """Those with a finding that no other needs."""
    findings: list[str]
    named: int
    seconds: float


def _said(parser: Parser, case: Case) -> dict[str, Any]:
    try:
        return {**parser(case.op, case.request), "reason": None}
    except Exception:
        return {"status": "crash"}


def _shows_alone(alone: Parser, others: Parser, together: Parser, case: Case) -> bool:
    is_wrong = differences(case.ruling, said := _said(alone, case))
    return bool(is_wrong) and said == _said(together, case) != _said(others, case)


def _is_about(finding: Finding, alone: Parser) -> bool:
    said = _said(alone, case := finding.case())
    found = {each.symptom for each in every_difference(case.ruling, said)}
    return finding.symptom in found or finding.symptom.what == said["status"] == "crash"


def _matched(about: dict[str, list[int]]) -> list[str]:
    """As many faults as can each be given a different finding."""
    owners: dict[int, str] = {}

    def gets_one(fault: str, tried: set[int]) -> bool:
        for place in (place for place in about[fault] if place not in tried):
            tried.add(place)
            if place not in owners or gets_one(owners[place], tried):
                owners[place] = fault
                return True
        return False

    return [fault for fault in about if gets_one(fault, set())]


def trial(subject: Subject, seed: int, faults: Sequence[str]) -> Result:
    together, cases = subject.parser(faults), requests_of(subject.status_only, seed).cases
    target, began = TargetSpec(kind="py", value="parser", function=together), time.process_time()
    with (
        tempfile.TemporaryDirectory() as empty,
        withheld.unknown(faults if subject.name == "withheld" else ()),
    ):
        settings = Settings(target=target, seed=seed, cases=CASES, corpus=Path(empty))
        found = commands.fuzz(settings, saves=False).findings
    seconds, about = time.process_time() - began, {}
    for fault in faults:
        alone, others = subject.parser([fault]), subject.parser([each for each in faults if each != fault])
        if any(_shows_alone(alone, others, together, case) for case, _ in cases):
            about[fault] = [place for place, each in enumerate(found) if _is_about(each, alone)]
    shown = [each.misreading or f"{each.symptom}{each.traits}" for each in found]
    return Result(
        faults, [*about], _matched(about), shown, sum(bool(each.misreading) for each in found), seconds
    )


def _tell(size: int, results: list[Result], clean: float, each: bool) -> None:
    whole = [one for one in results if len(one.showing) == size]
    exact = [one for one in whole if len(one.findings) == len(one.own) == size]
    own, showing = sum(len(one.own) for one in results), sum(len(one.showing) for one in results)
    findings = sum(len(one.findings) for one in results)
    print(
        f"  {size} at once, {len(results)} trials: {own} of {showing} that can show have their own finding; "
        f"{findings} findings, {sum(one.named for one in results)} named; "
        + (f"exactly {size} in {len(exact)} of {len(whole)}; " if size < 3 else "")
        + f"{sum(one.seconds for one in results) / len(results) / clean:.1f} times the warm CPU",
        flush=True,
    )
    for one in results if each else ():
        if not len(one.showing) == len(one.own) == len(one.findings):
            missed = sorted(set(one.showing) - set(one.own))
            print(f"      {' + '.join(one.faults)}\n        missed {missed}; got {', '.join(one.findings)}")


def main() -> None:
    cli = argparse.ArgumentParser(description=__doc__)
    cli.add_argument("--seed", type=int, default=202)
    cli.add_argument("--subjects", nargs="+", choices=SUBJECTS, default=list(SUBJECTS))
    cli.add_argument("--trials", type=int, nargs=4, default=(30, 30, 8, 3), help="with 1, 2, 6 and 12 faults")
    cli.add_argument("--processes", type=int)
    cli.add_argument("--each", action="store_true", help="name each trial that went the wrong way")
    arguments = cli.parse_args()
    for name in arguments.subjects:
        subject, chance = SUBJECTS[name], random.Random(arguments.seed)
        run = partial(trial, subject, arguments.seed)
        # The first run chooses the opening cases and imports pokerkit, which later ones are spared.
        clean = [run([]).seconds for _ in range(2)]
        print(f"{name}: a correct parser takes {clean[0]:.1f} s of CPU, and {clean[1]:.1f} s when warm")
        with ProcessPoolExecutor(arguments.processes) as pool:
            for size, trials in zip((1, 2, 6, 12), arguments.trials, strict=True):
                crowds = [
                    crowd for _, crowd in zip(range(trials), subject.crowds(size, chance), strict=False)
                ]
                if crowds:
                    _tell(size, list(pool.map(run, crowds)), clean[1], arguments.each)


if __name__ == "__main__":
    main()
