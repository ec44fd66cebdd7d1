"""Keeping a run's findings on disk from the moment that they are found."""

from __future__ import annotations

import shlex
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from misdeal.config.settings import Settings
from misdeal.errors import MisdealError
from misdeal.explaining import headline
from misdeal.model.cause import Cause
from misdeal.model.finding import Finding
from misdeal.model.report import Report
from misdeal.storage import carried, corpus
from misdeal.storage.cases import Found, SavedCase
from misdeal_oracles.reference import expectation

_Form = tuple[str, Cause, bool, str]


class Kept(NamedTuple):
    """The findings and disputes, each with its file and replay command unless an `error` came first."""

    findings: list[Finding]
    disputes: list[Finding]
    error: str | None = None


class Keeper:
    """Makes the corpus hold a run's findings, again and again as they change.

    A file that it wrote for an earlier form of a finding goes, once the later form is safe. It never
    touches a file that it did not write.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._written: set[Path] = set()
        self._files: dict[_Form, Path] = {}

    def keep(self, run: Report, findings: Sequence[Finding], disputes: Sequence[Finding] = ()) -> Kept:
        """Of `run`, only the command, target and seed count. Known findings are in the baseline instead."""
        every = [*findings, *disputes]
        forms: dict[int, _Form] = {}
        for place, each in enumerate(every):
            # With no target, a finding is a dispute between the oracles.
            blamed = place < len(findings) and run.target
            if not (each.known or (blamed and run.command == "replay" and each.file)):
                forms[place] = (
                    each.id,
                    each.cause,
                    each.shrunk,
                    corpus.REGRESSIONS if blamed else corpus.DISPUTES,
                )
        self._files = {form: self._files[form] for form in forms.values() if form in self._files}
        for place in (place for place, form in forms.items() if form[-1] == corpus.REGRESSIONS):
            word = carried.as_word(_case_of(every[place], run, corpus.REGRESSIONS))
            # The flags of a run that is being merged are known only from its own commands.
            command = self._settings.replay_command(word, is_carried=True) if self._settings.target else ""
            every[place] = replace(every[place], replay=command or every[place].replay)
        error = None
        try:
            for place, form in forms.items():
                if form not in self._files:
                    self._files[form] = self._save(_case_of(every[place], run, form[-1]), form[-1])
                every[place] = _located(every[place], self._files[form], form[-1])
            self.remove_all_but(self._files.values())
        except MisdealError as failure:
            error = str(failure)
        return Kept(every[: len(findings)], every[len(findings) :], error)

    def remove_all_but(self, kept: Iterable[Path]) -> None:
        for path in self._written.difference(kept):
            with suppress(OSError):
                path.unlink()
            self._written.remove(path)

    def _save(self, case: SavedCase, folder: str) -> Path:
        root, outdated = self._settings.corpus, self._written.difference(self._files.values())
        if existing := next(
            (path for path in corpus.files_of(root, folder, case) if path not in outdated), None
        ):
            return existing
        path = corpus.path_for(root, folder, case)
        self._written.add(path)
        corpus.write_case(path, case)
        return path


def _located(finding: Finding, path: Path, folder: str) -> Finding:
    check = f"misdeal check {shlex.quote(str(path))}"
    return replace(finding, file=str(path), replay=check if folder == corpus.DISPUTES else finding.replay)


def _case_of(finding: Finding, run: Report, folder: str) -> SavedCase:
    found: Found = {
        "target": run.target if folder == corpus.REGRESSIONS else "--engine pokerkit",
        "symptom": finding.symptom,
        "traits": finding.traits,
        "actual": finding.actual,
    }
    if finding.misreading:
        found["misreading"] = finding.misreading
    after = {"after": finding.after} if finding.after else {}
    return SavedCase(
        title=headline(finding),
        topic=finding.topic,
        source=f"misdeal {run.command}" + ("" if run.seed is None else f", seed {run.seed}"),
        op=finding.op,
        request=finding.request,
        # The limits are the config's. By the rules alone such a table is legal.
        expected=expectation(finding.case().ruling)
        if finding.symptom.what == "outside"
        else finding.expected,
        rules=finding.rules,
        extra={**after, "found": found if finding.shrunk else {**found, "shrunk": False}},
    )
