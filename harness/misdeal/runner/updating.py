"""`--update-baseline`: a run's findings become known, and its answers the record."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import filterfalse
from pathlib import Path

from misdeal.errors import MisdealError
from misdeal.explaining import headline
from misdeal.gate.named import misreadings_giving
from misdeal.gate.sufficiency import too_little
from misdeal.model.answer import Answer
from misdeal.model.finding import Finding
from misdeal.model.report import Report
from misdeal.runner.events import Event, Tallied
from misdeal.storage.baseline import MOST_RECORDED, Baseline, Entry, Recorded, read_baseline, write_baseline
from misdeal.text.files import locked, stamp_of
from misdeal_oracles.symptoms import Symptom

_LARGE_RECORD = 5000
_ACCEPTED = "Every wrong answer that the gate counts here is known from now on."
_NOT_ALL = (
    "A bug that depends on chance or on earlier requests is not accepted, as no record can recognise it."
)


class Updater:
    """Collects a run's answers from its events, and then writes the baseline."""

    def __init__(self, path: Path) -> None:
        self._path, self._stamp = path, stamp_of(path)
        self.old = read_baseline(path) if self._stamp else Baseline()
        self._lines: dict[bytes, tuple[Recorded, Answer | None]] = {}
        self._added = self._left_out = 0

    def hear(self, event: Event) -> None:
        if not isinstance(event, Tallied):
            return
        for key, line in event.tally.recording.items():
            is_new = key not in self._lines and key not in self.old.record
            # The last tally has the findings' own cases, which must be recorded.
            if is_new and len(self.old.record) + self._added >= MOST_RECORDED and not event.tally.is_last:
                self._left_out += 1
            else:
                self._lines[key], self._added = line, self._added + is_new

    def update(self, report: Report) -> Report:
        """The report as it is once the baseline is written. A run with no full result writes none."""
        if problem := report.error or too_little(report):
            note = f"{self._path} was not updated, as this run gave no full result."
            return replace(report, error=problem, notes=[*report.notes, note])
        try:
            with locked(self._path):
                # Another update may have finished since this one began.
                stamp = stamp_of(self._path)
                old = read_baseline(self._path) if stamp and stamp != self._stamp else self.old
                new = self._updated(old, report)
                write_baseline(self._path, new)
        except MisdealError as error:
            return replace(report, error=str(error))
        findings = [replace(each, known=not _varies(each)) for each in report.findings]
        notes = [
            *report.notes,
            *self._notes(old, new),
            _NOT_ALL if any(map(_varies, findings)) else _ACCEPTED,
        ]
        return replace(report, findings=findings, fixed=[], notes=notes)

    def _updated(self, old: Baseline, report: Report) -> Baseline:
        """The old baseline with this run's findings and answers. Requests that it did not ask stay."""
        kept = [entry for entry in old.entries if entry.id not in report.fixed]
        new = Baseline(entries=_with_findings(kept, report.findings))
        record = dict(old.record)
        for key, (line, wrong) in self._lines.items():
            is_by_rules = not any(Symptom.named(value).is_own_check for value in line.grade.wrong)
            names = wrong and is_by_rules and misreadings_giving(wrong, line.draft(), new.names, report.rules)
            record[key] = line._replace(misreadings=names) if names else line
        return replace(new, record=record, seed=report.seed, extra=old.extra)

    def _notes(self, old: Baseline, new: Baseline) -> Iterator[str]:
        before, after = ({entry.id for entry in each.entries} for each in (old, new))
        wrong = sum(bool(each.grade.wrong) for each in new.record.values())
        yield (
            f"{self._path}: {len(after - before)} added, {len(before - after)} removed. "
            f"It records {len(new.record):,} requests, {wrong:,} of them answered wrongly."
        )
        if new.has_unnamed_bugs:
            yield "Some fit no named misreading, so later runs ask the record and generate nothing."
        if self._left_out:
            yield f"A baseline holds at most {MOST_RECORDED:,} requests, so {self._left_out:,} were left out."
        if len(new.record) > _LARGE_RECORD:
            yield (
                f"That is {self._path.stat().st_size / 10**6:.0f} MB, and every run asks them all. For a "
                'smaller baseline, empty its "record" list and update it with --cases 2000.'
            )


def _with_findings(kept: Sequence[Entry], findings: Sequence[Finding]) -> tuple[Entry, ...]:
    """The entries, and one for each new finding. An old one keeps its id and what a team added."""
    entries = list(kept)
    for entry in map(_entry, filterfalse(_varies, findings)):
        same = (
            place
            for place, each in enumerate(entries)
            if (each.key, each.symptom) == (entry.key, entry.symptom)
            or each.id == entry.id
            or (each.misreading and each.misreading == entry.misreading)
        )
        if (place := next(same, None)) is None:
            entries.append(entry)
        elif entry.misreading not in (None, *(it.misreading for it in entries if it is not entries[place])):
            entries[place] = replace(
                entries[place],
                misreading=entry.misreading,
                suspected=entry.suspected,
                fits_as_well=entry.fits_as_well,
            )
    return tuple(entries)


def _varies(finding: Finding) -> bool:
    return bool(finding.flaky or finding.after)


def _entry(finding: Finding) -> Entry:
    return Entry(
        id=finding.id,
        op=finding.op,
        request=finding.request,
        symptom=finding.symptom,
        misreading=finding.misreading or finding.suspected,
        suspected=bool(finding.suspected),
        fits_as_well=tuple(finding.fits_as_well),
        extra={"title": headline(finding), "topic": finding.topic},
    )
