"""Keeping a run's findings on disk from the moment that they are found."""

from __future__ import annotations

import shlex
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from misdeal import corpus
from misdeal.cases import SavedCase
from misdeal.errors import MisdealError
from misdeal.explaining import headline
from misdeal.results import Finding, Report
from misdeal.settings import Settings


class Keeper:
    """Makes the corpus hold a report's findings, again and again as the report changes.

    A file that it wrote for an earlier form of a finding goes, once the later form is safe. It never
    touches a file that it did not write.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._written: set[Path] = set()
        self._files: dict[tuple[Any, ...], Path] = {}

    def keep(self, report: Report) -> None:
        """Also notes each finding's file and replay command. Known findings are in the baseline instead."""
        # With no target, a finding is a dispute between the oracles.
        blamed, disputed = (report.new_findings, []) if report.target else ([], report.new_findings)
        unsaved = [
            (each, corpus.REGRESSIONS) for each in blamed if not (report.command == "replay" and each.file)
        ]
        unsaved += [(each, corpus.DISPUTES) for each in (*disputed, *report.disputes)]
        forms = [(each.id, each.symptom, each.shrunk, *each.traits, folder) for each, folder in unsaved]
        self._files = {form: self._files[form] for form in forms if form in self._files}
        for form, (finding, folder) in zip(forms, unsaved, strict=True):
            if form not in self._files:
                self._files[form] = self._save(finding, report, folder)
            finding.file = str(self._files[form])
            if folder == corpus.DISPUTES:
                finding.replay = f"misdeal check {shlex.quote(finding.file)}"
            else:
                finding.replay = finding.replay or self._settings.replay_command(self._files[form].stem)
        self.remove_all_but(self._files.values())

    def keep_at_the_end(self, report: Report) -> None:
        """As `keep`. A failure goes into the report, which is then all that is left of the findings."""
        try:
            self.keep(report)
        except MisdealError as error:
            report.error = str(error)

    def remove_all_but(self, kept: Iterable[Path]) -> None:
        for path in self._written.difference(kept):
            with suppress(OSError):
                path.unlink()
            self._written.remove(path)

    def _save(self, finding: Finding, report: Report, folder: str) -> Path:
        found = {
            "target": report.target if folder == corpus.REGRESSIONS else "--engine pokerkit",
            "symptom": finding.symptom,
            "traits": finding.traits,
            "actual": finding.actual,
        }
        case = SavedCase(
            title=headline(finding),
            topic=finding.topic,
            source=f"misdeal {report.command}" + ("" if report.seed is None else f", seed {report.seed}"),
            op=finding.op,
            request=finding.request,
            expected=finding.expected,
            rules=finding.rules,
            extra={"found": found if finding.shrunk else found | {"shrunk": False}},
        )
        root, outdated = self._settings.corpus, self._written.difference(self._files.values())
        if existing := next(
            (path for path in corpus.files_of(root, folder, case) if path not in outdated), None
        ):
            return existing
        path = corpus.path_for(root, folder, case)
        self._written.add(path)
        corpus.write_case(path, case)
        return path
