"""Accepting a run's findings and answers into the baseline."""

from __future__ import annotations

from collections.abc import Mapping

from misdeal.causes import Cause
from misdeal.errors import MisdealError
from misdeal.explaining import headline
from misdeal.gate.updating import Recording, updated
from misdeal.results import Finding, Report
from misdeal.settings import Settings
from misdeal.storage.baseline import MOST_RECORDED, Baseline, Entry, write_baseline

_LARGE_RECORD = 5000


def update_baseline(
    report: Report, settings: Settings, old: Baseline, recording: Recording, traced: Mapping[str, set[str]]
) -> None:
    """The findings that it accepts become known in `report`."""
    path = settings.baseline
    assert path is not None
    if report.problem:
        report.notes.append(f"{path} was not updated, as this run gave no full result.")
        return
    # A flaky finding cannot be recognised next time, so it cannot be excused.
    accepted = [finding for finding in report.new_findings if not finding.flaky]
    added = [_entry(finding) for finding in accepted]
    new = updated(old, recording, fixed=report.fixed, added=added, traced=traced, seed=report.seed)
    try:
        write_baseline(path, new)
    except MisdealError as error:
        report.error = str(error)
        return

    wrong = sum(bool(each.wrong) for each in new.record.values())
    report.notes.append(
        f"{path}: {len(accepted)} added, {len(report.fixed)} removed. "
        f"It records {len(new.record):,} requests, {wrong:,} of them answered wrongly."
    )
    if recording.left_out:
        report.notes.append(
            f"A run records at most {MOST_RECORDED:,} requests, so {recording.left_out:,} were left out."
        )
    if len(new.record) > _LARGE_RECORD:
        report.notes.append(
            f"That is {path.stat().st_size / 10**6:.0f} MB, and every run asks them all. For a smaller "
            'baseline, empty its "record" list and update it with --cases 2000.'
        )
    report.fixed = []
    for finding in accepted:
        finding.known = True


def _entry(finding: Finding) -> Entry:
    return Entry(
        id=finding.id,
        op=finding.op,
        request=finding.request,
        cause=Cause(finding.symptom, frozenset(finding.traits)),
        extra={"title": headline(finding), "topic": finding.topic},
    )
