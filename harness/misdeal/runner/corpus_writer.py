"""Keeping a run's findings on disk from the moment that they are found."""

import shlex
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from misdeal.config.settings import Settings
from misdeal.errors import MisdealError
from misdeal.explaining import headline
from misdeal.model.finding import Finding
from misdeal.runner.widening import with_games_of
from misdeal.storage import carried, corpus
from misdeal.storage.cases import Found, SavedCase
from misdeal_oracles.reference import expectation

_Form = tuple[str, str, bool, str]
"""A finding's id, its symptom, whether it is shrunk, and its folder."""


class Origin(NamedTuple):
    """The run that a saved case says it came from."""

    command: str
    seed: int | None
    target: str
    """Fit for a file. Empty for a check of the oracles."""


class Written(NamedTuple):
    """The findings and disputes, each with its file and replay command unless an `error` came first."""

    findings: list[Finding]
    disputes: list[Finding]
    error: str | None = None


class CorpusWriter:
    """Makes the corpus hold a run's findings, again and again as they change.

    A file that it wrote for an earlier form of a finding goes, once the later form is safe. It never
    touches a file that it did not write.
    """

    def __init__(self, settings: Settings, *, saves: bool = True) -> None:
        """Unless it `saves`, it only gives each finding its replay command."""
        self._settings, self.saves = settings, saves
        self._written: set[Path] = set()
        self._files: dict[_Form, Path] = {}

    def write(self, origin: Origin, findings: Sequence[Finding], disputes: Sequence[Finding] = ()) -> Written:
        # In a check of the oracles, every finding is a dispute.
        folder = corpus.REGRESSIONS if origin.target else corpus.DISPUTES
        every = [self._with_replay(each, origin) for each in findings] + list(disputes)
        folders = [folder] * len(findings) + [corpus.DISPUTES] * len(disputes)
        forms: dict[int, _Form] = {
            place: (each.id, each.symptom, each.shrunk, folders[place])
            for place, each in enumerate(every)
            # Silence is no wrong answer, so it makes no case.
            if self.saves and _lacks_a_file(each, origin) and each.symptom.what != "silenced"
        }
        self._files = {form: self._files[form] for form in forms.values() if form in self._files}
        error = None
        try:
            for place, form in forms.items():
                if form not in self._files:
                    self._files[form] = self._save(_case_of(every[place], origin, form[-1]), form[-1])
                every[place] = _located(every[place], self._files[form], form[-1])
            self.remove_all_but(self._files.values())
        except MisdealError as failure:
            error = str(failure)
        return Written(every[: len(findings)], every[len(findings) :], error)

    def remove_all_but(self, kept: Iterable[Path]) -> None:
        for path in self._written.difference(kept):
            with suppress(OSError):
                path.unlink()
            self._written.remove(path)

    def _with_replay(self, finding: Finding, origin: Origin) -> Finding:
        """The finding with a command that carries its case. In a merge it has one already."""
        if not (self._settings.target and _lacks_a_file(finding, origin)):
            return finding
        word = carried.as_word(_case_of(finding, origin, corpus.REGRESSIONS))
        gated = finding.symptom.what == "silenced"
        settings = with_games_of([finding.case()], self._settings)
        return replace(finding, replay=settings.replay_command(word, is_carried=True, gated=gated))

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


def _lacks_a_file(finding: Finding, origin: Origin) -> bool:
    """Whether a finding needs a saved case. A known one is in the baseline instead."""
    return not (finding.known or (origin.command == "replay" and finding.file))


def _located(finding: Finding, path: Path, folder: str) -> Finding:
    check = f"misdeal check {shlex.quote(str(path))}"
    return replace(finding, file=str(path), replay=check if folder == corpus.DISPUTES else finding.replay)


def _case_of(finding: Finding, origin: Origin, folder: str) -> SavedCase:
    found: Found = {
        "target": origin.target if folder == corpus.REGRESSIONS else "--engine pokerkit",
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
        source=f"misdeal {origin.command}" + ("" if origin.seed is None else f", seed {origin.seed}"),
        op=finding.op,
        request=finding.request,
        # The limits are the config's. By the rules alone such a table is legal.
        expected=expectation(finding.case().ruling)
        if finding.symptom.what == "outside"
        else finding.expected,
        rules=finding.rules,
        extra={**after, "found": found if finding.shrunk else {**found, "shrunk": False}},
    )
