"""Asking for verdicts and saying what is wrong with them: a target's, or pokerkit's as second oracle."""

from collections.abc import Generator, Iterable
from contextlib import suppress
from dataclasses import replace

from misdeal.checking.crashes import Crash, crash_in
from misdeal.checking.grading import grade_of
from misdeal.checking.health_check import Foreseen, HealthCheck
from misdeal.checking.hiding import without_secrets
from misdeal.checking.own_checks import OwnChecks
from misdeal.config.settings import Settings
from misdeal.errors import OutOfRequests
from misdeal.model.answer import Answer
from misdeal.model.outcome import Outcome
from misdeal.model.question import question_key
from misdeal.targets.base import Care, Target, Wire
from misdeal.targets.meter import Meter
from misdeal.targets.opening import open_bare, open_target
from misdeal_oracles.comparing import Difference, differences, wrong_fields
from misdeal_oracles.names import FAILURES
from misdeal_oracles.symptoms import Symptom
from misdeal_oracles.verdicts import Verdict
from misdeal_strategies import Case
from misdeal_strategies.scope import Scope


class Examiner:
    """Holds a target's verdicts against the reference. If the target is down, it raises `Outage`."""

    def __init__(
        self, target: Target, scope: Scope, name: str = "the target", checks: OwnChecks | None = None
    ) -> None:
        self.scope, self.rules = scope, scope.rules
        self.meter = target.wire.meter
        self._checks = checks or None
        self.health = HealthCheck(target, name, self.outcome)
        #: Of the cases examined one by one, the first wrong answer with each symptom.
        self.first_wrong: dict[Symptom, Outcome] = {}
        self._recalled: dict[tuple[bytes, bool], Outcome] = {}

    @property
    def target(self) -> Target:
        return self.health.target

    def may_ask(self, case: Case) -> bool:
        """Whether an edited case keeps clear of what was left out, on which the target may well be wrong."""
        return self.scope.admits(case.request, case.ruling)

    def examine_all(
        self, cases: Iterable[Case], foreseen: Foreseen = lambda outcome: False
    ) -> Generator[Outcome, None, None]:
        """The outcomes of many cases, in order."""
        return self.health.answer_all(cases, foreseen)

    def expect(self, cases: Iterable[Case], symptom: Symptom | None = None) -> None:
        """Says that these cases will soon be asked one by one, so that a service can start on them."""
        with suppress(OutOfRequests):
            for case in cases if self.target.width > 1 else ():
                if not self.remembers(case, symptom):
                    self.target.expect(case)

    def outcome(self, case: Case, answer: Answer) -> Outcome:
        """Compares an answer as it came, and only then hides the secrets in it."""
        outcome = _by_the_rules(case, answer)
        outcome = self._checks.applied(outcome, self.target.wire.secrets) if self._checks else outcome
        return self.shown(outcome) if outcome.differences or outcome.skipped else outcome

    def shown(self, outcome: Outcome) -> Outcome:
        return without_secrets(outcome, self.target.wire.secrets)

    def second_answer(self, first: Outcome, again: Outcome) -> Verdict | None:
        """The second verdict on a request, if it differs from the first in more than stderr."""
        second = self.shown(again).answer.verdict
        return None if grade_of(again) == grade_of(first) or second == first.answer.verdict else second

    def examine(self, case: Case, symptom: Symptom | None = None, *, afresh: bool = False) -> Outcome:
        """One case by itself. Looking for a failure takes more care than looking for a wrong answer."""
        seen = self.health.answer(case, Care(watchful=_is_failure(symptom), afresh=afresh))
        if seen.differences and not seen.answer.unconfirmed and self.may_ask(case):
            self.first_wrong.setdefault(seen.differences[0].symptom, seen)
        return seen

    def remembers(self, case: Case, symptom: Symptom | None = None) -> bool:
        return _key_of(case, symptom) in self._recalled

    def recall(self, case: Case, symptom: Symptom | None = None) -> Outcome:
        """As `examine`, but no request is sent twice. Inquiries come upon the same small hands again."""
        if (key := _key_of(case, symptom)) not in self._recalled:
            self._recalled[key] = self.examine(case, symptom)
        return self._recalled[key]


def _key_of(case: Case, symptom: Symptom | None) -> tuple[bytes, bool]:
    """The key of a remembered answer, which says whether it was watched for a late crash."""
    return question_key(case.op, case.request), _is_failure(symptom)


def _is_failure(symptom: Symptom | None) -> bool:
    return bool(symptom and symptom.is_failure)


def _by_the_rules(case: Case, answer: Answer) -> Outcome:
    if answer.status not in FAILURES:
        return Outcome(case, answer, differences(case.ruling, answer.verdict))
    crash = crash_in(answer.reason, answer.stderr) if answer.status == "crash" else Crash()
    return Outcome(
        case, answer, [Difference(answer.status, crash.exception, answer.status, place=crash.mark)]
    )


class OracleExaminer(Examiner):
    """Holds pokerkit against the reference. Its differences are known departures, or disputes."""

    def __init__(self, scope: Scope) -> None:
        super().__init__(Target(), scope)

    def examine_all(
        self, cases: Iterable[Case], foreseen: Foreseen = lambda outcome: False
    ) -> Generator[Outcome, None, None]:
        return (self._opinion(case) for case in cases)

    def examine(self, case: Case, symptom: Symptom | None = None, *, afresh: bool = False) -> Outcome:
        return self._opinion(case)

    def opinion_on(self, case: Case) -> Outcome:
        """pokerkit's outcome, which has a difference only if no known departure explains that."""
        try:
            opinion = self._opinion(case)
        except Exception:
            # A second oracle that breaks has no opinion, and a finding stands.
            return Outcome(case, Answer.of({"status": "unsupported"}), [])
        return replace(opinion, differences=[each for each in opinion.differences if each.what == "dispute"])

    def _opinion(self, case: Case) -> Outcome:
        # Importing pokerkit takes a second, which a run that never asks it should not pay.
        from misdeal_oracles.second_opinion import second_opinion

        opinion = second_opinion(case.op, case.request, self.rules)
        found = [Difference("departure", each.name, each.topic) for each in opinion.departures]
        if opinion.outcome == "disputes":
            first = differences(case.ruling, opinion.verdict)[0]
            found = [first._replace(what="dispute", how=first.symptom)]
        return Outcome(case, Answer.of(opinion.verdict or {"status": "unsupported"}), found)


def disputed_fields(dispute: Outcome) -> set[str]:
    ruling, answer = dispute.case.ruling, dispute.answer
    if answer.status in ("ok", "illegal") and answer.status != ruling.status:
        return {"status"}
    return set(wrong_fields(ruling, answer.verdict))


def open_examiner(settings: Settings, meter: Meter | None = None) -> Examiner:
    if settings.target is None:
        return OracleExaminer(settings.scope)
    checks = OwnChecks(settings)
    wire = Wire(meter or Meter(settings.max_requests), settings.additions, settings.game_types)
    return Examiner(open_target(settings.target, settings, wire), settings.scope, checks=checks)


def open_old_build(settings: Settings, meter: Meter) -> Examiner:
    assert settings.against
    # A debugger is meant to stop in the build under test.
    wire = Wire(meter, settings.additions, settings.game_types, "old build")
    # A bundled engine is no build of the parser's, and speaks as misdeal does.
    opener = open_bare if settings.against.kind == "engine" else open_target
    target = opener(settings.against, replace(settings, in_process=False), wire)
    return Examiner(target, settings.scope, "the old build", OwnChecks(settings))
