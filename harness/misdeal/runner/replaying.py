"""Asking the saved cases."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from misdeal.checking.findings import finding_of
from misdeal.checking.grading import fields_given
from misdeal.checking.predicting import gives_alone
from misdeal.checking.visibility import can_check
from misdeal.errors import owing, surviving
from misdeal.model.finding import Diagnosis, Finding
from misdeal.model.judgement import Judgement
from misdeal.model.outcome import Outcome
from misdeal.model.question import question_key
from misdeal.runner.batches import BatchRunner
from misdeal.runner.bench import Bench
from misdeal.runner.choosing import as_asked, is_bundled, is_own_regression
from misdeal.runner.events import CutShort, Listener, Replayed, ReplayResult, Stopped
from misdeal.runner.plan import Plan
from misdeal.runner.rationing import rations_for
from misdeal.runner.tally import Tally
from misdeal.storage import corpus
from misdeal.storage.cases import SavedCase
from misdeal.triage import diagnose_refusal
from misdeal_oracles.misreadings import MISREADINGS
from misdeal_strategies import Case
from misdeal_strategies.hands import ruled
from misdeal_strategies.stream import cells_of
from misdeal_strategies.writing import Draft

_SHARE_OF_A_CAP = 10
_OTHER_RULES = "they hold only under other house rules"
_OUT_OF_SCOPE = "the run's limits or features leave the request out"
_WHY_SKIPPED = {
    "skipped": "the target answered unsupported",
    "unchecked": "the target does not give the fields in question",
}

_Waiting = dict[bytes, tuple[Case, list[SavedCase]]]
"""By `question_key`. Several files may ask the same."""


class Replayer:
    """Asks the saved cases. `fuzz` hands those that fail to triage, and `replay` shows each as it is."""

    def __init__(self, plan: Plan, bench: Bench, runner: BatchRunner, emit: Listener) -> None:
        self._plan, self._bench, self._runner, self._emit = plan, bench, runner, emit
        self._settings, self._examiner = bench.settings, bench.gate.examiner

    def replay(self, cases: Sequence[SavedCase], tally: Tally) -> set[bytes]:
        """Fills `tally`, and gives the keys of the requests that were asked."""
        asked, start, wrong = set[bytes](), len(tally.as_saved), list[tuple[SavedCase, Judgement]]()
        with owing("your saved regressions"), self._examiner.meter.on("saved cases"):
            for files, judged in self._judged(cases, tally):
                asked.add(question_key(*judged.case[:2]))
                self._runner.count(
                    judged, cells_of(judged.case), tally, is_a_case=self._plan.command == "replay"
                )
                for saved in files:
                    self._tell_of(saved, judged)
                if self._plan.command != "replay":
                    self._keep(files[0], judged._replace(saved_as=[each.id for each in files]), tally)
                elif judged.result not in (None, "fixed"):
                    wrong += [(saved, judged) for saved in files]
                    tally.as_saved += [self._finding(saved, judged) for saved in files]
        # Under a debugger every further call would stop at the breakpoint again.
        for place, (saved, judged) in enumerate(() if self._settings.in_process else wrong, start):
            if judged.is_regression and not saved.after:
                with self._examiner.meter.on("rechecks"):
                    tally.as_saved[place] = self._confirmed(saved, judged)
        return asked

    def _judged(
        self, cases: Sequence[SavedCase], tally: Tally
    ) -> Iterator[tuple[list[SavedCase], Judgement]]:
        waiting: _Waiting = {}
        for saved in cases:
            case = as_asked(saved, self._bench.survey.mix, self._settings)
            if (
                self._plan.is_the_record
                and is_bundled(saved)
                and not (case and self._bench.gate.recorded(case))
            ):
                continue
            if case is None:
                holds = saved.holds_under(ruled(Draft(saved.op, saved.request), self._settings.rules).ruling)
                self._emit(Replayed(saved.id, "skipped", _OUT_OF_SCOPE if holds else _OTHER_RULES))
            elif saved.after:
                yield [saved], self._after_others(saved, case, tally)
            else:
                waiting.setdefault(question_key(case.op, case.request), (case, []))[1].append(saved)
        history: list[Draft] = []
        for outcome in self._runner.outcomes(self._affordable(waiting)):
            _, files = waiting.pop(question_key(*outcome.case[:2]))
            yield files, self._runner.judged(outcome, tally, history)
            history.append(Draft(*outcome.case[:2]))
        if waiting and self._plan.command == "replay":
            self._emit(CutShort())
        for saved in (saved for _, files in waiting.values() for saved in files):
            self._emit(Replayed(saved.id, "skipped", "--max-requests left no room"))

    def _after_others(self, saved: SavedCase, case: Case, tally: Tally) -> Judgement:
        """Sends a case after the requests that it was saved with, and judges the last wrong answer."""
        run = [
            *(ruled(Draft(each["op"], each["request"]), self._settings.rules) for each in saved.after),
            case,
        ]
        outcomes = [self._examiner.examine(each) for each in run]
        shown = next((each for each in reversed(outcomes) if each.differences), outcomes[-1])
        return self._runner.judged(shown, tally, [Draft(*each[:2]) for each in run if each is not shown.case])

    def _affordable(self, waiting: _Waiting) -> list[Case]:
        """The cases that a cap has room for: the user's regressions, the record's, then the most telling."""
        if (rations := rations_for(self._bench)) is None or not self._plan.is_gate:
            return [case for case, _ in waiting.values()]
        record = self._plan.baseline.record
        needed = {
            key: case
            for key, (case, files) in waiting.items()
            if key in record or any(is_own_regression(each, self._settings) for each in files)
        }
        room = rations.room() - len(needed.keys() | record.keys())
        if self._plan.source:
            room = min(room, rations.cap // _SHARE_OF_A_CAP - len(needed))
        others = [case for key, (case, _) in waiting.items() if key not in needed]
        return [*needed.values(), *rations.telling(others, room, self._bench.survey.mix.fields)]

    def _tell_of(self, saved: SavedCase, judged: Judgement) -> None:
        # A replay makes a finding of each case whose answer has fallen silent.
        is_silenced = judged.result == "silenced" and judged.faults and self._plan.command == "replay"
        result, settings = "failed" if is_silenced else _result_of(saved, judged.outcome), self._settings
        self._emit(Replayed(saved.id, result, _WHY_SKIPPED.get(result, "")))
        is_unheard = result in ("skipped", "unchecked") and judged.precedent is None and settings.target
        if is_unheard and is_own_regression(saved, settings) and not settings.update_baseline:
            does = (
                "answers unsupported to" if result == "skipped" else "leaves out the field that was wrong in"
            )
            self._emit(
                Stopped(f"the target {does} your regression {saved.id}, so that bug may still be there")
            )

    def _was_shrunk(self, saved: SavedCase) -> bool:
        is_own = is_own_regression(saved, self._settings)
        return is_own and saved.symptom is not None and (saved.found or {}).get("shrunk", True)

    def _keep(self, saved: SavedCase, judged: Judgement, tally: Tally) -> None:
        self._runner.keep(judged, tally)
        if judged.faults and saved.symptom and self._was_shrunk(saved):
            symptom = judged.faults[0].symptom if saved.after else saved.symptom
            tally.shrunk_before[question_key(*judged.case[:2]), symptom] = (
                judged.earlier if saved.after else ()
            )

    def _confirmed(self, saved: SavedCase, judged: Judgement) -> Finding:
        first = self._finding(saved, judged)
        again = self._examiner.examine(judged.case, first.symptom)
        if second := self._examiner.second_answer(judged.outcome, again):
            return replace(first, flaky=True, second_answer=second)
        diagnosis = None
        if first.symptom.what == "refused" and not first.misreading:
            with surviving():
                diagnosis = diagnose_refusal(self._examiner, judged.case)
        return self._finding(saved, judged._replace(outcome=again), diagnosis)

    def _finding(self, saved: SavedCase, judged: Judgement, diagnosis: Diagnosis | None = None) -> Finding:
        found = judged.faults or judged.outcome.differences
        shown = next((each for each in found if each.symptom == saved.symptom), found[0])
        name = _misreading_in(saved, judged.outcome)
        topic = "state" if saved.after else MISREADINGS[name].rule.topic if name else shown.topic
        in_corpus = saved.path is None or saved.path.parent.name in (
            corpus.GOLDEN,
            corpus.REGRESSIONS,
            corpus.SUITE,
        )
        case_name = saved.id if in_corpus else str(saved.path)
        return replace(
            finding_of(
                judged, shown.symptom, diagnosis or Diagnosis(topic), judged.earlier if saved.after else ()
            ),
            id=saved.id,
            request=judged.case.request,
            misreading=name,
            file=str(saved.path) if saved.path else None,
            replay=self._settings.replay_command(case_name, gated=judged.result == "silenced"),
        )


def _result_of(saved: SavedCase, outcome: Outcome) -> ReplayResult:
    if outcome.skipped:
        return "skipped"
    if any(each.what != "departure" for each in outcome.differences):
        return "failed"
    return "passed" if can_check(saved, fields_given(outcome)) else "unchecked"


def _misreading_in(saved: SavedCase, outcome: Outcome) -> str | None:
    """The misreading that the case was saved for, if that still gives this very answer."""
    name = (saved.found or {}).get("misreading", "")
    return name if name in MISREADINGS and gives_alone(name, outcome) else None
