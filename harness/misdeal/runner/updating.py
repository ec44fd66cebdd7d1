"""`--update-baseline`: a run's findings become known, and its answers the record."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from misdeal.config.settings import Settings
from misdeal.errors import MisdealError
from misdeal.explaining import headline
from misdeal.gate.updating import Recording, updated
from misdeal.model.finding import Finding
from misdeal.runner.casebook import Casebook
from misdeal.runner.events import Concluded, Listener, Noted, Stopped
from misdeal.runner.known import KnownBugs
from misdeal.storage.baseline import MOST_RECORDED, Baseline, Entry, write_baseline

_LARGE_RECORD = 5000


class Updater:
    def __init__(self, old: Baseline, settings: Settings, emit: Listener) -> None:
        self._old, self._settings, self._emit = old, settings, emit
        self._recording = Recording()

    def record(self, answers: Recording) -> None:
        self._recording.extend(answers, self._old.record)

    def update(self, end: Concluded, casebook: Casebook, known: KnownBugs, problem: str | None) -> Concluded:
        """The run's `end` as it is once the baseline is written. A run with a `problem` writes none."""
        path = self._settings.baseline
        assert path is not None
        if problem:
            self._emit(Noted(f"{path} was not updated, as this run gave no full result."))
            return end
        traced = casebook.traced()
        for name, symptom in known.tracer.shared if known.tracer else ():
            traced.setdefault(name, set()).add(symptom)
        for outcome in casebook.shown_outcomes():
            # These are saved cases from now on, and the record must excuse them.
            self._recording.add(outcome)
        added = [_entry(finding) for finding in end.findings if not finding.known and _repeats(finding)]
        names = {entry.id: its for entry, outcome in known.unnamed() if (its := casebook.name_of(outcome))}
        new = updated(
            self._old,
            self._recording,
            fixed=end.fixed,
            added=added,
            traced=traced,
            names=names,
            seed=self._settings.seed,
        )
        try:
            write_baseline(path, new)
        except MisdealError as error:
            self._emit(Stopped(str(error)))
            return end
        for note in self._notes(path, new, f"{len(added)} added, {len(end.fixed)} removed"):
            self._emit(Noted(note))
        findings = [replace(each, known=each.known or _repeats(each)) for each in end.findings]
        return end._replace(findings=findings, fixed=())

    def _notes(self, path: Path, new: Baseline, changes: str) -> Iterator[str]:
        wrong = sum(bool(each.wrong) for each in new.record.values())
        recorded = f"{len(new.record):,} requests, {wrong:,} of them answered wrongly"
        yield f"{path}: {changes}. It records {recorded}."
        if left_out := self._recording.left_out:
            yield f"A run records at most {MOST_RECORDED:,} requests, so {left_out:,} were left out."
        if len(new.record) > _LARGE_RECORD:
            yield (
                f"That is {path.stat().st_size / 10**6:.0f} MB, and every run asks them all. For a smaller "
                'baseline, empty its "record" list and update it with --cases 2000.'
            )


def _repeats(finding: Finding) -> bool:
    """One that depends on chance or on the order of requests cannot be recognised next time."""
    return not (finding.flaky or finding.after)


def _entry(finding: Finding) -> Entry:
    extra = {"title": headline(finding), "topic": finding.topic}
    return Entry(
        id=finding.id,
        op=finding.op,
        request=finding.request,
        cause=finding.cause,
        misreading=finding.misreading,
        extra=extra,
    )
