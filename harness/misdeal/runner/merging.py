"""One report from the reports of several shards."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from misdeal.checking.predicting import effect_of
from misdeal.errors import MisdealError
from misdeal.gate.judging import with_changes_judged
from misdeal.gate.sufficiency import concluded, shortfall
from misdeal.model.answer import Answer
from misdeal.model.counts import Coverage
from misdeal.model.finding import Finding
from misdeal.model.judgement import RESULTS
from misdeal.model.outcome import Outcome
from misdeal.model.report import Report, SavedResult
from misdeal.runner.corpus_writer import CorpusWriter, Origin, Written
from misdeal.shrinking.order import size_of
from misdeal.triage import plain_key
from misdeal_oracles.comparing import differences

_ADDED_UP = ("count", "lookalikes", "right_answers", "exceptions", "wrong_answers", "saved_cases")
_ALIKE_IN = {
    "command": "commands",
    "target": "targets",
    "seed": "seeds",
    "rules": "rules",
    "games": "games",
    "without": "--without",
    "limits": "limits",
    "against": "--against",
    "exact": "--exact",
}


def merge(
    every: Sequence[Report],
    writer: CorpusWriter | None = None,
    *,
    notes: Iterable[str] = (),
    of_all: bool = True,
) -> Report:
    """The shards' reports as one, judged afresh. With a `writer`, the findings are saved.

    Unless it is `of_all` the shards, one may be missing.
    """
    # A run that failed before it knew its settings can be compared with nothing.
    reports = [each for each in every if _did_start(each)] or list(every[:1])
    first = reports[0]
    _refuse_strangers(reports)
    if of_all:
        problems = [f"a shard did not start: {each.error}" for each in every if not _did_start(each)]
        problems += _missing_shards(reports)
        problems += [f"shard {each.shard}: {each.error}" for each in reports if _has_own_error(each)]
    else:
        problems = [each.error for each in every if each.error and _has_own_error(each)]
    results: dict[str, int] = {
        result: sum(each.gate.get(result, 0) for each in reports) for result in RESULTS
    }
    of_shards = (finding for each in reports for finding in each.findings)
    findings = distinct(with_changes_judged(of_shards, results, first.exact))
    disputes = distinct(finding for each in reports for finding in each.disputes)
    origin = Origin(first.command, first.seed, first.target)
    kept = writer.write(origin, findings, disputes) if writer else Written(findings, disputes)
    saved: dict[str, SavedResult] = {}
    for each in reports:
        saved |= {id: result for id, result in each.saved.items() if saved.get(id) != "failed"}
    # Whatever is not given here is alike in all the shards.
    whole = replace(
        first,
        shard="1/1",
        setup={},
        cases=sum(each.cases for each in reports),
        skipped=sum(each.skipped for each in reports),
        seconds=max(each.seconds for each in reports),
        saved=saved,
        saved_skipped={
            id: why for each in reports for id, why in each.saved_skipped.items() if saved[id] == "skipped"
        },
        findings=kept.findings,
        disputes=kept.disputes,
        departures=distinct(finding for each in reports for finding in each.departures),
        fixed=list(dict.fromkeys(id for each in reports for id in each.fixed)),
        second_opinions=sum(each.second_opinions for each in reports),
        compared=sorted({name for each in reports for name in each.compared}),
        coverage=Coverage(sum((each.coverage for each in reports), Counter())),
        notes=[*dict.fromkeys(note for each in reports for note in each.notes), *notes],
        error=kept.error or next(iter(problems), None),
        outage=any(each.outage for each in reports),
        started=min(each.started for each in reports),
        skip_reasons=_summed(each.skip_reasons for each in reports),
        requests=_summed(each.requests for each in reports),
        max_requests=sum(each.max_requests or 0 for each in reports) or None,
        recorded=sum(each.recorded for each in reports),
        excused=_summed(each.excused for each in reports),
        unchecked=list(
            dict.fromkeys(id for each in reports for id in each.unchecked if saved.get(id) == "skipped")
        ),
        unseen=[name for name in first.unseen if all(name in each.unseen for each in reports)],
        gate=results,
        answers=sum(each.answers for each in reports),
        cut_short=any(each.cut_short for each in reports),
        answered=sorted({name for each in reports for name in each.answered}),
        unanswered=_added(each.unanswered for each in reports),
        sent=_added(each.sent for each in reports),
    )
    return concluded(whole)


def _summed(counts: Iterable[Mapping[Any, int]]) -> dict[str, int]:
    return dict(sum(map(Counter, counts), Counter[str]()))


def _added(tables: Iterable[dict[str, dict[str, int]]]) -> dict[str, dict[str, int]]:
    total: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for key, counts in (row for table in tables for row in table.items()):
        total[key].update(counts)
    return {key: dict(counts) for key, counts in total.items()}


def _did_start(shard: Report) -> bool:
    return bool(not shard.error or shard.target or shard.cases or shard.seed is not None)


def _has_own_error(shard: Report) -> bool:
    """Whether it has an error other than having tested too little, which the whole may make up for."""
    return shard.error not in (None, shortfall(shard))


def _refuse_strangers(reports: Sequence[Report]) -> None:
    """Raises unless each report is a different shard of one and the same run."""
    first = reports[0]
    for other in reports:
        pairs = [(plural, getattr(first, name), getattr(other, name)) for name, plural in _ALIKE_IN.items()]
        pairs += [(plural, one, other.setup.get(plural, one)) for plural, one in first.setup.items()]
        for plural, one, two in pairs:
            if one != two:
                raise MisdealError(
                    f"these reports have different {plural} ({one!r} and {two!r}), so they are not shards of "
                    "one run: give each shard the same flags and the same --seed"
                )
    if len({each.shard.partition("/")[2] for each in reports}) > 1:
        raise MisdealError(
            "these reports are shards of different totals: give each the same N in --shard I/N"
        )
    if len({each.shard for each in reports}) < len(reports):
        raise MisdealError("two of these reports are the same shard of the same run")


def _missing_shards(reports: Sequence[Report]) -> list[str]:
    """An error that lists the shards without a report, if there are any."""
    given = {each.shard for each in reports}
    totals = {
        int(total) for shard in given if (total := shard.partition("/")[2]).isdecimal() and len(total) < 7
    }
    every = (f"{place}/{total}" for total in sorted(totals) for place in range(1, total + 1))
    missing = [shard for shard in every if shard not in given]
    return [f"no report for shard {', '.join(missing[:8])}"] if missing else []


def distinct(findings: Iterable[Finding]) -> list[Finding]:
    """One finding for each mistake: the plainest. A shard may have seen too little to name it."""
    kept: list[Finding] = []
    for finding in sorted(findings, key=lambda each: (not each.misreading, size_of(each.case()), each.id)):
        for place, other in enumerate(kept):
            is_same = other.id == finding.id or _is_same_mistake(other, finding)
            if is_same and _standing(other) == _standing(finding):
                sums = {name: getattr(other, name) + getattr(finding, name) for name in _ADDED_UP}
                sums["other_topics"] = _summed([other.other_topics, finding.other_topics])
                kept[place] = replace(other, **sums)
                break
        else:
            kept.append(finding)
    new = {finding.id for finding in kept if not finding.known}
    kept = [finding for finding in kept if not (finding.known and finding.id in new)]
    return sorted(kept, key=lambda finding: finding.urgency)


def _standing(finding: Finding) -> tuple[bool, bool, bool]:
    """What two findings must share to be merged, so that an old bug never stands for a regression."""
    return finding.known, finding.result == "changed", finding.flaky


def _is_same_mistake(kept: Finding, other: Finding) -> bool:
    if name := kept.misreading or kept.suspected:
        case = other.case()
        seen = Outcome(case, Answer.of(other.actual), differences(case.ruling, other.actual))
        if other.misreading:
            return other.misreading == name
        return other.suspected == name or other.symptom.what in effect_of(frozenset([name]), seen).explains
    keys = {each.misreading or plain_key(each.symptom, each.topic) for each in (kept, other)}
    if keys == {kept.topic} and kept.shrunk and other.shrunk and not kept.after:
        return kept.symptom == other.symptom and (
            set(kept.traits) <= set(other.traits) or set(other.traits) <= set(kept.traits)
        )
    return len(keys) == 1
