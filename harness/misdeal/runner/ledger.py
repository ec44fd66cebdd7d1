"""The running totals of a run, and the report that they make."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from misdeal.batches import Tally
from misdeal.checking.visibility import unseen_situations
from misdeal.errors import MisdealError, Outage, own_error
from misdeal.gate.sufficiency import ACCEPTS_NOTHING, shortfall
from misdeal.gate.updating import Recording
from misdeal.remarks import gate_remarks, skipped_share, untested_topics
from misdeal.results import Finding, Report
from misdeal.saved_cases import UNCHECKED
from misdeal.settings import Settings
from misdeal.storage.baseline import Baseline


def heading(command: str, settings: Settings, without: Collection[str]) -> Report:
    """What a report says before anything has been asked."""
    return Report(
        command=command,
        target=settings.target.flags() if settings.target else "",
        against=settings.against.as_old_build() if settings.against else "",
        exact=settings.exact,
        seed=settings.seed if command == "fuzz" else None,
        rules=settings.rules,
        without=sorted(without),
        shard="{}/{}".format(*settings.shard),
    )


class Ledger:
    def __init__(self, heading: Report, settings: Settings, baseline: Baseline) -> None:
        self._heading, self._settings, self._baseline = heading, settings, baseline
        self._began = time.monotonic()
        self.total = Tally()
        self.recording = Recording()
        self.saved: dict[str, str] = {}
        self.notes: list[str] = []
        self.error: str | None = None
        self._outage = False
        #: Whether the run is meant as a gate, and not to try a few chosen requests.
        self.is_gate = heading.command != "shrink"
        self.refuses_probes = False

    def add(self, tally: Tally) -> None:
        self.total.add_counts(tally)
        self.recording.extend(tally.recording, self._baseline.record)

    def note_saved(self, name: str, result: str) -> None:
        """Two folders may each have a case of this name."""
        if self.saved.get(name) != "failed":
            self.saved[name] = result

    def stopped_by(self, error: BaseException) -> None:
        if isinstance(error, MisdealError):
            self.error = str(error)
        else:
            self.error = own_error(error) if isinstance(error, Exception) else "interrupted"
        if isinstance(error, Outage):
            self._outage = True
            self.notes += [error.note] if error.note and error.note not in self.notes else []

    def report(self, findings: list[Finding]) -> Report:
        total, tested = self.total, self.total.tested
        saved = {name: "skipped" if result == UNCHECKED else result for name, result in self.saved.items()}
        replaying = self._heading.command == "replay"
        refusals_tested = "illegal" not in self._heading.without
        unseen = (
            unseen_situations(tested.compared, refusals_tested=refusals_tested) if tested.accepted else []
        )
        return replace(
            self._heading,
            cases=len(saved) if replaying else total.cases,
            skipped=list(saved.values()).count("skipped") if replaying else total.skipped,
            seconds=time.monotonic() - self._began,
            saved=saved,
            unchecked=[name for name, result in self.saved.items() if result == UNCHECKED],
            recorded=total.recorded,
            excused={str(excuse): count for excuse, count in sorted(total.excuses.items())},
            findings=findings,
            second_opinions=total.second_opinions if self._settings.target else total.cases - total.skipped,
            compared=sorted(tested.compared),
            coverage=Counter(
                {cell: count for cell, count in tested.coverage.items() if cell[0] not in unseen}
            ),
            unseen=unseen,
            notes=list(self.notes),
            error=self.error,
            outage=self._outage,
        )

    def final_report(self, findings: list[Finding]) -> Report:
        report, settings, tested = self.report(findings), self._settings, self.total.tested
        if settings.target is None:
            return report
        report.notes[:0] = [
            *untested_topics(report, tested),
            *skipped_share(tested),
            *gate_remarks(report, settings, self._baseline, self.total),
        ]
        # A run that stops at its first findings has had no chance to test everything.
        if report.error is None and not (report.new_findings and settings.max_findings):
            report.error = self._shortfall(report)
        return report

    def _shortfall(self, report: Report) -> str | None:
        settings, tested = self._settings, self.total.tested
        if self.is_gate:
            return shortfall(
                tested, settings.reply.fields if settings.target and settings.target.kind == "url" else {}
            )
        if self.refuses_probes and not tested.accepted and not report.new_findings:
            return ACCEPTS_NOTHING
        if report.unchecked and report.cases == report.skipped and not settings.in_process:
            return "tested nothing: the target does not give the fields that these cases are about"
        return None
