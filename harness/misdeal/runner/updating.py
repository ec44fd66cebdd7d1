"""`--update-baseline`: a run's findings become known, and its answers the record."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from misdeal.errors import MisdealError
from misdeal.explaining import headline
from misdeal.gate.updating import Recording, updated
from misdeal.model.finding import Finding
from misdeal.runner.events import Concluded, Listener, Noted, Stopped
from misdeal.storage.baseline import MOST_RECORDED, Baseline, Entry, write_baseline
from misdeal_oracles.symptoms import Symptom

_LARGE_RECORD = 5000


def update_baseline(
    path: Path,
    old: Baseline,
    end: Concluded,
    *,
    recording: Recording,
    traced: Mapping[str, set[Symptom]],
    seed: int | None,
    emit: Listener,
) -> Concluded:
    """The run's `end` as it is once the baseline is written."""
    # A flaky finding cannot be recognised next time, so it cannot be excused.
    added = [_entry(finding) for finding in end.findings if not (finding.known or finding.flaky)]
    new = updated(old, recording, fixed=end.fixed, added=added, traced=traced, seed=seed)
    try:
        write_baseline(path, new)
    except MisdealError as error:
        emit(Stopped(str(error)))
        return end

    wrong = sum(bool(each.wrong) for each in new.record.values())
    notes = [
        f"{path}: {len(added)} added, {len(end.fixed)} removed. "
        f"It records {len(new.record):,} requests, {wrong:,} of them answered wrongly."
    ]
    if recording.left_out:
        notes.append(
            f"A run records at most {MOST_RECORDED:,} requests, so {recording.left_out:,} were left out."
        )
    if len(new.record) > _LARGE_RECORD:
        notes.append(
            f"That is {path.stat().st_size / 10**6:.0f} MB, and every run asks them all. For a smaller "
            'baseline, empty its "record" list and update it with --cases 2000.'
        )
    for note in notes:
        emit(Noted(note))
    findings = [replace(each, known=each.known or not each.flaky) for each in end.findings]
    return end._replace(findings=findings, fixed=())


def _entry(finding: Finding) -> Entry:
    extra = {"title": headline(finding), "topic": finding.topic}
    return Entry(id=finding.id, op=finding.op, request=finding.request, cause=finding.cause, extra=extra)
