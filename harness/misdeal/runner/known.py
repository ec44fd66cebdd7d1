"""The wrong answers that the gate let pass, as findings that do not fail the run."""

from collections.abc import Mapping
from dataclasses import replace

from misdeal.checking.findings import finding_of
from misdeal.checking.predicting import gives_alone
from misdeal.model.finding import Diagnosis, Finding
from misdeal.model.judgement import Judgement
from misdeal.runner.tally import Example, Examples, Kind
from misdeal.storage.baseline import Baseline, Entry
from misdeal.triage import plain_key
from misdeal_oracles.misreadings import MISREADINGS
from misdeal_oracles.names import FAILURES, TOPICS, Topic


def known_findings(baseline: Baseline, asked: Mapping[bytes, Judgement], examples: Examples) -> list[Finding]:
    """One for each entry that still shows, and one for each topic that has no entry.

    `asked` has the entries' own cases, by `question_key`.
    """
    by_owner: dict[str, Example] = {}
    for kind, example in (each for each in examples.items() if each[0].result == "known"):
        key = plain_key(kind.symptom, example.judged.outcome.differences[0].topic)
        owner = next((entry.id for entry in baseline.entries if _owns(entry, kind, key)), key)
        by_owner[owner] = by_owner[owner].joined(example) if owner in by_owner else example
    findings = []
    for entry in baseline.entries:
        own, elsewhere = asked.get(entry.key), by_owner.pop(entry.id, None)
        if own and not own.faults and own.outcome.difference(entry.symptom, however_deep=True):
            finding = finding_of(own, entry.symptom, Diagnosis(_topic(entry)))
            count = elsewhere.seen if elsewhere else 1
            findings.append(replace(finding, id=entry.id, misreading=_name(entry, own), count=count))
        elif elsewhere:
            findings.append(replace(_as_seen(elsewhere, _name(entry, elsewhere.judged)), id=entry.id))
    return [*findings, *map(_as_seen, by_owner.values())]


def fixed_entries(baseline: Baseline, asked: Mapping[bytes, Judgement]) -> list[str]:
    return [
        entry.id for entry in baseline.entries if entry.key in asked and _is_fixed(entry, asked[entry.key])
    ]


def _is_fixed(entry: Entry, judged: Judgement) -> bool:
    """Whether the entry's bug is gone, and not merely hidden by a crash, a refusal or a missing field."""
    outcome = judged.outcome
    is_hidden = any(each.what in ("refused", *FAILURES) for each in outcome.differences)
    is_silent = outcome.skipped or judged.result == "silenced"
    return not (is_hidden or is_silent or outcome.difference(entry.symptom, however_deep=True))


def _owns(entry: Entry, kind: Kind, key: str) -> bool:
    if kind.misreading or entry.misreading:
        return entry.misreading == kind.misreading
    return entry.symptom == kind.symptom or plain_key(entry.symptom, _topic(entry)) == key


def _topic(entry: Entry) -> Topic:
    said = (entry.extra.get("topic"), entry.id.partition("-")[0], "format")
    return next(topic for each in said for topic in TOPICS if topic == each)


def _name(entry: Entry, judged: Judgement) -> str | None:
    name = entry.misreading
    return name if name and not entry.suspected and gives_alone(name, judged.outcome) else None


def _as_seen(example: Example, name: str | None = None) -> Finding:
    judged, seen = example
    difference = judged.outcome.differences[0]
    topic = MISREADINGS[name].rule.topic if name else difference.topic
    return replace(
        finding_of(judged, difference.symptom, Diagnosis(topic)), count=seen, shrunk=False, misreading=name
    )
