"""Running saved cases against a target."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from misdeal import corpus
from misdeal.batches import Mismatch, Tally, mismatches_in
from misdeal.cases import SavedCase
from misdeal.examining import Examiner, Outcome
from misdeal.findings import finding_of
from misdeal.results import Finding, Report
from misdeal.settings import Settings
from misdeal.triage import Triage
from misdeal_oracles import judge
from misdeal_strategies import Case
from misdeal_strategies.features import does_without
from misdeal_strategies.stream import cells_of


def failing_cases(
    cases: Sequence[SavedCase], examiner: Examiner, without: frozenset[str], report: Report
) -> list[tuple[SavedCase, Outcome]]:
    """Notes each result in `report`. A case whose ruling does not hold under the run's rules is skipped."""
    chosen: list[tuple[SavedCase, Case]] = []
    for saved in cases:
        own = saved.checked_ruling()
        ruling = own if saved.rules == examiner.rules else judge(saved.op, saved.request, examiner.rules)
        beyond = not does_without(without, saved.request, ruling)
        if beyond or (ruling is not own and not saved.holds_under(ruling)):
            report.saved[saved.id] = "skipped"
        else:
            chosen.append((saved, Case(saved.op, saved.request, ruling)))

    failing, tally = [], Tally()
    outcomes = list(examiner.examine_all(case for _, case in chosen))
    for (saved, _), outcome in zip(chosen, outcomes, strict=True):
        if "hasty" in outcome.verdict:
            outcome = examiner.examine_afresh(outcome.case)
        tally.record(outcome._replace(differences=[]), cells_of(outcome.case))
        wrong = any(each.what != "departure" for each in outcome.differences)
        report.saved[saved.id] = "skipped" if outcome.skipped else "failed" if wrong else "passed"
        if outcome.differences:
            failing.append((saved, outcome))
    report.compared = sorted({*report.compared, *tally.compared})
    report.coverage.update(tally.coverage)
    return failing


def finding_for(
    saved: SavedCase, outcome: Outcome, examiner: Examiner, triage: Triage, settings: Settings
) -> Finding:
    """A failing case as a finding, as it stands."""
    mismatches = mismatches_in(outcome)
    unknown = [each for each in mismatches if not (settings.baseline and _is_known(each, triage))]
    causes = {mismatch.cause.symptom: mismatch.cause for mismatch in unknown or mismatches}
    symptom, traits = causes.get(saved.symptom) or next(iter(causes.values()))
    # Under a debugger every further call would stop at the breakpoint again.
    again = outcome if settings.in_process else examiner.examine(outcome.case, symptom)
    flaky = again.difference(symptom) is None
    shown = outcome if flaky else again
    diagnosis = triage.diagnosis(shown, symptom, probing=not (flaky or settings.in_process))
    in_corpus = saved.path is None or saved.path.parent.name in (corpus.GOLDEN, corpus.REGRESSIONS)
    return replace(
        finding_of(shown, symptom, diagnosis, settings.rules),
        id=saved.id,
        request=saved.request,
        traits=sorted(traits),
        flaky=flaky,
        known=not unknown,
        file=str(saved.path) if saved.path else None,
        replay=settings.replay_command(saved.id if in_corpus else str(saved.path)),
    )


def _is_known(mismatch: Mismatch, triage: Triage) -> bool:
    group = triage.explaining(mismatch.cause) or triage.investigate(mismatch)
    return group is not None and group.known
