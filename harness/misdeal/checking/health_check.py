"""The outage check: telling a target that is down from one that is wrong, by a request that passed before."""

from collections.abc import Callable, Generator, Iterable
from contextlib import closing

from misdeal.errors import MisdealError, Outage, OutOfRequests
from misdeal.model.answer import Answer
from misdeal.model.outcome import Outcome
from misdeal.targets.base import UNAVAILABLE, Care, Target
from misdeal.text.json_writing import flat
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies import Case

LAST_WORDS = "The request before the outage, in case it was the cause"
_TRIES = 3
_MOST_IN_DOUBT = 3

Foreseen = Callable[[Outcome], bool]
"""Whether a mistake was to be expected, and so raises no doubt that the target is up."""


class HealthCheck:
    """Wraps a target, and hands on a failure only once that has shown itself up. Else it raises `Outage`."""

    def __init__(self, target: Target, name: str, compare: Callable[[Case, Answer], Outcome]) -> None:
        self.target, self._name, self._compare = target, name, compare
        self._meter = target.wire.meter
        #: A legal request that the target has answered, and whether it accepted it.
        self.canary: tuple[Case, bool] | None = None

    def trust(self, case: Case, accepted: bool) -> None:
        self.canary = case, accepted
        self.target.trust(case)

    def answer(self, case: Case, care: Care) -> Outcome:
        outcome = self._compare(case, self.target.answer(case, care))
        return self._vouched_for(outcome, case) if self._is_doubtful(outcome) else outcome

    def answer_all(self, cases: Iterable[Case], foreseen: Foreseen) -> Generator[Outcome, None, None]:
        """The outcomes, in order. One that may be an outage's is held until the target is seen to be up."""
        held: list[Outcome] = []
        unaccepted: Case | None = None
        try:
            with closing(self.target.answer_all(cases)) as answers:
                for case, answer in answers:
                    outcome = self._compare(case, answer)
                    if case.ruling.status == "ok":
                        unaccepted = None if answer.status == "ok" or foreseen(outcome) else case
                        if answer.status == "ok" and self.canary and not self.canary[1]:
                            self.trust(case, accepted=True)
                    doubtful = self._is_doubtful(outcome) and not foreseen(outcome)
                    if doubtful and not self._can_wait(outcome, held):
                        outcome = self._vouched_for(outcome, held[0].case if held else case)
                    elif doubtful or (held and answer.status != "ok"):
                        held.append(outcome)
                        continue
                    yield from held
                    held.clear()
                    yield outcome
        except OutOfRequests:
            yield from held
            raise
        except Outage as outage:
            raise Outage(str(outage), _last_words(held[0].case) if held else outage.note) from None
        if last := held[0].case if held else unaccepted:
            self._check(last)
        yield from held

    def _is_doubtful(self, outcome: Outcome) -> bool:
        if not (outcome.differences and self.canary):
            return False
        # A service whose engine is down may well report that as an error in the request.
        refusing = self.target.remote and outcome.difference(Symptom("refused")) is not None
        return refusing or outcome.answer.failed

    def _can_wait(self, outcome: Outcome, held: list[Outcome]) -> bool:
        """Whether a later answer may show that the target is up, which saves a request."""
        if not self.target.remote:
            return self.target.busy
        dear = outcome.answer.status == "hang" or self._says_unavailable(outcome.answer)
        return not dear and sum(bool(each.differences) for each in held) < _MOST_IN_DOUBT

    def _says_unavailable(self, answer: Answer) -> bool:
        return self.target.remote and answer.reason.startswith(tuple(f"HTTP {code}" for code in UNAVAILABLE))

    def _vouched_for(self, outcome: Outcome, first_in_doubt: Case) -> Outcome:
        self._check(first_in_doubt)
        if self._says_unavailable(outcome.answer) and self._meter.left:
            # It is up now, but may have come back only just.
            outcome = self._compare(outcome.case, self._asked_again(outcome.case))
            if outcome.answer.failed:
                self._check(outcome.case)
        return outcome

    def _asked_again(self, case: Case, *, afresh: bool = False) -> Answer:
        with self._meter.on("rechecks"):
            return self.target.answer(case, Care(afresh=afresh, as_health_check=True))

    def _check(self, after: Case) -> None:
        """Raises if the target, which has just let down the case `after`, now lets down the canary too."""
        if self.canary is None or not self._meter.left:
            return
        case, accepted = self.canary
        afresh = False
        for tries in range(1, _TRIES + 1):
            try:
                # A restart would cure a target that has merely stopped answering, and so hide that.
                answer = self._asked_again(case, afresh=afresh)
            except Outage as outage:
                raise Outage(str(outage), _last_words(after)) from None
            if answer.status == "ok" or not (accepted or answer.failed):
                return
            if (answer.status == "hang" and tries > 1) or not self._meter.left:
                break
            afresh = answer.failed
        said = " ".join(self.target.wire.secrets.hide(answer.reason or "no reason given").split())[:200]
        if answer.status == "unsupported":
            raise MisdealError(
                f"{self._name} has stopped testing: it now answers unsupported to a request that it "
                f"accepted before ({said}). Look for a quota, or give it fewer --cases"
            )
        if answer.failed or self.target.remote:
            raise Outage(
                f"{self._name} is down: a request that passed before now fails ({said})", _last_words(after)
            )
        raise MisdealError(f"{self._name} now refuses a request that it accepted before ({said})")


def _last_words(case: Case) -> str:
    return f"{LAST_WORDS}: {flat(case.request)[:4000]}"
