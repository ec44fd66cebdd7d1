"""The old build of `--against`, as a source of precedents."""

import time
from collections import Counter
from collections.abc import Sequence
from contextlib import closing

from misdeal.checking.examiner import Examiner
from misdeal.checking.grading import fields_given
from misdeal.checking.prefixes import legal_part
from misdeal.model.outcome import Outcome
from misdeal_oracles.names import Op
from misdeal_strategies import Case

_TIMEOUTS_OF_PATIENCE = 3


class OldBuild:
    """Asks the old build every request, unless its crashes and hangs would stall the run.

    Once they have cost a few timeouts and some request is fixed, it is asked only where its answer could
    still fail the run. That leaves the exit status as it would have been, and the count of fixes too low.
    """

    def __init__(self, examiner: Examiner, timeout: float) -> None:
        self.examiner = examiner
        #: Its crashes, hangs and protocol errors, and the legal requests that it accepted, until counted.
        self.statuses: Counter[str] = Counter()
        self._seconds_to_lose = _TIMEOUTS_OF_PATIENCE * timeout
        self._has_a_fix = False
        self._fields: set[tuple[Op, str]] = set()
        #: By the identity of their cases.
        self._ahead: dict[int, Outcome] = {}

    @property
    def _is_given_up(self) -> bool:
        return self._seconds_to_lose <= 0 and self._has_a_fix

    def ask_ahead(self, cases: Sequence[Case]) -> None:
        """Asks many cases at once, which is much quicker, and keeps the outcomes for `beside`."""
        self._ahead, since = {}, time.monotonic()
        with closing(self.examiner.examine_all(() if self._is_given_up else cases)) as outcomes:
            for outcome in outcomes:
                self._ahead[id(outcome.case)] = self._noted(outcome, since)
                since = time.monotonic()
                if outcome.answer.failed and self._seconds_to_lose <= 0:
                    break

    def beside(self, new: Outcome) -> Outcome | None:
        """Its outcome on the same case. None if it is given up, and the new answer cannot be worse."""
        case, since, is_right = new.case, time.monotonic(), not (new.differences or new.skipped)
        if (old := self._ahead.get(id(case))) is None:
            if self._is_given_up and is_right and not self._gave_more(new):
                return None
            symptom = new.differences[0].symptom if new.differences else None
            old = self._noted(self.examiner.examine(case, symptom), since)
        elif old.answer.unconfirmed and old.answer.status != new.answer.status and self._seconds_to_lose > 0:
            old = self._ahead[id(case)] = self.examiner.examine(case, afresh=True)
            self._seconds_to_lose -= time.monotonic() - since
        self._has_a_fix |= is_right and bool(old.differences)
        return old

    def refuses_the_legal_part(self, illegal: Case) -> bool:
        """Whether it refuses the hand before its illegal move, and so shows nothing about that move."""
        part = legal_part(illegal)
        return part is not None and self.examiner.recall(part).answer.status == "illegal"

    def _gave_more(self, new: Outcome) -> bool:
        given = fields_given(new)
        return new.answer.status == "ok" and any(
            op == new.case.op and name not in given for op, name in self._fields
        )

    def _noted(self, outcome: Outcome, asked_at: float) -> Outcome:
        status = outcome.answer.status
        if outcome.answer.failed or status == outcome.case.ruling.status == "ok":
            self.statuses[status] += 1
        if outcome.answer.failed:
            self._seconds_to_lose -= time.monotonic() - asked_at
        self._fields.update((outcome.case.op, name) for name in fields_given(outcome))
        return outcome
