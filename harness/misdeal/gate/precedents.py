"""Finding each request's precedent, and holding the answer against it."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial

from misdeal.checking.examiner import Examiner
from misdeal.checking.grading import grade_of
from misdeal.config.settings import Settings
from misdeal.errors import OutOfRequests
from misdeal.gate.judging import judge
from misdeal.gate.named import misreadings_giving
from misdeal.gate.old_build import OldBuild
from misdeal.model.judgement import Grade, Judgement, Result, field_of
from misdeal.model.outcome import Outcome
from misdeal.model.question import question_key
from misdeal.storage.baseline import Baseline, Recorded
from misdeal_oracles.comparing import Difference, differences
from misdeal_strategies import Case

_UNEARNED_REFUSAL = Grade(wrong=frozenset(["refused its legal part"]))


class Gate:
    """Judges each answer by its precedent, and by nothing else that the run has seen."""

    def __init__(
        self, examiner: Examiner, settings: Settings, baseline: Baseline, old_build: OldBuild | None
    ) -> None:
        self.baseline, self.old_build = baseline, old_build
        self.examiner, self._rules = examiner, settings.rules
        self._is_updating = settings.update_baseline
        #: The misreadings that excuse a new answer.
        self.names = frozenset() if settings.exact or self._is_updating else baseline.names

    def recorded(self, case: Case) -> Recorded | None:
        record = self.baseline.record
        return record.get(question_key(case.op, case.request)) if record else None

    def judge(self, outcome: Outcome, disputed: Collection[str] = ()) -> Judgement:
        """The judgement of an outcome, leaving out the `disputed` fields."""
        precedent, old = self._precedent(outcome)
        if precedent is None and not disputed:
            return self._without_precedent(outcome)
        now = grade_of(outcome)
        if disputed:
            now, precedent = now.without(disputed), precedent and precedent.without(disputed)
        result = judge(precedent, now)
        if self._is_updating:
            # An update looks into every wrong answer afresh, and holds no silence against the target.
            faults = _in_fields(outcome, now.wrong)
            return Judgement(outcome, result, faults, precedent, is_accepted=True)
        if result is None:
            return Judgement(outcome, precedent=precedent)
        names = self._misreadings(outcome, result)
        faults = [] if names else _news(outcome, now, precedent or Grade(), result)
        old_answer = self.old_build.examiner.shown(old).answer.verdict if self.old_build and old else None
        shown = outcome if outcome.differences else self.examiner.shown(outcome)
        return Judgement(shown, result, faults, precedent, old_answer, names)

    def foresees(self, outcome: Outcome) -> bool:
        """Whether this very mistake was to be expected, and so raises no doubt that the target is up."""
        with suppress(OutOfRequests):
            judged = self.judge(outcome)
            return judged.result == "known" or bool(judged.misreadings)
        return False

    def may_shrink(self, judged: Judgement) -> bool:
        """Whether a smaller case could be judged. Outside the record it might show an unnamed old bug."""
        has_precedents = self.old_build is not None or self._is_updating
        return has_precedents or judged.precedent is None or not self.baseline.has_unnamed_bugs

    def _without_precedent(self, outcome: Outcome) -> Judgement:
        """A shortcut for `judge` that needs no grade. Most answers of most runs come here."""
        if not outcome.differences:
            return Judgement(outcome)
        names = self._misreadings(outcome, "new")
        return Judgement(outcome, "new", [] if names else outcome.differences, misreadings=names)

    def _precedent(self, outcome: Outcome) -> tuple[Grade | None, Outcome | None]:
        if self.old_build is None:
            recorded = self.recorded(outcome.case)
            return recorded and recorded.grade, None
        if (old := self.old_build.beside(outcome)) is None:
            return None, None
        statuses = outcome.case.ruling.status, old.answer.status, outcome.answer.status
        if statuses == ("illegal", "illegal", "ok") and self.old_build.refuses_the_legal_part(outcome.case):
            return _UNEARNED_REFUSAL, old
        return grade_of(old), old

    def _misreadings(self, outcome: Outcome, result: Result) -> frozenset[str]:
        if result == "known" and (recorded := self.recorded(outcome.case)):
            return recorded.misreadings & self.baseline.names
        if result != "new" or any(each.symptom.is_own_check for each in outcome.differences):
            return frozenset()
        giving = partial(misreadings_giving, outcome.answer, outcome.case, rules=self._rules)
        if (found := giving(self.names)) or not self.names:
            return found
        # On a new hand, a bug may turn out to be one that the record could not tell from its name.
        for name, other in self.baseline.stand_ins:
            if other in (found := giving(self.names - {name} | {other})):
                return found - {other} | {name}
        return frozenset()


def _news(outcome: Outcome, now: Grade, precedent: Grade, result: Result) -> list[Difference]:
    """The differences that the precedent lacks, so that a finding never shows an old bug for the new."""
    if result == "silenced":
        how = "unsupported" if now.skipped else ", ".join(sorted(now.lacks(precedent)))
        return [Difference("silenced", how, "protocol")]
    return _in_fields(outcome, now.beyond(precedent))


def _in_fields(outcome: Outcome, wrong_values: Collection[str]) -> list[Difference]:
    """The differences in the fields that hold these values. There is one if there is any such value."""
    fields, verdict = set(map(field_of, wrong_values)), outcome.answer.verdict
    own = [each for each in outcome.differences if each.symptom.is_own_check and each.what in fields]
    if of_fields := {name: verdict[name] for name in fields - {"status"} if name in verdict}:
        return [*differences(outcome.case.ruling, {"status": "ok", **of_fields}), *own]
    if fields.difference(each.what for each in own):
        return [*(each for each in outcome.differences if not each.symptom.is_own_check), *own]
    return own
