"""Bugs that no misreading explains share one finding for each topic. This takes them apart."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from conformance.fault import Fault, attribute
from conformance.finding import Finding
from conformance.fuzzing import TIMEOUT, saved
from misdeal.checking.examiner import Examiner, open_examiner
from misdeal.config.settings import Settings, TargetSpec
from misdeal.model.outcome import Outcome
from misdeal.runner import commands
from misdeal.runner.plan import BATCH_SIZE
from misdeal.runner.survey import survey
from misdeal.shrinking.reducer import shrink
from misdeal.shrinking.search import Terms
from misdeal.targets.engines import ENGINES
from misdeal_strategies import Case

_CALLS = 1000


def behind_the_findings(
    engine: str, found: Mapping[Fault, Sequence[Finding]], seed: int, cases: int, scratch: Path
) -> dict[Fault, Sequence[Finding]]:
    """For each fault with no finding, one of the run's wrong answers that shows it, shrunk."""
    sought = {fault for fault, findings in found.items() if not findings}
    more: dict[Fault, Sequence[Finding]] = {}
    if engine not in ENGINES or not sought:
        return more
    scratch.mkdir()
    target, without = TargetSpec(kind="engine", value=engine), ENGINES[engine].without
    settings = Settings(target=target, seed=seed, cases=cases, timeout=TIMEOUT, without=without)
    with closing((examiner := open_examiner(settings)).target):
        for wrong in _wrong_answers(examiner, settings, cases):
            if (fault := _fault_of(wrong, found)) and fault in sought:
                terms = Terms(scope=examiner.scope, calls=_CALLS, may_become_legal=wrong.answer.failed)
                op, request, _ = shrink(wrong.case, partial(_shows, examiner, wrong, found), terms).case
                (file := scratch / "request.json").write_text(json.dumps({"op": op, "request": request}))
                more[fault] = saved(["--engine", engine], file, scratch)[:1]
                sought.remove(fault)
            if not sought:
                break
    return more


def _wrong_answers(examiner: Examiner, settings: Settings, cases: int) -> Iterator[Outcome]:
    """The run's own, asked again. The shortest of each batch come first."""
    batches = commands.generated(settings, survey(examiner, settings).mix)
    for number in range(cases // BATCH_SIZE):
        outcomes = examiner.examine_all(case for case, _ in batches.batch(number))
        wrong = (each for each in outcomes if each.differences)
        yield from sorted(wrong, key=lambda each: len(str(each.case.request)))


def _fault_of(outcome: Outcome, faults: Collection[Fault]) -> Fault | None:
    case, answer, differences = outcome
    return attribute(Finding(differences[0].topic, case.op, case.request, answer.verdict), faults)


def _shows(examiner: Examiner, like: Outcome, faults: Collection[Fault], case: Case) -> bool:
    """The same fault, so that shrinking does not slide into a commoner one."""
    symptom = like.differences[0].symptom
    outcome = examiner.examine(case, symptom)
    return bool(outcome.difference(symptom)) and _fault_of(outcome, faults) is _fault_of(like, faults)
