"""One report from the reports of several shards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from misdeal.causes import Cause
from misdeal.errors import MisdealError
from misdeal.results import Finding, Report
from misdeal.shrinking.search import size_of
from misdeal_strategies.hands import ruled
from misdeal_strategies.writing import Draft


def merge(reports: Sequence[Report]) -> Report:
    first = reports[0]
    if any((each.command, each.rules) != (first.command, first.rules) for each in reports):
        raise MisdealError("these reports come from different commands or rules, so they cannot be merged")
    if len({(each.seed, each.shard) for each in reports}) < len(reports):
        raise MisdealError("two of these reports are the same shard of the same run")
    problems = [f"shard {each.shard}: {each.problem}" for each in reports if each.problem]
    saved: dict[str, str] = {}
    for each in reports:
        saved |= {id: result for id, result in each.saved.items() if saved.get(id) != "failed"}
    return Report(
        command=first.command,
        target=first.target,
        seed=first.seed if all(each.seed == first.seed for each in reports) else None,
        rules=first.rules,
        without=first.without,
        cases=sum(each.cases for each in reports),
        skipped=sum(each.skipped for each in reports),
        seconds=max(each.seconds for each in reports),
        saved=saved,
        findings=distinct(finding for each in reports for finding in each.findings),
        disputes=distinct(finding for each in reports for finding in each.disputes),
        departures=distinct(finding for each in reports for finding in each.departures),
        fixed=[id for id in first.fixed if all(id in each.fixed for each in reports)],
        second_opinions=sum(each.second_opinions for each in reports),
        compared=sorted({name for each in reports for name in each.compared}),
        coverage=sum((each.coverage for each in reports), Counter()),
        notes=list(dict.fromkeys(note for each in reports for note in each.notes)),
        error=next(iter([*_missing_shards(reports), *problems]), None),
    )


def _missing_shards(reports: Sequence[Report]) -> list[str]:
    """A shard that never reported must not let the whole pass."""
    given = {each.shard for each in reports}
    totals = {
        int(total) for shard in given if (total := shard.partition("/")[2]).isdecimal() and len(total) < 7
    }
    every = (f"{place}/{total}" for total in sorted(totals) for place in range(1, total + 1))
    missing = [shard for shard in every if shard not in given]
    return [f"no report for shard {', '.join(missing[:8])}"] if missing else []


def distinct(findings: Iterable[Finding]) -> list[Finding]:
    """One finding for each cause: the plainest."""
    ruled_on = [(finding, ruled(Draft(finding.op, finding.request), finding.rules)) for finding in findings]
    kept: list[tuple[Finding, Cause]] = []
    for finding, _ in sorted(ruled_on, key=lambda pair: (size_of(pair[1]), pair[0].id)):
        cause = Cause(finding.symptom, frozenset(finding.traits))
        for other, other_cause in kept:
            alike = (other.topic, other.known, other.flaky) == (finding.topic, finding.known, finding.flaky)
            if other.id == finding.id or (alike and (other_cause.covers(cause) or cause.covers(other_cause))):
                other.count += finding.count
                break
        else:
            kept.append((replace(finding), cause))
    return [finding for finding, _ in kept]
