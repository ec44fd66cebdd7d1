"""The requests that naming sends: their budget, and the checks of what a refusal really shows."""

from collections.abc import Callable, Iterable
from itertools import islice

from misdeal.checking.predicting import Names, effect_of, first_parting
from misdeal.checking.prefixes import goes_on, legal_part
from misdeal.model.outcome import Outcome
from misdeal.model.question import question_key
from misdeal.triage.evidence import Evidence
from misdeal.triage.retesting import Retests
from misdeal_strategies import Case

TRIALS, LEAST_BORNE_OUT = 6, 3
_MOST_TRIALS = 20
_ANSWERS_FOR_A_TRIAL = 6
_MOST_TRIED_FOR_AN_ANSWER = 5


class Questioner:
    """Asks the target about misreadings, and adds its answers to the evidence."""

    def __init__(self, retests: Retests, evidence: Evidence, spare: int | None) -> None:
        """It may send a request for every six `answers` of the run, and `spare` more. With None, none."""
        self._retests, self._evidence, self._spare = retests, evidence, spare
        self.answers = 0
        self._asked: dict[bytes, Outcome] = {}

    @property
    def most_trials(self) -> int:
        """How many hands to try one misreading on. A longer run can afford more."""
        return min(max(TRIALS, self.answers // 100), _MOST_TRIALS)

    @property
    def can_ask(self) -> bool:
        most = -1 if self._spare is None else self.answers // _ANSWERS_FOR_A_TRIAL + self._spare
        return len(self._asked) < most and self._retests.has_room

    def ask(self, cases: Iterable[Case], wanted: int = TRIALS) -> list[Outcome | None]:
        """Sends cases until `wanted` are not skipped. None stands for one that there was no room for."""
        tried: dict[bytes, Outcome | None] = {}
        for case in islice(cases, wanted * _MOST_TRIED_FOR_AN_ANSWER):
            if (key := question_key(case.op, case.request)) not in self._asked and self.can_ask:
                with self._retests.examiner.meter.on("naming"):
                    self._asked[key] = self._retests.examiner.recall(case)
                self._evidence.add(self._asked[key], is_needed=True)
            tried[key] = self._asked.get(key)
            if sum(not (seen and seen.skipped) for seen in tried.values()) == wanted:
                break
        return [*tried.values()]

    def is_for_the_illegal_move(self, refusal: Outcome, ask: Callable[[Case], Outcome | None]) -> bool:
        """Whether an illegal hand is refused for its illegal move, and not for what comes before or after."""
        may_come_after = goes_on(refusal.case) and self._evidence.share_refused(frozenset())
        part = None if may_come_after else legal_part(refusal.case)
        before = ask(part) if part else None
        if may_come_after or (before and before.answer.status == "illegal"):
            self._evidence.inconclusive.add(refusal)
        return before is not None and before.answer.status == "ok"

    def refuses_what_it_allows(self, name: str, others: Names) -> bool:
        """Whether the target really refuses moves that the misreading allows, which rules that out."""
        enough = LEAST_BORNE_OUT if self._evidence.share_refused(frozenset()) else 1
        refusals = self._evidence.refusals_against(name, others)[: self.most_trials]
        real = (it for it in refusals if self.is_for_the_illegal_move(it, lambda part: self.ask([part])[0]))
        return len([*islice(real, enough)]) == enough

    def refuses_for_another_cause(self, name: str, wrong: Outcome, others: Names = frozenset()) -> bool:
        """Whether a refusal only happens to fit a misreading.

        It must not part from the rules sooner or later in the hand than the misreading does, nor give the
        turn to another seat there. The `others` may have moved the turn, unless they refuse the hand.
        """
        retests, examiner = self._retests, self._retests.examiner

        def goes_another_way(beside: Names) -> bool:
            for turn, is_taken in first_parting(name, wrong.case, beside):
                if examiner.remembers(turn) or (retests.has_room and examiner.may_ask(turn)):
                    self._evidence.add(seen := examiner.recall(turn), is_needed=True)
                    if seen.answer.status == ("illegal" if is_taken else "ok"):
                        return True
            return False

        if not (wrong.answer.status == "illegal" and retests.calls and goes_another_way(frozenset())):
            return False
        return bool(effect_of(others, wrong).refusal) or goes_another_way(others)
