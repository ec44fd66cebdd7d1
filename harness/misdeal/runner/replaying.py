"""Saved cases as a run asks them, and as findings when they fail."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from misdeal.checking.examiner import Examiner
from misdeal.checking.findings import finding_of
from misdeal.checking.tested import fields_given
from misdeal.checking.traits import safe_cause_of
from misdeal.checking.visibility import can_check
from misdeal.config.settings import Settings
from misdeal.errors import surviving
from misdeal.gate.excuses import Gate
from misdeal.model.finding import Diagnosis, Finding
from misdeal.model.outcome import Outcome
from misdeal.runner.events import ReplayResult
from misdeal.storage import corpus
from misdeal.storage.cases import SavedCase
from misdeal.triage import diagnose_refusal
from misdeal_oracles import judge
from misdeal_strategies import Case
from misdeal_strategies.features import does_without
from misdeal_strategies.stream import Mix


def chosen_cases(cases: Sequence[SavedCase], mix: Mix) -> Iterator[tuple[SavedCase, Case | None]]:
    """None for one whose ruling does not hold under the run's rules, or that has a feature left out."""
    for saved in cases:
        own = saved.checked_ruling()
        ruling = own if saved.rules == mix.rules else judge(saved.op, saved.request, mix.rules)
        fits = does_without(mix.without, saved.request, ruling) and (
            ruling is own or saved.holds_under(ruling)
        )
        yield saved, Case(saved.op, saved.request, ruling) if fits else None


def result_of(saved: SavedCase, outcome: Outcome) -> ReplayResult:
    if outcome.skipped:
        return "skipped"
    if any(each.what != "departure" for each in outcome.differences):
        return "failed"
    return "passed" if can_check(saved, fields_given(outcome)) else "unchecked"


def finding_for(
    saved: SavedCase,
    outcome: Outcome,
    unexcused: Outcome,
    gate: Gate,
    settings: Settings,
    examiner: Examiner | None = None,
) -> Finding:
    """A failing case as a finding, as it stands. With an `examiner`, a new one is confirmed and diagnosed."""
    known = not unexcused.differences
    shown = outcome if known else unexcused
    difference = shown.difference(saved.symptom) or shown.differences[0]
    symptom, diagnosis, flaky = difference.symptom, Diagnosis(difference.topic), False
    if examiner and not known:
        again = examiner.examine(outcome.case, symptom)
        flaky = again.difference(symptom, however_deep=True) is None
        shown = shown if flaky else again
        if symptom.what == "refused" and not flaky:
            with surviving():
                diagnosis = diagnose_refusal(examiner, outcome.case)
    finding = finding_of(shown, symptom, diagnosis, settings.rules)
    in_corpus = saved.path is None or saved.path.parent.name in (corpus.GOLDEN, corpus.REGRESSIONS)
    return replace(
        finding,
        id=saved.id,
        request=saved.request,
        traits=sorted(safe_cause_of(outcome.case, symptom).traits),
        note=f"{finding.note} {'' if known else gate.why_not(outcome.case, symptom)}".strip(),
        flaky=flaky,
        known=known,
        file=str(saved.path) if saved.path else None,
        replay=settings.replay_command(saved.id if in_corpus else str(saved.path)),
    )
