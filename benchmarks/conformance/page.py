"""Writes the conformance page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from conformance import machine, notation
from conformance.fault import Fault
from conformance.finding import Finding
from conformance.survey import CASES, Survey
from misdeal.targets.engines import ENGINES

_TOPICS = ("min_raise", "reopening", "order", "amounts", "side_pots", "showdown", "crash", "hang")
_EXAMPLE = ("Shrunk hand", "The rules", "The engine")

_INTRODUCTION = """\
# Conformance of real engines

What `misdeal fuzz` finds in poker engines written elsewhere. The bundled saved cases, which a run replays
first, include bugs of these very engines, so expect somewhat less on another. Each fault is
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

That runs `misdeal fuzz --engine NAME --seed {seed} --cases N` for each engine and rewrites this
page. A finding is put down to a fault by its misreading, or else by its symptom and the kind of hand, as set
out in `benchmarks/conformance/faults/`. Those descriptions are model-labelled, and the way that findings are
grouped was worked out with these engines in view. Times are of `fuzz` and the engine together, with one
worker on a shared machine: {machine}.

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
    rows = [
        [_title(each), len(each.found), *each.of_a_plain_run(), f"{each.runs[''].seconds:.0f} s"]
        for each in surveys
    ]
    header = [
        "Confirmed faults",
        "With a finding of their own",
        "Findings",
        "Names",
        "Wrong names",
        "Duplicates",
    ]
    yield "## What a plain run shows"
    yield notation.table(["Engine", *header, "CPU"], rows)
    yield (
        f"Each run is `misdeal fuzz --engine NAME` with {CASES:,} cases. Faults include the house-rule "
        "differences below, and three that such a run leaves out. A name is wrong if it does not describe "
        "the fault that its finding is put down to. A duplicate is any further finding for one fault."
    )
    yield notation.LEGEND


def _bugs(survey: Survey) -> Iterator[str]:
    yield f"## {_title(survey)}"
    named = ", ".join(f"`{name}` ({count:,})" for name, count in survey.named.items())
    yield f"Misreadings that the run named, with the wrong answers that each explains: {named or 'none'}."
    rows = [[fault.summary, fault.rule, *_example(survey.found[fault][0])] for fault in _found_bugs(survey)]
    yield notation.table(["Bug", "Rule", *_EXAMPLE], rows)
    if missed := [fault for fault, findings in survey.found.items() if not findings]:
        yield "Confirmed by direct calls, but with no finding of their own in these runs:"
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
    return notation.table(["Engine", "With", "Cases", "Skipped", "Findings", "Seconds of CPU"], rows)
