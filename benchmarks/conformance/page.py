"""Writes the conformance page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from conformance import machine, notation
from conformance.fault import Fault
from conformance.finding import Finding
from conformance.survey import Survey
from misdeal.targets.engines import ENGINES

_TOPICS = ("min_raise", "reopening", "order", "amounts", "side_pots", "showdown", "crash", "hang")
_EXAMPLE = ("Shrunk hand", "The rules", "The engine")

_INTRODUCTION = """\
# Conformance of real engines

What `misdeal fuzz` finds in poker engines written elsewhere, with no saved case replayed. Each fault is
also confirmed by a test that calls the engine directly, without misdeal's adapter.
Rule numbers are those of [the rules](rules.md). This page is generated: see [Repeating the
runs](#repeating-the-runs)."""

_ADAPTERS = """\
## What is put to each engine

An adapter only translates. It gives the fields that its engine knows, and `unsupported` for what the
engine cannot express; `--engine NAME` leaves those features out of a run. No engine reads a request's
JSON, so none is tested on its format or on the open matters. The four adapters below read requests under
the default house rules.

{table}

open-spiel takes a short blind as a parameter and then dies. Its adapter passes one on all the same, so a
second, small run starts it with `--cmd` and leaves short blinds in. It lists every legal raise chip by chip,
which is why large stacks are left out. Whatever pokerkit does with a post passes until that open matter is
pinned, so it is run a second time with `--rule posts=accept`."""

_REPEATING = """\
## Repeating the runs

```text
pip install -e '.[texasholdem,pypokerengine,open-spiel]'
npm install --no-save --no-package-lock poker-ts@{poker_ts}
PYTHONPATH=benchmarks python -m conformance --seed {seed}
```

That runs `misdeal fuzz --engine NAME --no-replay --seed {seed} --cases N` for each engine and rewrites this
page. With `--save` it also puts one finding for each fault of the four adapters in `corpus/regressions/`.
A finding is put down to a fault by its misreading, or else by its symptom and the kind of hand, as set out in
`benchmarks/conformance/faults/`. Bugs that a run leaves unnamed share one finding for each topic, so more of
that run's wrong answers are shrunk to tell them apart. Times are of `fuzz` alone, with
one worker on a shared machine: {machine}.

{table}"""


def render(surveys: Sequence[Survey], seed: int) -> str:
    sections = [
        _INTRODUCTION,
        *_overview(surveys),
        *(block for survey in surveys for block in _bugs(survey)),
        *_house_rules(surveys),
        *_unattributed(surveys),
        _ADAPTERS.format(table=_features()),
        _REPEATING.format(
            seed=seed, poker_ts=ENGINES["poker-ts"].release, machine=machine.describe(), table=_runs(surveys)
        ),
    ]
    return "\n\n".join(sections) + "\n"


def _title(survey: Survey) -> str:
    return f"{survey.engine} {survey.version}"


def _found_bugs(survey: Survey) -> list[Fault]:
    bugs = [fault for fault, findings in survey.found.items() if findings and not fault.house_rule]
    return sorted(bugs, key=lambda fault: _TOPICS.index(fault.topic))


def _example(finding: Finding) -> tuple[str, ...]:
    return notation.hand(finding), *notation.outcome(finding)


def _overview(surveys: Sequence[Survey]) -> Iterator[str]:
    rows = []
    for survey in surveys:
        topics = [fault.topic for fault in _found_bugs(survey)]
        choices = sum(bool(fault.house_rule and findings) for fault, findings in survey.found.items())
        rows.append([_title(survey), *(topics.count(topic) or "" for topic in _TOPICS), len(topics), choices])
    yield "## Bugs by topic"
    yield notation.table(["Engine", *(f"`{topic}`" for topic in _TOPICS), "Bugs", "House rules"], rows)
    total = sum(len(_found_bugs(survey)) for survey in surveys)
    yield f"These runs found {total} bugs. An empty cell means that none was found, not that there is none."
    yield notation.LEGEND


def _bugs(survey: Survey) -> Iterator[str]:
    yield f"## {_title(survey)}"
    named = ", ".join(f"`{name}` ({count:,})" for name, count in survey.named.items())
    yield f"Misreadings that the run named, with the wrong answers that each explains: {named or 'none'}."
    rows = [[fault.summary, fault.rule, *_example(survey.found[fault][0])] for fault in _found_bugs(survey)]
    yield notation.table(["Bug", "Rule", *_EXAMPLE], rows)
    if missed := [fault for fault, findings in survey.found.items() if not findings]:
        yield "Confirmed by direct calls, but not among this run's findings:"
        yield "\n".join(f"- {fault.summary} (rule {fault.rule})" for fault in missed)


def _house_rules(surveys: Sequence[Survey]) -> Iterator[str]:
    rows = [
        [survey.engine, fault.summary, fault.rule, fault.house_rule, *_example(findings[0])]
        for survey in surveys
        for fault, findings in survey.found.items()
        if fault.house_rule and findings
    ]
    yield "## House-rule differences"
    yield "These differ from the default rules, but are choices that a table can make. They are not bugs."
    yield notation.table(["Engine", "Difference", "Rule", "To accept it", *_EXAMPLE], rows)


def _unattributed(surveys: Sequence[Survey]) -> Iterator[str]:
    rows = [
        [survey.engine, f"`{finding.topic}`", *_example(finding)]
        for survey in surveys
        for finding in survey.unattributed
    ]
    yield "## Unattributed findings"
    if rows:
        yield "No confirmed fault accounts for these. Each may be the engine's fault or its adapter's."
        yield notation.table(["Engine", "Topic", *_EXAMPLE], rows)
    else:
        yield "None: every finding of these runs is put down to a confirmed fault."


def _features() -> str:
    rows = [
        [f"`{name}`", ", ".join(f"`{feature}`" for feature in sorted(engine.without - {"format", "open"}))]
        for name, engine in ENGINES.items()
    ]
    return notation.table(["`--engine`", "Also left out"], rows)


def _runs(surveys: Sequence[Survey]) -> str:
    rows = [
        [_title(survey), label, f"{run.cases:,}", f"{run.skipped:,}", len(run.findings), f"{run.seconds:.0f}"]
        for survey in surveys
        for label, run in survey.runs.items()
    ]
    return notation.table(["Engine", "With", "Cases", "Skipped", "Findings", "Seconds"], rows)
