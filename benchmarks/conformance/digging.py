"""Bugs that no misreading explains share one finding for each topic. This takes them apart."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path

from conformance import notation
from conformance.fault import Fault, attribute
from conformance.finding import Finding
from conformance.fuzzing import TIMEOUT, shrink
from misdeal.checking.examiner import open_examiner
from misdeal.config.settings import Settings, TargetSpec
from misdeal.runner import commands
from misdeal.runner.batches import BATCH_SIZE
from misdeal.runner.survey import survey
from misdeal.targets.engines import ENGINES

_TRIES = 8


def behind_the_findings(
    engine: str, found: Mapping[Fault, Sequence[Finding]], seed: int, cases: int, scratch: Path
) -> Iterator[Finding]:
    """Shrinks those of the run's wrong answers that look like a fault with no finding, until it has one."""
    scratch.mkdir()
    tries, request = Counter[Fault](), scratch / "request.json"

    def is_sought(fault: Fault) -> bool:
        return not found[fault] and tries[fault] < _TRIES

    if engine not in ENGINES or not any(map(is_sought, found)):
        return
    for wrong in _wrong_answers(engine, seed, cases):
        if (fault := attribute(wrong, found)) and is_sought(fault):
            tries[fault] += 1
            request.write_text(json.dumps({"op": wrong.op, "request": wrong.request}))
            for shrunk in shrink(["--engine", engine], request, scratch):
                if (shown := attribute(shrunk, found)) and not found[shown]:
                    yield shrunk
        if not any(map(is_sought, found)):
            return


def _wrong_answers(engine: str, seed: int, cases: int) -> Iterator[Finding]:
    """The run's own, asked again. The shortest of each batch come first."""
    target, without = TargetSpec(kind="engine", value=engine), ENGINES[engine].without
    settings = Settings(target=target, seed=seed, cases=cases, timeout=TIMEOUT, without=without)
    with closing((examiner := open_examiner(settings)).target):
        batches = commands.generated(settings, survey(examiner, settings).mix)
        for number in range(cases // BATCH_SIZE):
            outcomes = examiner.examine_all(case for case, _ in batches.batch(number))
            wrong = [
                Finding(differences[0].topic, case.op, case.request, answer.verdict)
                for case, answer, differences in outcomes
                if differences
            ]
            yield from sorted((each for each in wrong if each.hands), key=notation.size)
